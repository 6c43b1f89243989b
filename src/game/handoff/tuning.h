// The numbers that make Handoff feel as it does. Edit one and rebuild the DLL while you play, or
// set it for one match with --rule NAME=VALUE.
#ifndef GAME_HANDOFF_TUNING_H
#define GAME_HANDOFF_TUNING_H

#include "game/sim/units.h"
#include "kit/tuning.h"

#define HANDOFF_MAX_WALLS 16 // in a wave
#define HANDOFF_MAX_BUMPERS 3
#define HANDOFF_MAX_PACE 15 // the run is won when the wave at this pace is cleared
#define HANDOFF_MAX_CHANCES 9
#define HANDOFF_MIN_DOOR 24
#define HANDOFF_MAX_DOOR 64
#define HANDOFF_MAX_BUMPER_SPEED 90

// RULE(name, default, lowest, highest, unit)
#define HANDOFF_TUNING(RULE)                                                                     \
    /* Moving */                                                                                 \
    RULE(run_speed, 135, 1, MOST_SPEED, "pixels a second")                                       \
    RULE(acceleration, 2400, 1, 30000, "pixels a second squared")                                \
    RULE(dash_speed, 330, 0, MOST_SPEED, "pixels a second")                                      \
    RULE(dash_ticks, 6, 0, 60, "ticks")                                                          \
    RULE(dash_cooldown_ticks, 45, 0, 255, "ticks")                                               \
    /* Touching the wrong door */                                                                \
    RULE(stun_ticks, 36, 0, 120, "ticks")                                                        \
    RULE(stun_recoil, 270, 0, MOST_SPEED, "pixels a second")                                     \
    RULE(grace_ticks, 40, 0, 120, "ticks") /* after a stun, no door stuns for this long */       \
    /* Throwing and catching */                                                                  \
    RULE(buffer_ticks, 6, 1, 60, "ticks") /* a press is remembered for this long */              \
    RULE(wind_up_ticks, 3, 1, 60, "ticks")                                                       \
    RULE(throw_speed, 330, 30, MOST_SPEED, "pixels a second")                                    \
    RULE(shallow_slope, 36, 0, 400, "percent")  /* aiming up or down, and toward the partner */  \
    RULE(steep_slope, 72, 0, 400, "percent")    /* aiming up or down otherwise */                \
    RULE(catch_radius, 14, 1, 64, "pixels")     /* from a player's centre to the ball's edge */  \
    RULE(self_catch_ticks, 15, 0, 255, "ticks") /* until then, a throw passes its thrower */     \
    RULE(flight_ticks, 70, 1, 255, "ticks")     /* after this, a throw counts as dropped */      \
    /* A dropped ball */                                                                         \
    RULE(drop_speed, 60, 0, 100, "percent") /* of its speed that it keeps */                     \
    RULE(roll_drag, 6, 0, 100, "percent")   /* of its speed lost each tick */                    \
    RULE(loose_ticks, 55, 0, 255, "ticks")  /* then it flies back to its thrower */              \
    RULE(return_speed, 420, 30, MOST_SPEED, "pixels a second")                                   \
    /* Walls */                                                                                  \
    RULE(wall_speed, 28, 1, 240, "pixels a second")    /* at pace 1 */                           \
    RULE(wall_speed_step, 5, 0, 40, "pixels a second") /* more at each pace */                   \
    RULE(warning_ticks, 45, 0, 255, "ticks")                                                     \
    RULE(rest_ticks, 110, 0, 255, "ticks") /* between waves */                                   \
    /* The time from one wall to the next: what flawless players need, and some to spare */      \
    RULE(wall_ticks, 46, 1, 255, "ticks")             /* to cross a lane, or to pass straight */ \
    RULE(bank_ticks, 44, 0, 255, "ticks")             /* more, to pass around the shutter */     \
    RULE(spare_ticks, 130, 0, 600, "ticks")           /* at pace 1 */                            \
    RULE(spare_kept, 78, 0, 100, "percent")           /* of that left at each next pace */       \
    RULE(quick_spare, 50, 0, 100, "percent")          /* of that left within a quick pattern */  \
    RULE(chances, 2, 0, HANDOFF_MAX_CHANCES, "falls") /* forgiven at a run's first walls */      \
    /* Scoring */                                                                                \
    RULE(wall_points, 10, 1, 1000, "points")                                                     \
    RULE(max_multiplier, 9, 1, 9, "times")                                                       \
    /* The course. A level may set these, which are read once, as it loads */                    \
    RULE(pace, 1, 1, HANDOFF_MAX_PACE, "pace") /* of the first wave */                           \
    RULE(walls, 8, 1, HANDOFF_MAX_WALLS, "walls a wave")                                         \
    RULE(door, 40, HANDOFF_MIN_DOOR, HANDOFF_MAX_DOOR, "pixels")                                 \
    RULE(quick_pace, 3, 1, HANDOFF_MAX_PACE, "pace")  /* at which quick patterns begin */        \
    RULE(bank_every, 4, 0, HANDOFF_MAX_PACE, "waves") /* between shutters; 0 for none */         \
    RULE(bumpers, 0, 0, HANDOFF_MAX_BUMPERS, "bumpers")                                          \
    RULE(bumper_speed, 30, 0, HANDOFF_MAX_BUMPER_SPEED, "pixels a second")
DECLARE_TUNING(HandoffTuning, HANDOFF_TUNING);

#endif
