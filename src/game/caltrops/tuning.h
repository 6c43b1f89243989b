// The numbers that make Caltrops feel as it does. Edit one and rebuild the DLL while you play, or
// set it for one match with --rule NAME=VALUE.
#ifndef GAME_CALTROPS_TUNING_H
#define GAME_CALTROPS_TUNING_H

#include "game/sim/units.h"
#include "kit/tuning.h"

#define CALTROPS_MAX_LIVES 9
#define CALTROPS_NINJAS 4 // to pick from

// RULE(name, default, lowest, highest, unit)
#define CALTROPS_TUNING(RULE)                                                                     \
    /* Running */                                                                                 \
    RULE(run_speed, 150, 0, MOST_SPEED, "pixels a second")                                        \
    RULE(ground_acceleration, 1800, 1, 30000, "pixels a second squared")                          \
    RULE(air_acceleration, 1300, 0, 30000, "pixels a second squared")                             \
    RULE(air_drag, 600, 0, 30000, "pixels a second squared") /* with no direction held */         \
    /* Jumping and falling */                                                                     \
    RULE(jump_speed, 365, 0, MOST_SPEED, "pixels a second")                                       \
    RULE(gravity, 1150, 1, 10000, "pixels a second squared")                                      \
    RULE(released_gravity, 300, 0, 1000, "percent") /* while rising with jump let go */           \
    RULE(apex_gravity, 55, 0, 1000, "percent")      /* near the top of a jump, with jump held */  \
    RULE(apex_speed, 50, 0, MOST_SPEED, "pixels a second") /* slower is near the top */           \
    RULE(fall_speed, 290, 1, MOST_SPEED, "pixels a second")                                       \
    RULE(dive_speed, 420, 1, MOST_SPEED, "pixels a second") /* with down held */                  \
    RULE(coyote_ticks, 6, 0, 60, "ticks") /* a jump still works this long after a ledge */        \
    RULE(buffer_ticks, 6, 0, 60, "ticks") /* a press is remembered for this long */               \
    RULE(corner_nudge, 5, 0, 8, "pixels")                                                         \
    /* Ropes */                                                                                   \
    RULE(rope_hold_ticks, 9, 1, 60, "ticks") /* from landing on one to being launched */          \
    RULE(rope_sag, 9, 0, 16, "pixels")                                                            \
    RULE(rope_speed, 430, 0, MOST_SPEED, "pixels a second")                                       \
    RULE(rope_jump_speed, 510, 0, MOST_SPEED, "pixels a second") /* with jump held */             \
    /* Throwing */                                                                                \
    RULE(wind_up_ticks, 5, 1, 60, "ticks")                                                        \
    RULE(wind_up_fall_speed, 90, 0, MOST_SPEED, "pixels a second") /* a thrower hangs */          \
    RULE(cooldown_ticks, 55, 0, 255, "ticks")                                                     \
    RULE(throw_kick, 170, 0, MOST_SPEED, "pixels a second") /* upward */                          \
    RULE(star_speed, 170, 0, MOST_SPEED, "pixels a second") /* downward */                        \
    RULE(star_gravity, 500, 0, 10000, "pixels a second squared")                                  \
    RULE(star_fall_speed, 420, 0, MOST_SPEED, "pixels a second")                                  \
    RULE(star_bounce, 70, 0, 100, "percent")    /* of its sideways speed, off a wall */           \
    RULE(star_release_ticks, 4, 0, 60, "ticks") /* harmless at first, so the higher ninja wins */ \
    RULE(star_flight_ticks, 180, 1, 3600, "ticks")                                                \
    RULE(arming_ticks, 30, 0, 3600, "ticks")                                                      \
    /* The dodge, which catches stars */                                                          \
    RULE(dodge, 1, 0, 1, "1 for the dodge and catch")                                             \
    RULE(dodge_wind_up_ticks, 3, 0, 60, "ticks") /* open to hits; hides a rollback */             \
    RULE(dodge_ticks, 12, 0, 60, "ticks")                                                         \
    RULE(dodge_recovery_ticks, 18, 0, 60, "ticks")  /* helpless, after catching nothing */        \
    RULE(dodge_cooldown_ticks, 75, 0, 255, "ticks") /* from the press */                          \
    RULE(dodge_speed, 230, 0, MOST_SPEED, "pixels a second")                                      \
    RULE(catch_reach, 5, 0, 8, "pixels")                    /* beyond the body */                 \
    RULE(catch_lift, 360, 0, MOST_SPEED, "pixels a second") /* upward, to throw back from */      \
    /* Variants, whose numbers are in rules/variants.h */                                         \
    RULE(triple_throw, 0, 0, 1, "a variant")                                                      \
    RULE(homing_stars, 0, 0, 1, "a variant")                                                      \
    RULE(bouncing_stars, 0, 0, 1, "a variant")                                                    \
    RULE(drill_stars, 0, 0, 1, "a variant")                                                       \
    RULE(feather_stars, 0, 0, 1, "a variant")                                                     \
    RULE(two_stars, 0, 0, 1, "a variant")                                                         \
    RULE(bombs, 0, 0, 1, "a variant")                                                             \
    RULE(crawling_caltrops, 0, 0, 1, "a variant")                                                 \
    RULE(loyal_caltrops, 0, 0, 1, "a variant")                                                    \
    RULE(fading_caltrops, 0, 0, 1, "a variant")                                                   \
    RULE(lasting_caltrops, 0, 0, 1, "a variant")                                                  \
    RULE(double_jump, 0, 0, 1, "a variant")                                                       \
    RULE(stomp, 0, 0, 1, "a variant")                                                             \
    RULE(low_gravity, 0, 0, 1, "a variant")                                                       \
    RULE(ice, 0, 0, 1, "a variant")                                                               \
    RULE(wind, 0, 0, 1, "a variant")                                                              \
    RULE(darkness, 0, 0, 1, "a variant")                                                          \
    RULE(shields, 0, 0, 1, "a variant")                                                           \
    RULE(head_start, 0, 0, 1, "a variant")                                                        \
    RULE(pickups, 0, 0, 1, "a variant")                                                           \
    /* Knockouts */                                                                               \
    RULE(hit_stop_ticks, 8, 0, 60, "ticks")                                                       \
    RULE(knockout_lift, 260, 0, MOST_SPEED, "pixels a second")                                    \
    RULE(knockout_push, 90, 0, MOST_SPEED, "pixels a second")                                     \
    RULE(knockout_bounce, 45, 0, 100, "percent")                                                  \
    RULE(knockout_friction, 25, 0, 1000, "percent")                                               \
    /* The match. A level may set the first two, which are read once, as it loads */              \
    RULE(lives, 5, 1, CALTROPS_MAX_LIVES, "lives, in a duel")                                     \
    RULE(sudden_death, 20, 1, 600, "seconds") /* into a round */                                  \
    RULE(blade_speed, 26, 1, MOST_SPEED, "pixels a second")                                       \
    RULE(rotation, 0, 0, 2, "1: a random level each match; 2: each round")                        \
    /* Three and four players. A level may set the first two */                                   \
    RULE(wins, 4, 0, CALTROPS_MAX_LIVES, "rounds to win; 0 for as many as lives")                 \
    RULE(teams, 0, 0, 3, "0 for none; 1, 2, 3: player 1 with 2, 3, 4")                            \
    RULE(ghosts, 1, 0, 1, "1 lets whoever is out drop stars")                                     \
    RULE(ghost_delay_ticks, 60, 0, 240, "ticks") /* from the hit */                               \
    RULE(ghost_speed, 110, 0, MOST_SPEED, "pixels a second")                                      \
    RULE(ghost_wind_up_ticks, 24, 0, 60, "ticks") /* long enough to be seen from below */         \
    RULE(ghost_cooldown_ticks, 210, 0, 255, "ticks")                                              \
    /* Each player's ninja, which changes only the look */                                        \
    RULE(ninja1, 0, 0, CALTROPS_NINJAS, "which ninja; 0 for a free one")                          \
    RULE(ninja2, 0, 0, CALTROPS_NINJAS, "which ninja; 0 for a free one")                          \
    RULE(ninja3, 0, 0, CALTROPS_NINJAS, "which ninja; 0 for a free one")                          \
    RULE(ninja4, 0, 0, CALTROPS_NINJAS, "which ninja; 0 for a free one")                          \
    /* Sizes, from the centre. A ninja must fit a gap one tile wide and two high */               \
    RULE(ninja_half_width, 5, 1, 8, "pixels")                                                     \
    RULE(ninja_half_height, 9, 1, 16, "pixels")                                                   \
    RULE(star_radius, 4, 1, 16, "pixels")                                                         \
    RULE(caltrop_radius, 3, 1, 8, "pixels")
DECLARE_TUNING(CaltropsTuning, CALTROPS_TUNING);

#endif
