// Three or four normal bots play Caltrops, alone and in teams, on release 1's levels in turn. The
// argument is the number of four-player matches a level; the other lineups play a quarter as many.
#include "base/span.h"
#include "game/caltrops/rules/sides.h"
#include "support/matches.h"

#include <stdio.h>

#define USUAL_MATCHES 8
#define MOST_MATCHES 100000
#define LONGEST_ROUND_TICKS (60 * TICKS_PER_SECOND)

typedef struct Tally {
    u32 matches;
    u32 rounds;
    u32 matches_won[GAME_MAX_SEATS];
    u32 rounds_won[GAME_MAX_SEATS];
    u32 lengths[LONGEST_ROUND_TICKS];
    u64 match_ticks;
    u32 hits;
    u32 ghost_hits; // by a ghost's star in the air
    u32 early_outs; // hits that did not end their round
    u64 out_ticks;  // from those to the end of the round
} Tally;

static void count_round(Tally *tally, const GameState *state, const u32 *out_ticks) {
    const Ninja *ninjas = state->caltrops.ninjas;
    u32 winner = state->match.winner;
    tally->rounds++;
    tally->lengths[state->caltrops.round_ticks]++;
    tally->matches += state->match.decided;
    tally->match_ticks += state->match.decided ? state->tick : 0;
    for (u32 seat = 0; seat < state_seats(state); seat++) {
        bool has_won = state_has_seat(state, winner) && !sides_are_rivals(state, seat, winner);
        const Ninja *thrower = &ninjas[ninjas[seat].hit_by];
        tally->rounds_won[seat] += has_won;
        tally->matches_won[seat] += has_won && state->match.decided;
        tally->hits += ninjas[seat].knockout != 0;
        tally->ghost_hits += ninjas[seat].hit_cause == HIT_STAR && thrower->ghost &&
                             out_ticks[ninjas[seat].hit_by] >
                                 out_ticks[seat] + (u32)state->caltrops.tuning.ghost_delay_ticks;
        tally->early_outs += out_ticks[seat] != 0;
        tally->out_ticks += out_ticks[seat];
    }
}

static void play_match(Lineup lineup, u32 number, Tally *by_level, Tally *all) {
    static BotPair bots;
    GameState state;
    matches_start_shipped_lineup(&state, lineup, number % CALTROPS_FIRST_LEVELS, number);
    matches_seat_bots(&bots, STRENGTH_NORMAL, STRENGTH_NORMAL, number);
    while (!state.match.decided) {
        u32 out_ticks[GAME_MAX_SEATS] = {0};
        while (state.match.phase != PHASE_PLAY) {
            matches_tick_bots(&bots, &state);
        }
        while (state.match.phase == PHASE_PLAY) {
            for (u32 seat = 0; seat < lineup.seats; seat++) {
                out_ticks[seat] += state.caltrops.ninjas[seat].knockout != 0;
            }
            matches_tick_bots(&bots, &state);
        }
        ASSERT(state.caltrops.round_ticks < LONGEST_ROUND_TICKS);
        count_round(by_level, &state, out_ticks);
        count_round(all, &state, out_ticks);
    }
}

static f64 median_seconds(const Tally *tally) {
    u32 ticks = 0;
    for (u32 seen = tally->lengths[0]; seen <= tally->rounds / 2; seen += tally->lengths[ticks]) {
        ticks++;
    }
    return (f64)ticks / TICKS_PER_SECOND;
}

static void print_shares(const u32 *won, u32 seats, u32 total) {
    for (u32 seat = 0; seat < seats; seat++) {
        printf("%s%.1f", seat ? " / " : " ", 100.0 * won[seat] / total);
    }
    printf(" |");
}

static void print_row(const char *name, Lineup lineup, const Tally *tally) {
    printf("| %u%s, %s | %u |", lineup.seats, lineup.teams ? " in teams" : "", name,
           tally->matches);
    print_shares(tally->matches_won, lineup.seats, tally->matches);
    print_shares(tally->rounds_won, lineup.seats, tally->rounds);
    printf(" %.1f s | %.0f s | %.1f s | %.0f%% |\n", median_seconds(tally),
           (f64)tally->match_ticks / tally->matches / TICKS_PER_SECOND,
           (f64)tally->out_ticks / MAX(tally->early_outs, 1) / TICKS_PER_SECOND,
           100.0 * tally->ghost_hits / tally->hits);
    (void)fflush(stdout);
}

static void play_lineup(Lineup lineup, u32 matches_a_level) {
    static Tally all;
    static Tally by_level;
    all = (Tally){0};
    for (u32 level = 0; level < CALTROPS_FIRST_LEVELS; level++) {
        by_level = (Tally){0};
        for (u32 i = 0; i < matches_a_level; i++) {
            play_match(lineup, i * CALTROPS_FIRST_LEVELS + level, &by_level, &all);
        }
        GameState state;
        char name[GAME_LEVEL_NAME_CAPACITY];
        matches_start_shipped(&state, level, 0);
        state_level_name(&state, name);
        print_row(name, lineup, &by_level);
    }
    print_row("all levels", lineup, &all);
}

int main(int argument_count, char **arguments) {
    i64 matches = USUAL_MATCHES;
    if (argument_count > 1 && !span_to_integer(span_of(arguments[1]), 4, MOST_MATCHES, &matches)) {
        (void)fprintf(stderr, "usage: crowd_playtest_bench [matches a level, from 4 to %d]\n",
                      MOST_MATCHES);
        return 2;
    }
    printf("| Players, level | Matches | Matches won by seat, %% | Rounds won by seat, %% | "
           "Median round | Mean match | Mean time out | Hits by ghosts |\n"
           "| --- | --- | --- | --- | --- | --- | --- | --- |\n");
    play_lineup((Lineup){4, 0}, (u32)matches);
    play_lineup((Lineup){3, 0}, (u32)matches / 4);
    play_lineup((Lineup){4, 1}, (u32)matches / 4);
    return 0;
}
