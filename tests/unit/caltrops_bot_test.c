// The bots' entry, and the bots of Caltrops. tests/bench/playtest_bench.c has the large samples.
#include "support/check.h"
#include "support/duel.h"
#include "support/playtest.h"

#include <string.h>

static GameState state;
static BotPair pair;

static Buttons first_bot(void) {
    return bot_play(&pair.bots[0], &state, pair.seats[0]);
}

static void a_bot_leaves_the_state_alone_and_repeats_itself_from_a_seed(void) {
    GameState ends[2];
    for (u32 run = 0; run < COUNT_OF(ends); run++) {
        matches_start_shipped(&state, 0, 1);
        matches_seat_bots(&pair, STRENGTH_HARD, STRENGTH_HARD, 1);
        for (u32 tick = 0; tick < 600; tick++) {
            GameState before = state;
            Buttons buttons = first_bot();
            REQUIRE(memcmp(&before, &state, sizeof(state)) == 0);
            matches_run(&state, 1, buttons, 0);
        }
        ends[run] = state;
    }
    CHECK(memcmp(&ends[0], &ends[1], sizeof(state)) == 0);
}

// Plays the same moment twice, once with the rival suddenly overhead and a star on its way. Returns
// the ticks until the bot's buttons differ.
static u32 ticks_to_react(Strength strength, u32 seed) {
    static Bot twin;
    duel_start(&state);
    matches_seat_bots(&pair, strength, strength, seed);
    for (u32 tick = 0; tick < 40; tick++) {
        matches_run(&state, 1, first_bot(), 0);
    }
    twin = pair.bots[0];
    GameState ambush = state;
    i32 x = state.caltrops.ninjas[0].motion.x / FIXED_ONE;
    duel_place(&ambush, 1, x, 30);
    duel_put_star(&ambush, 1, STAR_FLYING, x, 30);
    u32 ticks = 0;
    for (; ticks < TICKS_PER_SECOND; ticks++) {
        Buttons buttons = first_bot();
        if (buttons != bot_play(&twin, &ambush, pair.seats[0])) {
            break;
        }
        matches_run(&state, 1, buttons, 0);
        matches_run(&ambush, 1, buttons, 0);
    }
    return ticks;
}

static void no_bot_reacts_within_a_fifth_of_a_second_and_the_stronger_react_sooner(void) {
    u32 quickest[STRENGTH_COUNT];
    for (u32 strength = 0; strength < STRENGTH_COUNT; strength++) {
        quickest[strength] = UINT32_MAX;
        for (u32 seed = 0; seed < 20; seed++) {
            u32 ticks = ticks_to_react((Strength)strength, seed);
            quickest[strength] = MIN(quickest[strength], ticks);
        }
    }
    CHECK(quickest[STRENGTH_HARD] >= TICKS_PER_SECOND / 5);
    CHECK(quickest[STRENGTH_HARD] < quickest[STRENGTH_NORMAL]);
    CHECK(quickest[STRENGTH_NORMAL] < quickest[STRENGTH_EASY]);
}

static void hard_beats_easy_on_the_first_six_levels(void) {
    for (u32 level = 0; level < CALTROPS_FIRST_LEVELS; level++) {
        check_context("level %u", level);
        matches_start_shipped(&state, level, level);
        matches_seat_bots(&pair, STRENGTH_EASY, STRENGTH_HARD, level);
        while (!state.match.decided) {
            matches_tick_bots(&pair, &state);
        }
        CHECK_EQUAL(state.match.winner, 1);
    }
}

static void every_bot_runs_jumps_and_throws(void) {
    for (u32 strength = 0; strength < STRENGTH_COUNT; strength++) {
        check_context("strength %u", strength);
        matches_start_shipped(&state, 0, 1);
        matches_seat_bots(&pair, (Strength)strength, (Strength)strength, 1);
        u32 played = 0;
        u32 stood = 0;
        while (played < 20 * TICKS_PER_SECOND) {
            matches_tick_bots(&pair, &state);
            const Ninja *ninja = &state.caltrops.ninjas[0];
            played += state.match.phase == PHASE_PLAY;
            stood += state.match.phase == PHASE_PLAY && ninja->grounded && !ninja->motion.speed_x;
        }
        CHECK(stood < played / 3);
        CHECK(duel_count_events(&state, EVENT_JUMP, 0) >= 5);
        CHECK(duel_count_events(&state, EVENT_THROW, 0) >= 3);
    }
}

static void bots_let_the_results_be_read_and_then_ask_for_a_rematch(void) {
    duel_start(&state);
    state.caltrops.ninjas[0].lives = 1;
    duel_doom(&state, 0);
    matches_run_until(&state, PHASE_RESULTS);
    matches_seat_bots(&pair, STRENGTH_EASY, STRENGTH_HARD, 1);
    u32 ticks = 0;
    for (; state.match.phase == PHASE_RESULTS && ticks < 3 * TICKS_PER_SECOND; ticks++) {
        matches_tick_bots(&pair, &state);
    }
    CHECK(state.match.phase == PHASE_COUNTDOWN && ticks > TICKS_PER_SECOND);
}

static void hard_flushes_out_a_rival_who_hides_or_falls_for_ever(void) {
    for (Second second = SECOND_HIDES; second <= SECOND_FALLS; second++) {
        PlaytestResult result = playtest_run(&(Playtest){"lives=3", {STRENGTH_HARD}, second}, 1);
        CHECK(result.first_wins == 1 && playtest_round_seconds(&result, 50) < 12);
    }
}

static void easy_beats_a_rival_who_stands_still(void) {
    CHECK_EQUAL(playtest_run(&(Playtest){"lives=3", {STRENGTH_EASY}, SECOND_STANDS}, 3).first_wins,
                3);
}

static void bots_catch_stars(void) {
    Playtest playtest = {"lives=3, triple_throw=1", {STRENGTH_HARD, STRENGTH_NORMAL}, SECOND_BOT};
    CHECK(playtest_run(&playtest, 2).catches > 0);
}

int main(void) {
    RUN(a_bot_leaves_the_state_alone_and_repeats_itself_from_a_seed);
    RUN(no_bot_reacts_within_a_fifth_of_a_second_and_the_stronger_react_sooner);
    RUN(hard_beats_easy_on_the_first_six_levels);
    RUN(every_bot_runs_jumps_and_throws);
    RUN(bots_let_the_results_be_read_and_then_ask_for_a_rematch);
    RUN(hard_flushes_out_a_rival_who_hides_or_falls_for_ever);
    RUN(easy_beats_a_rival_who_stands_still);
    RUN(bots_catch_stars);
    return check_finish();
}
