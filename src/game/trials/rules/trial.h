// What the view and the menus need to know of a trial's rules.
#ifndef GAME_TRIALS_RULES_TRIAL_H
#define GAME_TRIALS_RULES_TRIAL_H

#include "game/sim/state.h"

// All four directions at once, which no stick can press. The menus tap them for the restart key, so
// that a restart is an input like any other, and a recording holds it.
#define TRIAL_RESTART_BUTTONS (BUTTON_LEFT | BUTTON_RIGHT | BUTTON_UP | BUTTON_DOWN)

enum {
    TRIAL_OPENING_TICKS = 8, // the key that chose the trial does not start its clock
    TRIAL_RETRY_TICKS = 12,  // nor does a late jump wipe a failure from the screen
    TRIAL_GIVE_UP_TICKS = 180,
};

typedef enum Medal {
    MEDAL_NONE,
    MEDAL_BRONZE,
    MEDAL_SILVER,
    MEDAL_GOLD,
    MEDAL_COUNT,
} Medal;

// In hundredths of a second, as are all times here.
static inline i32 trial_time(const Trials *trials) {
    return trials->ticks * 100 / TICKS_PER_SECOND;
}

i32 trial_medal_time(const Trials *trials, Medal medal);
Medal trial_medal(const Trials *trials, i32 time);

u32 trial_marks_left(const Trials *trials, MarkKind kind);
u32 trial_catches_left(const GameState *state);
bool trial_is_gate_open(const GameState *state);

// Ticks until a spout's next star.
i32 trial_spout_wait(const Trials *trials, const Mark *spout);

// The middle of its tile.
Motion trial_mark_place(const Mark *mark);

// The line that says what to do, made safe to show: a state may come from a file.
void trial_task(const Trials *trials, char out[TRIAL_TASK_CAPACITY]);

#endif
