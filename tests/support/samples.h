// Ticks of real play for the benchmarks: what bots did on the shipped levels, without the
// countdowns, knockouts and results, whose ticks cost next to nothing.
#ifndef TESTS_SUPPORT_SAMPLES_H
#define TESTS_SUPPORT_SAMPLES_H

#include "support/matches.h"

#define SAMPLE_COUNT 12000u

typedef struct Sample {
    GameState state;
    Buttons buttons[GAME_MAX_SEATS]; // of the tick that follows
} Sample;

// Fills SAMPLE_COUNT of them, an equal share from each level.
void samples_collect(Sample *samples, ModeId mode, u32 seats, Strength strength);

// How many from `first` on follow one another with no gap.
u32 samples_run_length(const Sample *samples, u32 first);

#endif
