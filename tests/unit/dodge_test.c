// The dodge and catch, and the tallies.
#include "game/caltrops/rules/dodge.h"
#include "support/check.h"
#include "support/duel.h"

static GameState state;
static const CaltropsTuning *const tuning = &state.caltrops.tuning;
static const Tallies *const tallies = &state.caltrops.tallies;
static Ninja *const first = &state.caltrops.ninjas[0];

static void hold(i32 ticks, Buttons buttons) {
    matches_run(&state, (u32)ticks, buttons, 0);
}

static void put_star_on_first(u32 owner, StarPhase phase) {
    duel_put_star(&state, owner, phase, first->motion.x / FIXED_ONE, first->motion.y / FIXED_ONE)
        ->age = 10;
}

// A rival's star arrives on that tick of a dodge.
static void meet_star_on_tick(i32 tick) {
    duel_start(&state);
    hold(tick - 1, BUTTON_DODGE);
    put_star_on_first(1, STAR_FLYING);
    hold(1, BUTTON_DODGE);
}

static void only_the_middle_of_a_dodge_catches(void) {
    duel_start(&state);
    i32 opens = tuning->dodge_wind_up_ticks + 1;
    i32 closes = opens + tuning->dodge_ticks;
    for (i32 tick = 1; tick < closes + 4; tick++) {
        check_context("tick %d", tick);
        meet_star_on_tick(tick);
        bool catches = tick >= opens && tick < closes;
        CHECK_EQUAL(tallies->catches[0], catches);
        CHECK_EQUAL(first->knockout != 0, !catches);
        CHECK_EQUAL(tallies->dealt[tally_index(1, HIT_STAR)], !catches);
    }
}

static void a_catch_takes_the_star_lifts_the_ninja_and_readies_its_throw(void) {
    duel_start(&state);
    first->cooldown = 50;
    hold(tuning->dodge_wind_up_ticks + 1, BUTTON_DODGE);
    put_star_on_first(1, STAR_FLYING);
    hold(1, 0);
    CHECK(duel_count_stars(&state) == 0 && first->motion.speed_y < 0 && !first->dodge_cooldown);
    duel_throw(&state, 0);
    CHECK(tallies->throws[0] == 1 && tallies->dodges[0] == 1);
}

static void a_dodge_dashes_the_way_that_is_held_and_does_not_fall(void) {
    duel_start(&state);
    duel_place(&state, 0, YARD_OPEN_X, 80);
    hold(tuning->dodge_wind_up_ticks, BUTTON_DODGE);
    Fixed y = first->motion.y;
    hold(tuning->dodge_ticks, BUTTON_LEFT);
    CHECK(first->motion.y == y && first->motion.x < FIXED(YARD_OPEN_X - 2 * TILE_SIZE));
}

static void after_a_miss_the_ninja_is_helpless_and_cannot_dodge_again_soon(void) {
    duel_start(&state);
    hold(tuning->dodge_wind_up_ticks + tuning->dodge_ticks, BUTTON_DODGE);
    hold(tuning->dodge_recovery_ticks, BUTTON_RIGHT | BUTTON_JUMP);
    CHECK(first->motion.x == FIXED(YARD_OPEN_X) && first->grounded);
    hold(2, BUTTON_RIGHT | BUTTON_DODGE);
    CHECK(first->motion.x > FIXED(YARD_OPEN_X) && !first->dodge);
    hold(first->dodge_cooldown, 0);
    hold(1, BUTTON_DODGE);
    CHECK_EQUAL(tallies->dodges[0], 2);
}

static void a_dodge_is_no_help_against_a_caltrop_and_ones_own_scores_for_nobody(void) {
    duel_start(&state);
    hold(tuning->dodge_wind_up_ticks + 1, BUTTON_DODGE);
    put_star_on_first(0, STAR_ARMED);
    hold(1, 0);
    CHECK_EQUAL(tallies->taken[tally_index(0, HIT_CALTROP)], 1);
    CHECK(!tallies->dealt[tally_index(0, HIT_CALTROP)] &&
          !tallies->dealt[tally_index(1, HIT_CALTROP)]);
}

static void a_rematch_starts_the_tallies_again(void) {
    duel_start(&state);
    first->lives = 1;
    hold(1, BUTTON_DODGE);
    duel_doom(&state, 0);
    matches_run_until(&state, PHASE_RESULTS);
    hold(MATCH_RESULTS_GUARD_TICKS, 0);
    CHECK_EQUAL(tallies->dodges[0], 1);
    matches_run(&state, 1, BUTTON_JUMP, BUTTON_JUMP);
    CHECK_EQUAL(tallies->dodges[0], 0);
}

int main(void) {
    RUN(only_the_middle_of_a_dodge_catches);
    RUN(a_catch_takes_the_star_lifts_the_ninja_and_readies_its_throw);
    RUN(a_dodge_dashes_the_way_that_is_held_and_does_not_fall);
    RUN(after_a_miss_the_ninja_is_helpless_and_cannot_dodge_again_soon);
    RUN(a_dodge_is_no_help_against_a_caltrop_and_ones_own_scores_for_nobody);
    RUN(a_rematch_starts_the_tallies_again);
    return check_finish();
}
