#include "support/samples.h"

#include "support/runs.h"

#include <string.h>

void samples_collect(Sample *samples, ModeId mode, u32 seats, Strength strength) {
    static BotPair bots;
    u32 a_level =
        SAMPLE_COUNT / (mode == MODE_CALTROPS ? CALTROPS_FIRST_LEVELS : HANDOFF_LEVEL_COUNT);
    GameState state;
    for (u32 count = 0; count < SAMPLE_COUNT; count++) {
        if (count % a_level == 0) {
            if (mode == MODE_CALTROPS) {
                matches_start_shipped_lineup(&state, (Lineup){seats, 0}, count / a_level, 1);
            } else {
                runs_start_shipped(&state, count / a_level, 1);
            }
            matches_seat_bots(&bots, strength, strength, count / a_level);
        }
        while (state.match.phase != PHASE_PLAY) {
            matches_tick_bots(&bots, &state);
        }
        samples[count].state = state;
        matches_tick_bots(&bots, &state);
        memcpy(samples[count].buttons, state.held, sizeof(state.held));
    }
}

u32 samples_run_length(const Sample *samples, u32 first) {
    u32 end = first + 1;
    while (end < SAMPLE_COUNT && samples[end].state.tick == samples[end - 1].state.tick + 1) {
        end++;
    }
    return end - first;
}
