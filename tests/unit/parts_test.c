// The parts of a Caltrops level that move or crumble.
#include "base/text.h"
#include "game/caltrops/rules/parts.h"
#include "support/check.h"
#include "support/duel.h"

#include <string.h>

enum {
    BLOCK_X = 40,
    BELT_X = 104,
    TURN_X = 200,
    FERRY_X = 264,
    LIFT_X = 392,
    UPDRAFT_X = 440,
    LEDGE_ROW = 10,
    LEDGE_Y = LEDGE_ROW * TILE_SIZE,
    FLOOR_Y = 15 * TILE_SIZE,
    BLOCK_INDEX = LEDGE_ROW * FIELD_COLUMNS + BLOCK_X / TILE_SIZE,
};

static const char parts_row[] = "..%..>>>>>..[..===:::..===.^..";

static GameState state;
static GameSetupError error;

static bool start_with(const char *row) {
    char text[1024] = "sudden_death = 600\n";
    for (i32 i = 0; i < FIELD_ROWS - 2; i++) {
        const char *usual = i >= 6 && i < LEDGE_ROW ? "........................:..^.."
                                                    : "..............................";
        TEXT_APPEND(text, "%s\n", i == LEDGE_ROW ? row : usual);
    }
    TEXT_APPEND(text, "1............................2\n##############################\n");
    return matches_start(&state, MODE_CALTROPS, text, 1, &error);
}

static Ninja *start_at(i32 x) {
    ASSERT(start_with(parts_row));
    matches_run_until(&state, PHASE_PLAY);
    return duel_place(&state, 0, x, LEDGE_Y);
}

static Star *start_with_caltrop_at(i32 x) {
    start_at(8);
    return duel_put_star(&state, 0, STAR_ARMED, x, LEDGE_Y - state.caltrops.tuning.caltrop_radius);
}

static void a_block_holds_for_half_a_second_then_falls_and_comes_back(void) {
    const Ninja *ninja = start_at(BLOCK_X);
    matches_run(&state, 30, 0, 0);
    CHECK_EQUAL(duel_feet(&state, ninja), FIXED(LEDGE_Y));
    matches_run(&state, 60, 0, 0);
    CHECK_EQUAL(duel_feet(&state, ninja), FIXED(FLOOR_Y));
    CHECK_EQUAL(duel_count_events(&state, EVENT_CRUMBLE, DUEL_NOBODY), 1);
    CHECK_EQUAL(state.caltrops.tiles[BLOCK_INDEX], TILE_EMPTY);
    matches_run(&state, 4 * TICKS_PER_SECOND, 0, 0);
    CHECK_EQUAL(state.caltrops.tiles[BLOCK_INDEX], TILE_SOLID);
}

static void a_block_does_not_come_back_around_a_ninja(void) {
    start_at(BLOCK_X);
    matches_run(&state, 60, 0, 0);
    for (u32 tick = 0; tick < 6 * TICKS_PER_SECOND; tick++) {
        duel_place(&state, 0, BLOCK_X, LEDGE_Y + 8);
        matches_run(&state, 1, 0, 0);
        REQUIRE(state.caltrops.tiles[BLOCK_INDEX] == TILE_EMPTY);
    }
}

static void a_new_round_mends_every_block(void) {
    start_at(BLOCK_X);
    matches_run(&state, 60, 0, 0);
    duel_doom(&state, 1);
    matches_run_until(&state, PHASE_COUNTDOWN);
    CHECK_EQUAL(state.caltrops.tiles[BLOCK_INDEX], TILE_SOLID);
    CHECK_EQUAL(state.caltrops.parts.clock, 0);
}

static void a_caltrop_falls_when_its_ground_goes_and_arms_again_below(void) {
    static const i32 places[] = {BLOCK_X, BELT_X, TURN_X};
    for (u32 i = 0; i < COUNT_OF(places); i++) {
        check_context("at %d", places[i]);
        const Star *star = start_with_caltrop_at(places[i]);
        matches_run(&state, 25, 0, 0);
        CHECK(star->phase == STAR_ARMED && star->motion.y < FIXED(LEDGE_Y));
        matches_run(&state, 5 * TICKS_PER_SECOND, 0, 0);
        CHECK_EQUAL(star->phase, STAR_ARMED);
        CHECK_EQUAL(star->motion.y, FIXED(FLOOR_Y - state.caltrops.tuning.caltrop_radius));
    }
}

static void a_belt_carries_a_ninja_who_can_still_run_against_it(void) {
    const Ninja *ninja = start_at(BELT_X);
    matches_run(&state, 20, 0, 0);
    CHECK(ABS(ninja->motion.x - FIXED(BELT_X + PARTS_BELT_SPEED / 3)) < FIXED(2));
    matches_run(&state, 30, BUTTON_LEFT, 0);
    CHECK(ninja->motion.x < FIXED(BELT_X));
}

static void a_moving_platform_keeps_its_riders_there_and_back(void) {
    static const i32 places[] = {FERRY_X, LIFT_X};
    for (u32 i = 0; i < COUNT_OF(places); i++) {
        const Star *star = start_with_caltrop_at(places[i] + 14);
        const Ninja *ninja = duel_place(&state, 0, places[i] - 14, LEDGE_Y);
        Fixed furthest = 0;
        for (u32 tick = 0; tick < 500; tick++) {
            check_context("platform %u, tick %u", i, tick);
            matches_run(&state, 1, 0, 0);
            Body edge =
                parts_shuttle_at(&state.caltrops.parts.shuttles[i], state.caltrops.parts.clock);
            REQUIRE(ninja->grounded && duel_feet(&state, ninja) == edge.y);
            REQUIRE(ninja->motion.x == edge.x - FIXED(14));
            REQUIRE(star->phase == STAR_ARMED && star->motion.x == edge.x + FIXED(14));
            furthest = MAX(furthest, edge.x - FIXED(places[i]) + FIXED(LEDGE_Y) - edge.y);
        }
        CHECK_EQUAL(furthest, FIXED((i == 0 ? 3 : 4) * TILE_SIZE));
    }
}

static void a_ninja_can_jump_on_a_rising_lift_and_drop_through_it(void) {
    const Ninja *ninja = start_at(LIFT_X);
    matches_run(&state, 45, 0, 0);
    matches_run(&state, 10, BUTTON_JUMP, 0);
    CHECK(!ninja->grounded);
    matches_run(&state, 40, 0, 0);
    CHECK(ninja->grounded && duel_feet(&state, ninja) < FIXED(LEDGE_Y - 2 * TILE_SIZE));
    matches_run(&state, 60, BUTTON_DOWN, 0);
    CHECK_EQUAL(duel_feet(&state, ninja), FIXED(FLOOR_Y));
}

static void one_set_of_platforms_or_the_other_is_always_there(void) {
    u32 both = 0;
    for (i32 clock = 0; clock < 2 * PARTS_TURN_TICKS; clock++) {
        bool first = parts_turn_left(PART_FIRST_TURN, clock) > 0;
        bool second = parts_turn_left(PART_SECOND_TURN, clock) > 0;
        REQUIRE(first || second);
        both += first && second;
    }
    CHECK_EQUAL(both, 2 * PARTS_SHARED_TICKS);
}

static void an_updraft_lifts_a_ninja_unless_down_is_held(void) {
    const Ninja *ninja = start_at(UPDRAFT_X);
    matches_run(&state, 40, 0, 0);
    CHECK(duel_feet(&state, ninja) < FIXED(7 * TILE_SIZE));
    matches_run(&state, 90, BUTTON_DOWN, 0);
    CHECK_EQUAL(duel_feet(&state, ninja), FIXED(FLOOR_Y));
}

static void a_faulty_moving_platform_is_refused_with_its_line(void) {
    static const char *const cases[][2] = {
        {"..===.........................", "in column 3 needs a track"},
        {".:===:........................", "in column 3 needs a track"},
        {"=:.=:.=:.=:.=:.=:.=:..........", "a level can have 6"},
    };
    for (u32 i = 0; i < COUNT_OF(cases); i++) {
        CHECK(!start_with(cases[i][0]));
        CHECK(strstr(error.cause, cases[i][1]));
        CHECK_EQUAL(error.line, LEDGE_ROW + 2);
    }
}

int main(void) {
    RUN(a_block_holds_for_half_a_second_then_falls_and_comes_back);
    RUN(a_block_does_not_come_back_around_a_ninja);
    RUN(a_new_round_mends_every_block);
    RUN(a_caltrop_falls_when_its_ground_goes_and_arms_again_below);
    RUN(a_belt_carries_a_ninja_who_can_still_run_against_it);
    RUN(a_moving_platform_keeps_its_riders_there_and_back);
    RUN(a_ninja_can_jump_on_a_rising_lift_and_drop_through_it);
    RUN(one_set_of_platforms_or_the_other_is_always_there);
    RUN(an_updraft_lifts_a_ninja_unless_down_is_held);
    RUN(a_faulty_moving_platform_is_refused_with_its_line);
    return check_finish();
}
