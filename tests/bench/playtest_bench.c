// Bots play Caltrops against each other, on release 1's levels in turn. The argument is the
// number of matches a pairing.
#include "base/span.h"
#include "support/matches.h"

#include <stdio.h>

#define USUAL_MATCHES 48
#define MOST_MATCHES 1000000
#define LONGEST_ROUND_TICKS (120 * TICKS_PER_SECOND)

typedef struct Tally {
    u32 matches;
    u32 match_results[GAME_MAX_SEATS + 1];
    u32 rounds;
    u32 double_hits;
    u32 causes[HIT_CAUSE_COUNT];
    u32 lengths[LONGEST_ROUND_TICKS];
} Tally;

static const char *const strength_names[STRENGTH_COUNT] = {"easy", "normal", "hard"};

static void count_round(Tally *tally, const GameState *state) {
    const Ninja *ninjas = state->caltrops.ninjas;
    tally->rounds++;
    tally->lengths[state->caltrops.round_ticks]++;
    tally->double_hits += ninjas[0].knockout && ninjas[1].knockout;
    tally->causes[ninjas[ninjas[0].knockout ? 0 : 1].hit_cause]++;
    if (state->match.decided) {
        tally->matches++;
        tally->match_results[state->match.winner]++;
    }
}

static void play_match(const Strength strengths[GAME_SEATS], u32 number, Tally *by_pairing,
                       Tally *by_level) {
    static BotPair pair;
    GameState state;
    matches_start_shipped(&state, number % CALTROPS_FIRST_LEVELS, number);
    matches_seat_bots(&pair, strengths[0], strengths[1], number);
    while (!state.match.decided) {
        matches_tick_bots(&pair, &state);
        ASSERT(state.caltrops.round_ticks < LONGEST_ROUND_TICKS);
        if (state.match.phase == PHASE_KNOCKOUT && state.match.phase_ticks == 0) {
            count_round(by_pairing, &state);
            count_round(by_level, &state);
        }
    }
}

// The length of the round that has `rank` shorter ones before it.
static f64 round_seconds(const Tally *tally, u32 rank) {
    u32 ticks = 0;
    for (u32 seen = tally->lengths[0]; seen <= rank; seen += tally->lengths[ticks]) {
        ticks++;
    }
    return (f64)ticks / TICKS_PER_SECOND;
}

#define ROUND_HEADINGS " Median round | Longest round | Stars | Caltrops | Blades | Double hits |\n"
#define ROUND_RULES " --- | --- | --- | --- | --- | --- |\n"

static void print_matches(const Tally *tally) {
    f64 a_match = 100.0 / tally->matches;
    printf(" %u | %.1f%% | %.1f%% |", tally->matches, a_match * tally->match_results[0],
           a_match * tally->match_results[1]);
}

static void print_rounds(const Tally *tally) {
    f64 a_round = 100.0 / tally->rounds;
    printf(" %.1f s | %.1f s | %.0f%% | %.0f%% | %.0f%% | %.1f%% |\n",
           round_seconds(tally, tally->rounds / 2), round_seconds(tally, tally->rounds - 1),
           a_round * tally->causes[HIT_STAR], a_round * tally->causes[HIT_CALTROP],
           a_round * tally->causes[HIT_BLADES], a_round * tally->double_hits);
    (void)fflush(stdout);
}

int main(int argument_count, char **arguments) {
    static const Strength pairings[][GAME_SEATS] = {
        {STRENGTH_HARD, STRENGTH_NORMAL}, {STRENGTH_NORMAL, STRENGTH_EASY},
        {STRENGTH_HARD, STRENGTH_HARD},   {STRENGTH_NORMAL, STRENGTH_NORMAL},
        {STRENGTH_EASY, STRENGTH_EASY},
    };
    static Tally by_pairing[COUNT_OF(pairings)];
    static Tally by_level[CALTROPS_FIRST_LEVELS];
    i64 matches = USUAL_MATCHES;
    if (argument_count > 1 &&
        !span_to_integer(span_of(arguments[1]), CALTROPS_FIRST_LEVELS, MOST_MATCHES, &matches)) {
        (void)fprintf(stderr, "usage: playtest_bench [matches a pairing, from %d to %d]\n",
                      CALTROPS_FIRST_LEVELS, MOST_MATCHES);
        return 2;
    }

    printf("| Caltrops pairing | Matches | Seat 1 wins | Seat 2 wins |" ROUND_HEADINGS
           "| --- | --- | --- | --- |" ROUND_RULES);
    for (u32 i = 0; i < COUNT_OF(pairings); i++) {
        for (u32 number = 0; number < matches; number++) {
            play_match(pairings[i], number, &by_pairing[i],
                       &by_level[number % CALTROPS_FIRST_LEVELS]);
        }
        printf("| %s, %s |", strength_names[pairings[i][0]], strength_names[pairings[i][1]]);
        print_matches(&by_pairing[i]);
        print_rounds(&by_pairing[i]);
    }

    printf("\n| Level, all pairings |" ROUND_HEADINGS "| --- |" ROUND_RULES);
    for (u32 level = 0; level < CALTROPS_FIRST_LEVELS; level++) {
        GameState state;
        char name[GAME_LEVEL_NAME_CAPACITY];
        matches_start_shipped(&state, level, 0);
        state_level_name(&state, name);
        printf("| %s |", name);
        print_rounds(&by_level[level]);
    }
    return 0;
}
