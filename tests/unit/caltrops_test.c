// Stars, hits and sudden death in Caltrops.
#include "game/caltrops/rules/bodies.h"
#include "support/check.h"
#include "support/duel.h"

static GameState state;
static const CaltropsTuning *const tuning = &state.caltrops.tuning;
static Ninja *const first = &state.caltrops.ninjas[0];
static Ninja *const second = &state.caltrops.ninjas[1];

static void start_at(i32 x, i32 feet) {
    duel_start(&state);
    duel_place(&state, 0, x, feet);
}

static void hold(u32 ticks, Buttons buttons) {
    matches_run(&state, ticks, buttons, 0);
}

static void let_land(const Star *star) {
    while (star->phase == STAR_FLYING && state.match.phase == PHASE_PLAY) {
        hold(1, 0);
    }
}

static void nobody_throws_from_the_ground(void) {
    start_at(YARD_OPEN_X, YARD_FLOOR_Y);
    hold(30, BUTTON_THROW);
    CHECK_EQUAL(duel_count_stars(&state), 0);
    CHECK_EQUAL(first->cooldown, 0);
}

static void a_throw_pressed_just_before_the_jump_is_remembered(void) {
    start_at(YARD_OPEN_X, YARD_FLOOR_Y);
    hold((u32)tuning->buffer_ticks - 1, BUTTON_THROW);
    hold(2 + (u32)tuning->wind_up_ticks, BUTTON_JUMP);
    CHECK_EQUAL(duel_count_stars(&state), 1);
}

static void a_throw_winds_up_before_the_star_leaves(void) {
    start_at(YARD_OPEN_X, 100);
    hold(1, BUTTON_THROW);
    CHECK_EQUAL(duel_count_events(&state, EVENT_WIND_UP, 0), 1);
    hold((u32)tuning->wind_up_ticks - 1, 0);
    CHECK_EQUAL(duel_count_stars(&state), 0);
    hold(1, 0);
    CHECK_EQUAL(duel_count_stars(&state), 1);
    CHECK_EQUAL(duel_count_events(&state, EVENT_THROW, 0), 1);
}

static void landing_during_the_wind_up_calls_the_throw_off_at_no_cost(void) {
    start_at(YARD_OPEN_X, YARD_FLOOR_Y - 1);
    hold(30, BUTTON_THROW);
    CHECK_EQUAL(duel_count_events(&state, EVENT_WIND_UP, 0), 1);
    CHECK_EQUAL(duel_count_stars(&state), 0);
    CHECK_EQUAL(first->cooldown, 0);
}

static void a_star_goes_down_even_from_a_rising_ninja_with_up_held(void) {
    start_at(YARD_OPEN_X, YARD_FLOOR_Y);
    hold(2, BUTTON_JUMP);
    const Star *star = duel_throw(&state, BUTTON_JUMP | BUTTON_UP);
    CHECK(first->motion.speed_y < 0);
    CHECK_EQUAL(star->motion.speed_y, PER_TICK(tuning->star_speed));
    CHECK_EQUAL(star->motion.speed_x, 0);
}

static void a_star_keeps_the_throwers_sideways_speed(void) {
    start_at(YARD_OPEN_X, 60);
    hold(10, BUTTON_RIGHT);
    const Star *star = duel_throw(&state, BUTTON_RIGHT);
    hold(10, BUTTON_LEFT);
    CHECK_EQUAL(star->motion.speed_x, PER_TICK(tuning->run_speed));
}

static void a_throw_kicks_a_falling_ninja_upward(void) {
    start_at(YARD_OPEN_X, 60);
    hold(10, 0);
    duel_throw(&state, 0);
    CHECK_EQUAL(first->motion.speed_y, -PER_TICK(tuning->throw_kick));
}

static void throws_are_about_a_second_apart_however_fast_the_button_is_pressed(void) {
    start_at(YARD_HOLE_X, 60);
    for (u32 i = 0; i < 5 * TICKS_PER_SECOND; i++) {
        hold(1, i % 2 ? 0 : BUTTON_THROW);
    }
    CHECK_EQUAL(duel_count_events(&state, EVENT_THROW, 0), 5);
    CHECK_EQUAL(duel_count_events(&state, EVENT_THROW_READY, 0), 4);
}

static void a_star_in_the_air_knocks_out_the_opponent(void) {
    start_at(YARD_FAR_X, 150);
    let_land(duel_throw(&state, 0));
    CHECK_EQUAL(second->hit_cause, HIT_STAR);
    CHECK_EQUAL(state.match.winner, 0);
}

static void a_star_in_the_air_spares_its_thrower(void) {
    start_at(YARD_OPEN_X, YARD_FLOOR_Y);
    const Star *star = duel_put_star(&state, 0, STAR_FLYING, YARD_OPEN_X, 150);
    let_land(star);
    CHECK_EQUAL(star->phase, STAR_ARMING);
    CHECK_EQUAL(state.match.phase, PHASE_PLAY);
}

static void ninjas_who_throw_side_by_side_both_miss(void) {
    start_at(YARD_OPEN_X, 60);
    duel_place(&state, 1, YARD_OPEN_X + 2, 60);
    matches_run(&state, 20, BUTTON_THROW, BUTTON_THROW);
    CHECK_EQUAL(duel_count_stars(&state), 2);
    CHECK_EQUAL(state.match.phase, PHASE_PLAY);
}

static void stars_land_on_blocks_and_platforms_and_fall_through_ropes(void) {
    static const i32 places[][2] = {{YARD_BLOCK_X, YARD_BLOCK_Y},
                                    {YARD_PLATFORM_X, YARD_PLATFORM_Y},
                                    {YARD_ROPE_X, YARD_FLOOR_Y}};
    for (u32 i = 0; i < COUNT_OF(places); i++) {
        duel_start(&state);
        const Star *star = duel_put_star(&state, 0, STAR_FLYING, places[i][0], 50);
        let_land(star);
        CHECK_EQUAL(star->motion.y, FIXED(places[i][1] - tuning->caltrop_radius));
    }
}

static void a_star_bounces_off_a_wall(void) {
    start_at(30, 60);
    first->motion.speed_x = -PER_TICK(tuning->run_speed);
    const Star *star = duel_throw(&state, BUTTON_LEFT);
    hold(10, 0);
    CHECK(star->motion.speed_x > 0);
    CHECK_EQUAL(duel_count_events(&state, EVENT_STAR_BOUNCE, 0), 1);
}

static void a_star_wraps_and_hits_from_above(void) {
    start_at(YARD_HOLE_X, 220);
    duel_throw(&state, 0);
    duel_place(&state, 0, YARD_OPEN_X, YARD_FLOOR_Y);
    for (u32 i = 0; i < 40 && !second->knockout; i++) {
        duel_place(&state, 1, YARD_HOLE_X, 60);
        hold(1, 0);
    }
    CHECK_EQUAL(second->hit_cause, HIT_STAR);
}

static void a_star_that_never_lands_vanishes(void) {
    duel_start(&state);
    duel_put_star(&state, 0, STAR_FLYING, YARD_HOLE_X, 50);
    hold((u32)tuning->star_flight_ticks + 1, 0);
    CHECK_EQUAL(duel_count_stars(&state), 0);
    CHECK_EQUAL(duel_count_events(&state, EVENT_STAR_VANISH, 0), 1);
}

static void a_landed_star_is_harmless_for_half_a_second_and_then_kills_either_ninja(void) {
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        duel_start(&state);
        let_land(duel_put_star(&state, 0, STAR_FLYING, YARD_ROPE_X, 200));
        const Ninja *ninja = duel_place(&state, seat, YARD_ROPE_X, YARD_FLOOR_Y);
        hold(TICKS_PER_SECOND / 2 - 1, 0);
        CHECK_EQUAL(ninja->hit_cause, HIT_NONE);
        hold(1, 0);
        CHECK_EQUAL(ninja->hit_cause, HIT_CALTROP);
        CHECK_EQUAL(duel_count_events(&state, EVENT_STAR_ARM, 0), 1);
    }
}

static void a_caltrop_stays_and_can_be_jumped(void) {
    start_at(YARD_OPEN_X + 30, YARD_FLOOR_Y);
    duel_put_star(&state, 1, STAR_ARMED, YARD_OPEN_X, YARD_FLOOR_Y - tuning->caltrop_radius);
    hold(10 * TICKS_PER_SECOND, 0);
    hold(8, BUTTON_LEFT | BUTTON_JUMP);
    hold(30, BUTTON_LEFT);
    CHECK(first->motion.x < FIXED(YARD_OPEN_X) && !first->knockout);
    hold(60, BUTTON_RIGHT);
    CHECK_EQUAL(first->hit_cause, HIT_CALTROP);
}

static void at_the_cap_a_ninjas_oldest_star_goes(void) {
    duel_start(&state);
    const Star *rivals =
        duel_put_star(&state, 1, STAR_ARMED, 8, YARD_FLOOR_Y - tuning->caltrop_radius);
    const Star *thrown[CALTROPS_STARS_EACH + 2];
    for (i32 i = 0; i < CALTROPS_STARS_EACH + 2; i++) {
        duel_place(&state, 0, 20 + 10 * i, 60);
        hold(1, 0);
        thrown[i] = duel_throw(&state, 0);
    }
    CHECK(thrown[CALTROPS_STARS_EACH] == thrown[0]);
    CHECK(thrown[CALTROPS_STARS_EACH + 1] == thrown[1]);
    CHECK_EQUAL(duel_count_stars(&state), CALTROPS_STARS_EACH + 1);
    CHECK_EQUAL(duel_count_events(&state, EVENT_STAR_VANISH, 0), 2);
    CHECK_EQUAL(rivals->phase, STAR_ARMED);
}

static void a_hit_costs_one_of_five_lives_and_clears_the_field(void) {
    start_at(YARD_PLATFORM_X, YARD_PLATFORM_Y);
    duel_doom(&state, 0);
    matches_run_until(&state, PHASE_COUNTDOWN);
    CHECK_EQUAL(first->lives, 4);
    CHECK_EQUAL(second->lives, 5);
    CHECK_EQUAL(state.match.winner, 1);
    CHECK_EQUAL(duel_count_stars(&state), 0);
    CHECK_EQUAL(first->motion.x, FIXED(YARD_OPEN_X));
    CHECK_EQUAL(first->knockout, 0);
}

static void a_hit_freezes_the_field_and_then_flings_the_victim_away(void) {
    start_at(YARD_OPEN_X, YARD_FLOOR_Y);
    duel_put_star(&state, 0, STAR_ARMED, YARD_OPEN_X + 4, YARD_FLOOR_Y - tuning->caltrop_radius);
    hold(1 + (u32)tuning->hit_stop_ticks, BUTTON_DOWN);
    CHECK_EQUAL(duel_feet(&state, first), FIXED(YARD_FLOOR_Y));
    hold(10, BUTTON_RIGHT);
    CHECK(duel_feet(&state, first) < FIXED(YARD_FLOOR_Y));
    CHECK(first->motion.x < FIXED(YARD_OPEN_X));
}

static void the_winner_cannot_be_hit_during_the_knockout(void) {
    duel_start(&state);
    duel_doom(&state, 0);
    hold(1, 0);
    duel_doom(&state, 1);
    matches_run_until(&state, PHASE_COUNTDOWN);
    CHECK_EQUAL(second->lives, 5);
}

static void hit_both(u8 first_lives, u8 second_lives) {
    duel_start(&state);
    first->lives = first_lives;
    second->lives = second_lives;
    duel_doom(&state, 0);
    duel_doom(&state, 1);
    hold(1, 0);
}

static void a_double_hit_costs_each_a_life(void) {
    hit_both(5, 3);
    CHECK(first->lives == 4 && second->lives == 2);
    CHECK(state.match.winner == DUEL_NOBODY && !state.match.decided);
}

static void a_double_hit_gives_the_match_to_whoever_has_a_life_left(void) {
    hit_both(2, 1);
    CHECK(state.match.decided && state.match.winner == 0);
    hit_both(1, 2);
    CHECK(state.match.decided && state.match.winner == 1);
}

static void a_double_hit_on_both_last_lives_is_a_draw(void) {
    hit_both(1, 1);
    CHECK(state.match.decided && state.match.winner == DUEL_NOBODY);
}

static void sudden_death_takes_the_ninja_nearer_a_side(void) {
    duel_start(&state);
    hold((u32)tuning->sudden_death * TICKS_PER_SECOND - 1, 0);
    CHECK_EQUAL(state.caltrops.blades, 0);
    matches_run_until(&state, PHASE_KNOCKOUT);
    CHECK_EQUAL(duel_count_events(&state, EVENT_SUDDEN_DEATH, DUEL_NOBODY), 1);
    CHECK(second->hit_cause == HIT_BLADES && first->hit_cause == HIT_NONE);
    matches_run_until(&state, PHASE_PLAY);
    CHECK_EQUAL(state.caltrops.blades, 0);
}

static void no_place_outlasts_half_a_minute(void) {
    for (i32 y = 0; y <= FIELD_HEIGHT; y += TILE_SIZE) {
        check_context("at height %d", y);
        duel_start(&state);
        for (u32 i = 0; i < 30 * TICKS_PER_SECOND && state.match.phase == PHASE_PLAY; i++) {
            first->motion = second->motion = (Motion){.x = FIXED(FIELD_WIDTH / 2), .y = FIXED(y)};
            hold(1, 0);
        }
        CHECK(first->hit_cause == HIT_BLADES && second->hit_cause == HIT_BLADES);
    }
}

int main(void) {
    RUN(nobody_throws_from_the_ground);
    RUN(a_throw_pressed_just_before_the_jump_is_remembered);
    RUN(a_throw_winds_up_before_the_star_leaves);
    RUN(landing_during_the_wind_up_calls_the_throw_off_at_no_cost);
    RUN(a_star_goes_down_even_from_a_rising_ninja_with_up_held);
    RUN(a_star_keeps_the_throwers_sideways_speed);
    RUN(a_throw_kicks_a_falling_ninja_upward);
    RUN(throws_are_about_a_second_apart_however_fast_the_button_is_pressed);
    RUN(a_star_in_the_air_knocks_out_the_opponent);
    RUN(a_star_in_the_air_spares_its_thrower);
    RUN(ninjas_who_throw_side_by_side_both_miss);
    RUN(stars_land_on_blocks_and_platforms_and_fall_through_ropes);
    RUN(a_star_bounces_off_a_wall);
    RUN(a_star_wraps_and_hits_from_above);
    RUN(a_star_that_never_lands_vanishes);
    RUN(a_landed_star_is_harmless_for_half_a_second_and_then_kills_either_ninja);
    RUN(a_caltrop_stays_and_can_be_jumped);
    RUN(at_the_cap_a_ninjas_oldest_star_goes);
    RUN(a_hit_costs_one_of_five_lives_and_clears_the_field);
    RUN(a_hit_freezes_the_field_and_then_flings_the_victim_away);
    RUN(the_winner_cannot_be_hit_during_the_knockout);
    RUN(a_double_hit_costs_each_a_life);
    RUN(a_double_hit_gives_the_match_to_whoever_has_a_life_left);
    RUN(a_double_hit_on_both_last_lives_is_a_draw);
    RUN(sudden_death_takes_the_ninja_nearer_a_side);
    RUN(no_place_outlasts_half_a_minute);
    return check_finish();
}
