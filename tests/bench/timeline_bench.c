// What a rollback and a snapshot cost, through the real timeline and the real game. The best of
// several passes counts, in processor time.
#include "support/world.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define DEPTH 8
#define ROLLBACKS 20000
#define SNAPSHOTS 2000000
#define PASSES 7

static Arena arena;
static Timeline timeline;
static GameCode code;
static StateBuffer first_state;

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

// The second seat's input comes DEPTH ticks late, and is never what was predicted.
static void run_rollbacks(void) {
    u32 random = 1;
    Buttons held = 0;
    for (u32 tick = 0; tick < ROLLBACKS + DEPTH; tick++) {
        held ^= (Buttons)(random_chance(&random, 1, 10) << random_below(&random, BUTTON_COUNT));
        timeline_add_input(&timeline, 0, held);
        if (tick >= DEPTH) {
            u32 flipped = 1u << random_below(&random, BUTTON_COUNT);
            timeline_add_input(&timeline, 1, (Buttons)(timeline.held[1] ^ flipped));
        }
        timeline_run_to(&timeline, tick + 1);
    }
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
        copy(timeline.snapshots + (size_t)(i % TIMELINE_SNAPSHOTS) * timeline.snapshot_stride,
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
    for (u32 mode = 0; mode < code.description.mode_count; mode++) {
        ASSERT(game_code_init(&code, &(MatchSetup){.mode = mode}, &first_state, &problem));
        f64 cost = best_nanoseconds(run_rollbacks, ROLLBACKS);
        ASSERT(timeline.counts.max_depth == DEPTH);
        printf("%s: restore, %d ticks again and a new one, with their saves: %.1f us\n",
               code.description.mode_names[mode], DEPTH, cost / 1000);
    }
    print_snapshot();
    return 0;
}
