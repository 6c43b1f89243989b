// What a rollback and a snapshot cost, through the real timeline and the real game. The best of
// several passes counts, in processor time. Only ticks of play are rolled back (support/samples.h),
// and the calls go through the tests' guard, not the exe's.
#include "support/samples.h"
#include "support/world.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define DEPTH 8
#define IGNORED_BUTTON 0x8000
#define SNAPSHOTS 2000000
#define RANGE_CHECKS 200000
#define PASSES 7

static Arena arena;
static Timeline timeline;
static GameCode code;
static StateBuffer first_state;
static Sample samples[SAMPLE_COUNT];

static f64 best_nanoseconds(void (*run)(void), u32 count) {
    clock_t best = 0;
    for (u32 pass = 0; pass < PASSES; pass++) {
        timeline_begin(&timeline, &code, GAME_SEATS, 0, &first_state);
        clock_t start = clock();
        run();
        clock_t spent = clock() - start;
        best = pass == 0 ? spent : MIN(best, spent);
    }
    return (f64)best * 1e9 / CLOCKS_PER_SEC / count;
}

// Plays a run of samples with every seat but the first DEPTH ticks late, and returns the time. A
// bit that the game ignores flips on each tick, so no prediction is right and yet the play is the
// bots'.
static clock_t time_run(const Sample *run, u32 length, u32 seats) {
    memcpy(&first_state, &run->state, sizeof(run->state));
    timeline_begin(&timeline, &code, seats, 0, &first_state);
    clock_t start = clock();
    for (u32 tick = 0; tick < length; tick++) {
        timeline_add_input(&timeline, 0, run[tick].buttons[0]);
        for (u32 seat = 1; seat < seats && tick >= DEPTH; seat++) {
            Buttons flipped = ~timeline.held[seat] & IGNORED_BUTTON;
            timeline_add_input(&timeline, seat, run[tick - DEPTH].buttons[seat] | flipped);
        }
        timeline_run_to(&timeline, tick + 1);
    }
    return clock() - start;
}

static void print_rollback(ModeId mode, u32 seats) {
    samples_collect(samples, mode, seats, STRENGTH_HARD);
    f64 best = 1e9;
    for (u32 pass = 0; pass < PASSES; pass++) {
        clock_t spent = 0;
        u32 rollbacks = 0;
        for (u32 first = 0, length; first < SAMPLE_COUNT; first += length) {
            length = samples_run_length(samples, first);
            if (length > DEPTH) {
                spent += time_run(&samples[first], length, seats);
                rollbacks += length - DEPTH;
                ASSERT(timeline.counts.max_depth == DEPTH);
                ASSERT(memcmp(timeline_snapshot(&timeline, length - DEPTH),
                              &samples[first + length - DEPTH].state, sizeof(GameState)) == 0);
            }
        }
        best = MIN(best, (f64)spent * 1e6 / CLOCKS_PER_SEC / rollbacks);
    }
    printf(
        "%s, %u seats: restore, %d ticks of play again and a new one, with their saves: %.1f us\n",
        sim_mode_name(mode), seats, DEPTH, best);
}

// As a match does it: once a tick, on a state that has just been written.
static clock_t time_range_checks(bool checks) {
    clock_t best = 0;
    for (u32 pass = 0; pass < PASSES; pass++) {
        clock_t start = clock();
        for (u32 i = 0; i < RANGE_CHECKS; i++) {
            memcpy(&first_state, &samples[i % SAMPLE_COUNT].state, sizeof(GameState));
            ASSERT(!checks || range_check_passes(&code.ranges, &first_state));
        }
        clock_t spent = clock() - start;
        best = pass == 0 ? spent : MIN(best, spent);
    }
    return best;
}

static void print_range_check(void) {
    samples_collect(samples, MODE_CALTROPS, 2, STRENGTH_HARD);
    clock_t spent = time_range_checks(true) - time_range_checks(false);
    printf("the range check, once a tick however deep the rollback: %.0f ns\n",
           (f64)spent * 1e9 / CLOCKS_PER_SEC / RANGE_CHECKS);
}

static void update_nothing(void *state, const GameInput *input) {
    (void)state;
    (void)input;
}

static void run_ticks(void) {
    timeline_run_to(&timeline, SNAPSHOTS);
}

static void run_memcpy(void) {
    static void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    for (u32 i = 0; i < SNAPSHOTS; i++) {
        copy(timeline.snapshots.base + (size_t)(i % TIMELINE_SNAPSHOTS) * timeline.snapshot_stride,
             timeline.state, timeline.state_size);
    }
}

// A snapshot is what a tick of an empty game costs more with the real state than with none.
static void print_snapshot(void) {
    u32 size = code.description.state_size;
    code.library.update = update_nothing;
    f64 bare = best_nanoseconds(run_memcpy, SNAPSHOTS);
    f64 full = best_nanoseconds(run_ticks, SNAPSHOTS);
    code.description.state_size = 0;
    f64 empty = best_nanoseconds(run_ticks, SNAPSHOTS);
    printf("a snapshot of %u bytes: %.0f ns; a bare memcpy: %.0f ns; ratio %.2f\n", size,
           full - empty, bare, (full - empty) / bare);
}

int main(void) {
    static u8 memory[MEGABYTES(16)];
    arena = arena_make(memory, sizeof(memory));
    Problem problem;
    ASSERT(game_code_load(&code, world_add(world_create(&arena, 1), "real"), "game.dll", &problem));
    timeline_create(&timeline, &arena, NULL);
    print_rollback(MODE_CALTROPS, 2);
    print_rollback(MODE_CALTROPS, 4);
    print_rollback(MODE_HANDOFF, 2);
    print_range_check();
    print_snapshot();
    return 0;
}
