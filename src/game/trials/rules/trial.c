#include "game/trials/rules/trial.h"

#include "base/text.h"

#include <string.h>

i32 trial_medal_time(const Trials *trials, Medal medal) {
    const TrialsTuning *tuning = &trials->tuning;
    const i32 times[MEDAL_COUNT] = {INT32_MAX, tuning->bronze, tuning->silver, tuning->gold};
    return times[medal];
}

Medal trial_medal(const Trials *trials, i32 time) {
    u32 medal = MEDAL_GOLD;
    while (time > trial_medal_time(trials, (Medal)medal)) {
        medal--;
    }
    return (Medal)medal;
}

u32 trial_marks_left(const Trials *trials, MarkKind kind) {
    u32 count = 0;
    for (u32 i = 0; i < TRIAL_MAX_MARKS; i++) {
        count += trials->marks[i].kind == kind && !trials->marks[i].is_done;
    }
    return count;
}

u32 trial_catches_left(const GameState *state) {
    return (u32)MAX(state->trials.tuning.catches - state->caltrops.tallies.catches[0], 0);
}

bool trial_is_gate_open(const GameState *state) {
    return !trial_marks_left(&state->trials, MARK_GEM) &&
           !trial_marks_left(&state->trials, MARK_TARGET) && !trial_catches_left(state);
}

i32 trial_spout_wait(const Trials *trials, const Mark *spout) {
    i32 period = trials->tuning.drop_ticks;
    i32 since = trials->ticks + period - 1 - (spout->kind == MARK_LATE_SPOUT ? period / 2 : 0);
    return (period - since % period) % period;
}

Motion trial_mark_place(const Mark *mark) {
    return (Motion){.x = FIXED(mark->column * TILE_SIZE + TILE_SIZE / 2),
                    .y = FIXED(mark->row * TILE_SIZE + TILE_SIZE / 2)};
}

void trial_task(const Trials *trials, char out[TRIAL_TASK_CAPACITY]) {
    char stored[TRIAL_TASK_CAPACITY + 1] = {0};
    memcpy(stored, trials->task, TRIAL_TASK_CAPACITY);
    text_clean(out, TRIAL_TASK_CAPACITY, stored);
}
