// What a tick of the rules and of a bot costs. Bots play on the shipped levels; the states and
// buttons are noted, and each part is then timed alone over them. The best of several passes
// counts, in processor time.
#include "base/text.h"
#include "support/samples.h"

#include <stdio.h>
#include <time.h>

#define PASSES 5
#define RULES_REPEATS 40

static Sample samples[SAMPLE_COUNT];
static Strength strength; // of the bots that played them

// Plays straight on, and takes a noted state only where a round begins.
static u32 run_rules(void) {
    GameState state = {0};
    for (u32 i = 0; i < RULES_REPEATS * SAMPLE_COUNT; i++) {
        const Sample *sample = &samples[i % SAMPLE_COUNT];
        if (state.tick != sample->state.tick) {
            state = sample->state;
        }
        sim_update(&state, sample->buttons);
    }
    return RULES_REPEATS * SAMPLE_COUNT;
}

static u32 run_bot(void) {
    static Bot bot;
    for (u32 i = 0; i < SAMPLE_COUNT; i++) {
        bot_play(&bot, &samples[i].state, (BotSeat){.strength = strength, .seed = 1});
    }
    return SAMPLE_COUNT;
}

static f64 microseconds_a_tick(u32 (*run)(void)) {
    f64 best = 1e9;
    for (u32 pass = 0; pass < PASSES; pass++) {
        clock_t start = clock();
        u32 ticks = run();
        f64 seconds = (f64)(clock() - start) / CLOCKS_PER_SEC;
        best = MIN(best, 1e6 * seconds / ticks);
    }
    return best;
}

static void print_row(ModeId mode, u32 seats) {
    char bots[64] = "";
    for (u32 i = 0; i < STRENGTH_COUNT; i++) {
        strength = (Strength)i;
        samples_collect(samples, mode, seats, strength);
        TEXT_APPEND(bots, " %.1f us |", microseconds_a_tick(run_bot));
    }
    printf("| %s | %u | %u B | %.2f us |%s\n", sim_mode_name(mode), seats, (u32)sizeof(GameState),
           microseconds_a_tick(run_rules), bots);
}

int main(void) {
    printf("Counted: %u ticks of play a row, and none of a countdown, knockout or result.\n\n"
           "| Mode | Seats | State | Tick | Easy bot | Normal bot | Hard bot |\n"
           "| --- | --- | --- | --- | --- | --- | --- |\n"
           "| target | | 8192 B | 3 us | 20 us | 20 us | 20 us |\n",
           SAMPLE_COUNT);
    for (u32 seats = 2; seats <= GAME_MAX_SEATS; seats++) {
        print_row(MODE_CALTROPS, seats);
    }
    print_row(MODE_HANDOFF, 2);
    return 0;
}
