// How a GameVector is played: one long match of random buttons, whose hash must be the same with
// every compiler and on every machine, or players would desync. The tests and --self-test use it.
#ifndef ENGINE_TIMELINE_GOLDEN_H
#define ENGINE_TIMELINE_GOLDEN_H

#include "api/game.h"

#define GOLDEN_SEED 1

typedef struct GoldenRun {
    u32 seat_count;
    u32 button_count;
    u32 tick;
    u32 random;
    Buttons buttons[GAME_MAX_SEATS];
    u64 hash;
} GoldenRun;

// The caller makes the first state, from GOLDEN_SEED and the rest of the vector.
GoldenRun golden_start(const GameVector *vector);

// Sets the buttons of the next tick. False when the match is over.
bool golden_press(GoldenRun *run);

// After each tick. `rules` may be NULL.
void golden_observe(GoldenRun *run, const FieldTable *fields, const RuleTable *rules,
                    const void *state);

#endif
