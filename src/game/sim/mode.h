// What a mode gives the match flow. To add one: a record in state.h, a ModeId, a row in the table
// of sim.c, and a bot in bots/bots.c.
#ifndef GAME_SIM_MODE_H
#define GAME_SIM_MODE_H

#include "game/sim/state.h"
#include "kit/level.h"

typedef struct Controls {
    Buttons held;
    Buttons pressed; // held now, and not during the last tick
} Controls;

static inline Controls controls_from(Buttons before, Buttons now) {
    Buttons held = now & BUTTONS_KNOWN;
    return (Controls){.held = held, .pressed = (Buttons)(held & ~before)};
}

// Timers stop at their ends, so that no state can make one wrap.
static inline u16 count_up(u16 ticks) {
    return (u16)MIN(ticks + 1, UINT16_MAX);
}

static inline u8 count_down(u8 ticks) {
    return (u8)MAX(ticks - 1, 0);
}

// Zero means that the round goes on.
typedef struct Verdict {
    bool round_over;
    bool match_over;
    u8 winner; // a seat, or SEAT_NOBODY
} Verdict;

typedef struct Mode {
    const char *name;
    const LevelFormat *level_format;
    const char *plain_level; // the text of the level to play when none is given

    // Fills the mode's zeroed record from a level that fits its format, or refuses the level.
    bool (*load)(GameState *state, const Level *level, GameSetupError *error);

    // Before each countdown. `match.round` is 1 when the round opens a match or a rematch.
    void (*start_round)(GameState *state);

    // One tick of PHASE_PLAY or of PHASE_KNOCKOUT. In the second, the verdict is ignored.
    Verdict (*update)(GameState *state, const Controls controls[GAME_SEATS]);

    // Fills in `score` and `together`.
    void (*summarise)(const GameState *state, GameSummary *summary);
} Mode;

extern const Mode caltrops_mode;
extern const Mode handoff_mode;

#endif
