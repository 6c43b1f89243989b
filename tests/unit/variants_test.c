// What each variant of Caltrops does, alone and mixed. Darkness changes no rule.
#include "base/random.h"
#include "base/text.h"
#include "game/caltrops/rules/variants.h"
#include "game/caltrops/view/variants.h"
#include "support/check.h"
#include "support/duel.h"
#include "support/playtest.h"
#include "support/states.h"

static GameState state;
static CaltropsTuning *const tuning = &state.caltrops.tuning;
static Ninja *const first = &state.caltrops.ninjas[0];
static Ninja *const second = &state.caltrops.ninjas[1];

static void hold(u32 ticks, Buttons buttons) {
    matches_run(&state, ticks, buttons, 0);
}

// `variant` is a member of the tuning. The first ninja is left high over open floor.
static void start_with(i32 *variant) {
    duel_start(&state);
    *variant = 1;
    duel_place(&state, 0, YARD_OPEN_X, 60);
}

// Then takes the thrower out of harm's way.
static Star *throw_and_leave(void) {
    Star *star = duel_throw(&state, 0);
    duel_place(&state, 0, TILE_SIZE, YARD_FLOOR_Y);
    return star;
}

static u32 let_land(const Star *star) {
    u32 ticks = 0;
    for (; star->phase == STAR_FLYING && state.match.phase == PHASE_PLAY; ticks++) {
        hold(1, 0);
    }
    return ticks;
}

static void next_round_after_a_hit_on(u32 seat) {
    duel_doom(&state, seat);
    matches_run_until(&state, PHASE_COUNTDOWN);
    matches_run_until(&state, PHASE_PLAY);
}

static void a_triple_throw_fans_out_evenly(void) {
    start_with(&tuning->triple_throw);
    const Star *stars = duel_throw(&state, 0);
    CHECK_EQUAL(duel_count_stars(&state), 3);
    CHECK(stars[1].motion.speed_x && stars[1].motion.speed_x == -stars[2].motion.speed_x);
}

static void a_homing_star_hits_a_rival_off_to_the_side(void) {
    start_with(&tuning->homing_stars);
    duel_place(&state, 1, YARD_OPEN_X + 40, YARD_FLOOR_Y);
    let_land(throw_and_leave());
    CHECK_EQUAL(second->hit_cause, HIT_STAR);
}

static void a_bouncing_star_lands_the_third_time(void) {
    start_with(&tuning->bouncing_stars);
    const Star *star = throw_and_leave();
    let_land(star);
    CHECK(star->phase == STAR_ARMING && duel_count_events(&state, EVENT_STAR_BOUNCE, 0) == 2);
}

static void a_drill_star_hits_through_a_roof(void) {
    start_with(&tuning->drill_stars);
    duel_place(&state, 0, YARD_BLOCK_X, 60);
    duel_place(&state, 1, YARD_BLOCK_X, YARD_FLOOR_Y);
    let_land(throw_and_leave());
    CHECK_EQUAL(second->hit_cause, HIT_STAR);
}

static void a_feather_star_takes_seconds_to_land(void) {
    start_with(&tuning->feather_stars);
    const Star *star = throw_and_leave();
    CHECK(let_land(star) > 2 * TICKS_PER_SECOND && star->phase == STAR_ARMING);
}

static void with_two_stars_a_third_throw_needs_one_fetched(void) {
    start_with(&tuning->two_stars);
    for (i32 i = 0; i < 3; i++) {
        duel_place(&state, 0, YARD_OPEN_X - 24 * (i == 1), 60);
        hold(1, 0);
        hold(8, BUTTON_THROW);
    }
    CHECK_EQUAL(duel_count_stars(&state), 2);
    duel_place(&state, 0, TILE_SIZE, YARD_FLOOR_Y);
    hold(2 * TICKS_PER_SECOND, 0);
    duel_place(&state, 0, YARD_OPEN_X, YARD_FLOOR_Y);
    hold(1, 0);
    CHECK(duel_count_stars(&state) == 1 && !first->knockout && !first->is_out_of_stars);
}

static void a_bomb_reaches_beyond_its_caltrop(void) {
    start_with(&tuning->bombs);
    duel_place(&state, 1, YARD_OPEN_X + BLAST_RADIUS, YARD_FLOOR_Y);
    let_land(throw_and_leave());
    hold((u32)tuning->arming_ticks, 0);
    CHECK_EQUAL(second->hit_cause, HIT_BLAST);
}

static void a_crawler_patrols_its_ledge_and_stays_on_it(void) {
    start_with(&tuning->crawling_caltrops);
    const Star *star = duel_put_star(&state, 0, STAR_ARMED, YARD_PLATFORM_X, YARD_PLATFORM_Y - 3);
    i32 least = FIELD_WIDTH;
    i32 most = 0;
    for (u32 tick = 0; tick < 6 * TICKS_PER_SECOND; tick++) {
        hold(1, 0);
        least = MIN(least, star->motion.x / FIXED_ONE);
        most = MAX(most, star->motion.x / FIXED_ONE);
    }
    CHECK(most < YARD_PLATFORM_RIGHT && most - least > 3 * TILE_SIZE &&
          most - least < 4 * TILE_SIZE);
}

static void a_loyal_caltrop_spares_only_its_own_side(void) {
    start_with(&tuning->loyal_caltrops);
    duel_doom(&state, 0);
    hold(1, 0);
    CHECK(!first->knockout);
    duel_put_star(&state, 0, STAR_ARMED, YARD_FAR_X, YARD_FLOOR_Y - 3);
    hold(1, 0);
    CHECK_EQUAL(second->hit_cause, HIT_CALTROP);
}

static void a_fading_caltrop_goes(void) {
    start_with(&tuning->fading_caltrops);
    duel_put_star(&state, 0, STAR_ARMED, YARD_PLATFORM_X, YARD_PLATFORM_Y - 3);
    hold(FADE_TICKS - 1, 0);
    CHECK_EQUAL(duel_count_stars(&state), 1);
    hold(1, 0);
    CHECK_EQUAL(duel_count_stars(&state), 0);
}

static void lasting_caltrops_stay_but_not_on_a_start(void) {
    start_with(&tuning->lasting_caltrops);
    const Star *far = duel_put_star(&state, 0, STAR_ARMED, YARD_BLOCK_X, YARD_BLOCK_Y - 3);
    next_round_after_a_hit_on(1);
    CHECK(far->phase == STAR_ARMED && duel_count_stars(&state) == 1);
}

static void a_double_jump_works_once_between_landings(void) {
    start_with(&tuning->double_jump);
    for (u32 i = 0; i < 3; i++) {
        hold(2, BUTTON_JUMP);
        hold(2, 0);
    }
    CHECK_EQUAL(duel_count_events(&state, EVENT_AIR_JUMP, 0), 1);
    hold(2 * TICKS_PER_SECOND, 0);
    CHECK(first->grounded && !first->air_jumped);
}

static void a_stomp_knocks_out_the_one_below(void) {
    start_with(&tuning->stomp);
    duel_place(&state, 1, YARD_OPEN_X, YARD_FLOOR_Y);
    hold(TICKS_PER_SECOND, BUTTON_DOWN);
    CHECK(second->hit_cause == HIT_STOMP && !first->knockout);
}

static void low_gravity_jumps_higher(void) {
    Fixed tops[2] = {FIXED(FIELD_HEIGHT), FIXED(FIELD_HEIGHT)};
    for (i32 low = 0; low < 2; low++) {
        duel_start(&state);
        tuning->low_gravity = low;
        for (u32 tick = 0; tick < TICKS_PER_SECOND; tick++) {
            hold(1, BUTTON_JUMP);
            tops[low] = MIN(tops[low], first->motion.y);
        }
    }
    CHECK(tops[1] < tops[0] - FIXED(TILE_SIZE));
}

static void on_ice_a_runner_slides(void) {
    start_with(&tuning->ice);
    duel_place(&state, 0, YARD_OPEN_X, YARD_FLOOR_Y)->motion.speed_x = PER_TICK(tuning->run_speed);
    hold(TICKS_PER_SECOND, 0);
    CHECK(first->motion.x > FIXED(YARD_OPEN_X + 2 * TILE_SIZE) && !first->motion.speed_x);
}

static void wind_turns_and_moves_only_what_is_in_the_air(void) {
    start_with(&tuning->wind);
    next_round_after_a_hit_on(1);
    hold(WIND_GUST_TICKS / 3, 0);
    i32 wind = state.caltrops.wind;
    duel_place(&state, 0, YARD_OPEN_X, 60);
    hold(20, 0);
    CHECK(wind * (first->motion.x / FIXED_ONE - YARD_OPEN_X) > 0 &&
          second->motion.x == FIXED(YARD_FAR_X));
    hold(WIND_GUST_TICKS, 0);
    CHECK_EQUAL(state.caltrops.wind, -wind);
}

static void a_shield_takes_one_hit(void) {
    start_with(&tuning->shields);
    next_round_after_a_hit_on(1);
    duel_doom(&state, 0);
    hold(SHIELD_GRACE_TICKS + 1, 0);
    CHECK(!first->knockout && !first->shields && duel_count_stars(&state) == 0);
    duel_doom(&state, 0);
    hold(1, 0);
    CHECK(first->knockout);
}

static void a_head_start_goes_to_whoever_is_behind(void) {
    start_with(&tuning->head_start);
    next_round_after_a_hit_on(1);
    CHECK(first->shields == 0 && second->shields == 1);
    next_round_after_a_hit_on(0);
    CHECK(first->shields == 0 && second->shields == 0);
}

static void a_pickup_comes_and_gives_its_prize(void) {
    start_with(&tuning->pickups);
    const Pickup *pickup = &state.caltrops.pickup;
    while (!pickup->kind && state.match.phase == PHASE_PLAY) {
        hold(1, 0);
    }
    duel_place(&state, 0, pickup->x, pickup->y);
    hold(1, 0);
    CHECK(!pickup->kind && first->shields + first->has_fan + first->has_wings == 1);
}

static void mixes_of_variants_stay_in_range(void) {
    for (u32 seed = 0; seed < CALTROPS_LEVEL_COUNT; seed++) {
        static char level[GAME_LEVEL_CAPACITY + 1];
        char rules[1024] = "sudden_death=5";
        u32 random = seed;
        for (u32 i = 0; i < caltrops_menu_rules.variant_count; i++) {
            TEXT_APPEND(rules, ",%s=%d", caltrops_menu_rules.variants[i].rule,
                        seed == 0 || random_chance(&random, 1, 2));
        }
        check_context("seed %u", seed);
        matches_read_shipped(seed, level);
        playtest_start(&state, level, rules, 2 + seed % 3, seed);
        matches_run_until(&state, PHASE_PLAY);
        Problem problem = {0};
        states_play_on(&state, 400, seed, &problem);
        CHECK_TEXT(problem.text, "");
    }
}

int main(void) {
    RUN(a_triple_throw_fans_out_evenly);
    RUN(a_homing_star_hits_a_rival_off_to_the_side);
    RUN(a_bouncing_star_lands_the_third_time);
    RUN(a_drill_star_hits_through_a_roof);
    RUN(a_feather_star_takes_seconds_to_land);
    RUN(with_two_stars_a_third_throw_needs_one_fetched);
    RUN(a_bomb_reaches_beyond_its_caltrop);
    RUN(a_crawler_patrols_its_ledge_and_stays_on_it);
    RUN(a_loyal_caltrop_spares_only_its_own_side);
    RUN(a_fading_caltrop_goes);
    RUN(lasting_caltrops_stay_but_not_on_a_start);
    RUN(a_double_jump_works_once_between_landings);
    RUN(a_stomp_knocks_out_the_one_below);
    RUN(low_gravity_jumps_higher);
    RUN(on_ice_a_runner_slides);
    RUN(wind_turns_and_moves_only_what_is_in_the_air);
    RUN(a_shield_takes_one_hit);
    RUN(a_head_start_goes_to_whoever_is_behind);
    RUN(a_pickup_comes_and_gives_its_prize);
    RUN(mixes_of_variants_stay_in_range);
    return check_finish();
}
