// Normal bots play each shipped level of Caltrops, two and then four at a time. The argument is the
// number of rounds for each.
#include "base/span.h"
#include "support/matches.h"

#include <stdio.h>
#include <stdlib.h>

#define USUAL_ROUNDS 10
#define MOST_ROUNDS 10000
#define PEN_SIZE FIXED(2 * TILE_SIZE) // a ninja that keeps this close to one spot is not getting on

typedef struct Tally {
    u32 rounds;
    u16 lengths[MOST_ROUNDS];
    u32 won[GAME_MAX_SEATS + 1];
    u32 hits;
    u32 blade_hits;
    u32 longest_stay; // ticks
} Tally;

static void play_round(Tally *tally, BotPair *bots, GameState *state) {
    const Ninja *ninjas = state->caltrops.ninjas;
    Motion spots[GAME_MAX_SEATS] = {{0}};
    u32 stays[GAME_MAX_SEATS] = {0};
    while (state->match.phase != PHASE_PLAY) {
        matches_tick_bots(bots, state);
    }
    while (state->match.phase == PHASE_PLAY) {
        matches_tick_bots(bots, state);
        for (u32 seat = 0; seat < state_seats(state); seat++) {
            Motion now = ninjas[seat].motion;
            if (ninjas[seat].knockout || ABS(now.x - spots[seat].x) > PEN_SIZE ||
                ABS(now.y - spots[seat].y) > 2 * PEN_SIZE) {
                spots[seat] = now;
                stays[seat] = 0;
            }
            stays[seat]++;
            tally->longest_stay = MAX(tally->longest_stay, stays[seat]);
        }
    }
    tally->lengths[tally->rounds++] = state->caltrops.round_ticks;
    tally->won[state->match.winner]++;
    for (u32 seat = 0; seat < state_seats(state); seat++) {
        tally->hits += ninjas[seat].knockout != 0;
        tally->blade_hits += ninjas[seat].hit_cause == HIT_BLADES;
    }
}

static int compare_lengths(const void *a, const void *b) {
    return *(const u16 *)a - *(const u16 *)b;
}

static void print_lineup(u32 level, u32 seats, u32 rounds) {
    static Tally tally;
    static BotPair bots;
    tally = (Tally){0};
    for (u32 seed = level * MOST_ROUNDS; tally.rounds < rounds; seed++) {
        GameState state;
        matches_start_shipped_lineup(&state, (Lineup){seats, 0}, level, seed);
        matches_seat_bots(&bots, STRENGTH_NORMAL, STRENGTH_NORMAL, seed);
        while (!state.match.decided && tally.rounds < rounds) {
            play_round(&tally, &bots, &state);
        }
    }
    qsort(tally.lengths, rounds, sizeof(tally.lengths[0]), compare_lengths);
    u32 tenth = tally.lengths[rounds / 10];
    u32 median = tally.lengths[rounds / 2];
    printf(" %.1f / %.1f / %.1f |", (f64)tenth / TICKS_PER_SECOND, (f64)median / TICKS_PER_SECOND,
           (f64)tally.lengths[rounds - 1] / TICKS_PER_SECOND);
    for (u32 seat = 0; seat < seats; seat++) {
        printf("%s%.0f", seat ? " / " : " ", 100.0 * tally.won[seat] / rounds);
    }
    printf(" | %.0f%% | %.0f s |", 100.0 * tally.blade_hits / tally.hits,
           (f64)tally.longest_stay / TICKS_PER_SECOND);
}

int main(int argument_count, char **arguments) {
    i64 rounds = USUAL_ROUNDS;
    if (argument_count > 1 && !span_to_integer(span_of(arguments[1]), 1, MOST_ROUNDS, &rounds)) {
        (void)fprintf(stderr, "usage: levels_bench [rounds a level, from 1 to %d]\n", MOST_ROUNDS);
        return 2;
    }
    printf("Rounds are the tenth percentile, the median and the longest, in seconds.\n\n"
           "| Level | Two: rounds | Won by seat, %% | Blades | Longest in one spot "
           "| Four: rounds | Won by seat, %% | Blades | Longest in one spot |\n"
           "| --- | --- | --- | --- | --- | --- | --- | --- | --- |\n");
    for (u32 level = 0; level < CALTROPS_LEVEL_COUNT; level++) {
        GameState state;
        char name[GAME_LEVEL_NAME_CAPACITY];
        matches_start_shipped(&state, level, 0);
        state_level_name(&state, name);
        printf("| %s |", name);
        print_lineup(level, 2, (u32)rounds);
        print_lineup(level, 4, (u32)rounds);
        printf("\n");
        (void)fflush(stdout);
    }
    return 0;
}
