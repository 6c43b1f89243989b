// The rules of Handoff, each in a scene that is set by hand.
#include "support/check.h"
#include "support/runs.h"

#define MIDDLE_Y 128

static GameState state;
static Handoff *const run = &state.handoff;
static const HandoffTuning *const tuning = &state.handoff.tuning;

static i32 lane_middle(u32 lane) {
    return handoff_lane_left(lane) + COURT_LANE_WIDTH / 2;
}

static void place(u32 seat, i32 x, i32 y) {
    run->players[seat].body.x = FIXED(x);
    run->players[seat].body.y = FIXED(y);
}

// The players stand level, and the only wall is too far off to matter.
static void start_scene(const char *level, u32 holder) {
    matches_start(&state, MODE_HANDOFF, level, 1, NULL);
    matches_run_until(&state, PHASE_PLAY);
    for (u32 index = 0; index < HANDOFF_MAX_WALLS; index++) {
        run->walls[index].stage = WALL_GONE;
    }
    run->walls[1] = (HandoffWall){.y = -FIXED(4000), .stage = WALL_ANNOUNCED};
    run->ball.owner = (u8)holder;
    place(0, lane_middle(0), MIDDLE_Y);
    place(1, lane_middle(1), MIDDLE_Y);
}

static HandoffWall *add_wall(u32 lane, DoorKind door, i32 y) {
    run->walls[0] = (HandoffWall){.y = FIXED(y),
                                  .door_x = (u16)lane_middle(lane),
                                  .lane = (u16)lane,
                                  .door = (u16)door,
                                  .stage = WALL_FALLING};
    return &run->walls[0];
}

static void press(u32 seat, Buttons buttons, u32 ticks) {
    matches_run(&state, ticks, seat == 0 ? buttons : 0, seat == 1 ? buttons : 0);
}

// False if five seconds pass without the event.
static bool press_until(u32 seat, Buttons buttons, EventKind kind) {
    for (u32 tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        press(seat, buttons, 1);
        if (runs_count_events(&state, kind) > 0) {
            return true;
        }
    }
    return false;
}

static void throw_ball(Buttons aim) {
    u32 seat = run->ball.owner;
    press(seat, BUTTON_THROW, 1);
    press(seat, 0, (u32)tuning->wind_up_ticks - 1);
    CHECK(handoff_holds_ball(run, seat));
    press(seat, aim, 1);
    CHECK_EQUAL(run->ball.phase, BALL_FLYING);
}

static bool pass_arrives(Buttons aim) {
    u32 partner = 1u - run->ball.owner;
    throw_ball(aim);
    while (run->ball.phase == BALL_FLYING) {
        press(0, 0, 1);
    }
    return handoff_holds_ball(run, partner);
}

static void break_a_wall(void) {
    Body before = run->players[0].body;
    add_wall(0, handoff_holds_ball(run, 0) ? DOOR_BALL : DOOR_EMPTY, fixed_floor(before.y) - 12);
    press(0, 0, 1);
    CHECK_EQUAL(run->walls[0].stage, WALL_GONE);
    run->players[0].body = before;
}

static void a_player_runs_in_eight_directions_at_one_speed(void) {
    for (i32 direction = 0; direction < 9; direction++) {
        static const Buttons across[] = {BUTTON_LEFT, 0, BUTTON_RIGHT};
        static const Buttons down[] = {BUTTON_UP, 0, BUTTON_DOWN};
        start_scene(NULL, 0);
        press(1, across[direction % 3] | down[direction / 3], 10);
        const Body *body = &run->players[1].body;
        CHECK_EQUAL((body->velocity_x > 0) - (body->velocity_x < 0), direction % 3 - 1);
        CHECK_EQUAL((body->velocity_y > 0) - (body->velocity_y < 0), direction / 3 - 1);
        i32 speed = fixed_length(body->velocity_x, body->velocity_y) * TICKS_PER_SECOND;
        CHECK_EQUAL((speed + FIXED_ONE / 2) / FIXED_ONE, direction == 4 ? 0 : tuning->run_speed);
    }
}

static void nobody_walks_or_dashes_out_of_their_lane(void) {
    start_scene(NULL, 0);
    for (u32 dash = 0; dash < 4; dash++) {
        matches_run(&state, 50, BUTTON_RIGHT | BUTTON_DOWN, BUTTON_RIGHT | BUTTON_UP);
        matches_run(&state, 8, BUTTON_RIGHT | BUTTON_DOWN | BUTTON_JUMP,
                    BUTTON_RIGHT | BUTTON_UP | BUTTON_JUMP);
    }
    CHECK_EQUAL(run->players[0].body.x,
                FIXED(COURT_MIDDLE - COURT_DIVIDER_WIDTH / 2 - COURT_PLAYER_RADIUS));
    CHECK_EQUAL(run->players[0].body.y, FIXED(COURT_LEDGE - COURT_PLAYER_RADIUS));
    CHECK_EQUAL(run->players[1].body.x, FIXED(COURT_RIGHT - COURT_PLAYER_RADIUS));
    CHECK_EQUAL(run->players[1].body.y, FIXED(COURT_GATE + COURT_PLAYER_RADIUS));
    CHECK_EQUAL(run->ending, RUN_GOES_ON);
}

static void a_dash_outruns_a_run_and_then_must_cool_down(void) {
    start_scene(NULL, 0);
    matches_run(&state, 10, BUTTON_UP | BUTTON_JUMP, BUTTON_UP);
    CHECK(run->players[0].body.y < run->players[1].body.y - FIXED(20));
    press(0, 0, 1);
    press(0, BUTTON_JUMP, 1);
    CHECK_EQUAL(run->players[0].dash_ticks, 0);
    press(0, 0, (u32)tuning->dash_cooldown_ticks);
    press(0, BUTTON_JUMP, 1);
    CHECK_EQUAL(run->players[0].dash_ticks, tuning->dash_ticks);
}

static void a_throw_goes_toward_the_other_lane_angled_by_the_direction_held(void) {
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        Buttons toward = seat == 0 ? BUTTON_RIGHT : BUTTON_LEFT;
        Buttons away = seat == 0 ? BUTTON_LEFT : BUTTON_RIGHT;
        const struct {
            Buttons aim;
            i32 slope;
        } throws[] = {{0, 0},
                      {away, 0},
                      {BUTTON_UP, -tuning->steep_slope},
                      {BUTTON_DOWN | away, tuning->steep_slope},
                      {BUTTON_UP | toward, -tuning->shallow_slope},
                      {BUTTON_DOWN | toward, tuning->shallow_slope}};
        for (u32 index = 0; index < COUNT_OF(throws); index++) {
            start_scene(NULL, seat);
            throw_ball(throws[index].aim);
            Fixed forward = run->ball.body.velocity_x * handoff_toward_partner(seat);
            REQUIRE(forward > 0);
            CHECK(ABS(100 * run->ball.body.velocity_y / forward - throws[index].slope) <= 1);
        }
    }
}

static void the_ball_crosses_the_divider_and_a_touch_catches_it(void) {
    start_scene(NULL, 0);
    CHECK(pass_arrives(0));
    CHECK(pass_arrives(0));
    CHECK_EQUAL(run->players[0].catches, 1);
    CHECK_EQUAL(run->players[1].catches, 1);
}

static void a_press_just_before_the_catch_returns_the_ball_at_once(void) {
    start_scene(NULL, 0);
    throw_ball(0);
    while (run->players[1].body.x - run->ball.body.x > FIXED(30)) {
        press(0, 0, 1);
    }
    press(1, BUTTON_THROW, 1);
    CHECK(press_until(1, 0, EVENT_PASS));
    CHECK_EQUAL(run->ball.owner, 1);
}

static void a_missed_pass_comes_back_to_its_thrower(void) {
    start_scene(NULL, 0);
    place(1, lane_middle(1), 50);
    CHECK(!pass_arrives(0));
    CHECK(press_until(0, 0, EVENT_BALL_RETURN));
    CHECK(press_until(0, 0, EVENT_CATCH));
    CHECK(handoff_holds_ball(run, 0));
}

static void a_ball_that_drops_over_the_pit_comes_back_at_once(void) {
    start_scene(NULL, 0);
    place(1, lane_middle(1), 50);
    place(0, lane_middle(0), 110);
    CHECK(!pass_arrives(BUTTON_DOWN));
    CHECK(run->ball.body.y > FIXED(COURT_LEDGE));
    press(0, 0, 1);
    CHECK_EQUAL(run->ball.phase, BALL_RETURNING);
}

static void the_shutter_stops_a_straight_pass_but_not_a_bank_shot(void) {
    start_scene("bank_every = 1", 0);
    CHECK(!pass_arrives(0));
    start_scene("bank_every = 1", 0);
    place(0, COURT_MIDDLE - 72, 200);
    place(1, COURT_MIDDLE + 72, 200);
    CHECK(pass_arrives(BUTTON_DOWN));
    CHECK_EQUAL(run->multiplier, 3);
}

static void a_bumper_turns_the_ball_back(void) {
    start_scene("bumpers = 1\nbumper_speed = 0", 0);
    i32 y = fixed_floor(handoff_bumper(run, 0).y);
    place(0, lane_middle(0), y);
    place(1, lane_middle(1), y);
    CHECK(!pass_arrives(0));
    CHECK(handoff_holds_ball(run, 0));
}

static void a_door_opens_to_the_right_hands_and_stuns_the_wrong_ones(void) {
    for (u32 choice = 0; choice < 8; choice++) {
        u32 lane = choice & 1;
        DoorKind door = choice & 2 ? DOOR_EMPTY : DOOR_BALL;
        bool holding = choice & 4;
        check_context("lane %u, door %d, holding %d", lane, door, holding);
        start_scene(NULL, holding ? lane : 1 - lane);
        const HandoffWall *wall = add_wall(lane, door, MIDDLE_Y - 30);
        press(lane, BUTTON_UP, 14);
        bool right = holding == (door == DOOR_BALL);
        CHECK_EQUAL(wall->stage, right ? WALL_GONE : WALL_FALLING);
        CHECK_EQUAL(run->players[lane].stun_ticks > 0, !right);
        CHECK_EQUAL(run->score, right ? tuning->wall_points : 0);
    }
}

static void a_stun_takes_the_controls_away_for_a_moment_and_does_not_repeat_at_once(void) {
    start_scene(NULL, 0);
    add_wall(0, DOOR_EMPTY, MIDDLE_Y - 30);
    REQUIRE(press_until(0, BUTTON_UP, EVENT_STUN));
    press(0, BUTTON_LEFT | BUTTON_THROW, (u32)tuning->stun_ticks - 1);
    CHECK_EQUAL(run->players[0].body.x, FIXED(lane_middle(0)));
    CHECK(handoff_holds_ball(run, 0));
    press(0, BUTTON_UP, (u32)tuning->grace_ticks);
    CHECK_EQUAL(run->players[0].steer_y, -1);
    CHECK_EQUAL(run->players[0].stun_ticks, 0);
}

static void beside_its_door_a_wall_pushes_a_player_off_and_ends_the_run(void) {
    start_scene(NULL, 0);
    run->walls_broken = HANDOFF_LESSON_WALLS;
    add_wall(0, DOOR_BALL, MIDDLE_Y);
    place(0, COURT_LEFT + COURT_PLAYER_RADIUS, 180);
    CHECK(press_until(0, BUTTON_UP, EVENT_FALL));
    CHECK(run->players[0].fallen && !run->players[1].fallen);
    CHECK_EQUAL(run->ending, RUN_LOST);
    CHECK_EQUAL(run->score, 0);
    CHECK(state.match.decided);
}

static void a_fall_at_the_first_walls_is_forgiven_and_its_cause_is_kept(void) {
    static const struct {
        DoorKind door;
        u32 holder;
        Mistake mistake;
    } cases[] = {{DOOR_BALL, 0, MISTAKE_MISSED_DOOR},
                 {DOOR_EMPTY, 1, MISTAKE_MISSED_DOOR},
                 {DOOR_BALL, 1, MISTAKE_NO_BALL},
                 {DOOR_EMPTY, 0, MISTAKE_HAD_BALL}};
    for (u32 i = 0; i < COUNT_OF(cases); i++) {
        start_scene(NULL, cases[i].holder);
        const HandoffWall *wall = add_wall(0, cases[i].door, MIDDLE_Y);
        place(0, COURT_LEFT + COURT_PLAYER_RADIUS, 180);
        CHECK(press_until(0, 0, EVENT_SECOND_CHANCE));
        CHECK_EQUAL(run->mistake, cases[i].mistake);
        CHECK(run->ending == RUN_GOES_ON && wall->stage == WALL_WAITING && wall->y < 0);
        CHECK(press_until(0, 0, EVENT_WALL_WARNING));
        CHECK(wall->stage == WALL_ANNOUNCED && run->mistake == MISTAKE_NONE);
    }
}

static void the_chances_run_out_and_with_none_the_first_fall_ends_the_run(void) {
    for (i32 chances = 0; chances < 3; chances++) {
        matches_start(&state, MODE_HANDOFF, NULL, 1, NULL);
        run->tuning.chances = chances;
        matches_run(&state, 90 * TICKS_PER_SECOND, BUTTON_LEFT, BUTTON_RIGHT);
        CHECK(run->ending == RUN_LOST && run->score == 0);
        CHECK_EQUAL(run->chances_used, chances);
    }
}

static void passes_catches_and_walls_are_counted_for_whoever_made_them(void) {
    start_scene(NULL, 0);
    CHECK(pass_arrives(0));
    break_a_wall();
    CHECK(!pass_arrives(BUTTON_UP));
    CHECK(run->tallies[0].passes == 1 && run->tallies[0].drops == 0);
    CHECK(run->tallies[1].passes == 1 && run->tallies[1].drops == 1);
    CHECK(run->tallies[0].catches == 0 && run->tallies[1].catches == 1);
    CHECK_EQUAL(run->tallies[0].walls + run->tallies[1].walls, 1);
}

static void one_clean_catch_for_each_wall_raises_the_multiplier_of_the_shared_score(void) {
    start_scene(NULL, 0);
    i32 expected = 0;
    for (i32 wall = 0; wall < 12; wall++) {
        CHECK(pass_arrives(0) && pass_arrives(0));
        CHECK_EQUAL(run->multiplier, MIN(wall + 2, tuning->max_multiplier));
        expected += tuning->wall_points * run->multiplier;
        break_a_wall();
    }
    GameSummary summary = {0};
    sim_summarise(&state, &summary);
    CHECK(summary.together);
    CHECK_EQUAL(summary.score[0], expected);
}

static void a_fumble_or_a_stun_loses_the_multiplier(void) {
    start_scene(NULL, 0);
    run->multiplier = 5;
    CHECK(!pass_arrives(BUTTON_UP));
    CHECK_EQUAL(run->multiplier, 1);

    start_scene(NULL, 0);
    run->multiplier = 5;
    add_wall(1, DOOR_BALL, MIDDLE_Y - 30);
    CHECK(press_until(1, BUTTON_UP, EVENT_STUN));
    CHECK_EQUAL(run->multiplier, 1);
}

static void each_wave_is_faster_and_the_last_wins_the_run(void) {
    start_scene("bank_every = 4", 0);
    for (u32 pace = 1; pace <= HANDOFF_MAX_PACE; pace++) {
        CHECK_EQUAL(run->pace, pace);
        CHECK_EQUAL(run->shuttered, pace % 4 == 0);
        CHECK(handoff_wall_speed_at(tuning, pace) > handoff_wall_speed_at(tuning, pace - 1));
        for (u32 index = 0; index < HANDOFF_MAX_WALLS; index++) {
            run->walls[index].stage = WALL_GONE;
        }
        CHECK(press_until(0, 0, pace < HANDOFF_MAX_PACE ? EVENT_WAVE : EVENT_RUN_WON));
    }
    CHECK_EQUAL(run->ending, RUN_WON);
    CHECK(state.match.decided);
}

static void the_best_score_is_kept_across_rematches(void) {
    start_scene(NULL, 0);
    const i32 scores[] = {300, 120, 450};
    const i32 bests[] = {300, 300, 450};
    for (u32 index = 0; index < COUNT_OF(scores); index++) {
        run->score = scores[index];
        add_wall(0, DOOR_BALL, MIDDLE_Y - 30)->door_x = COURT_LEFT;
        matches_run_until(&state, PHASE_RESULTS);
        matches_run(&state, MATCH_RESULTS_GUARD_TICKS, 0, 0);
        matches_run(&state, 1, BUTTON_JUMP, BUTTON_JUMP);
        CHECK_EQUAL(run->best_score, bests[index]);
        CHECK_EQUAL(run->score, 0);
        CHECK_EQUAL(run->wave, 1);
    }
}

static void a_mistake_in_a_level_is_reported_with_its_line_and_cause(void) {
    static const struct {
        const char *text;
        u32 line;
        const char *cause;
    } mistakes[] = {
        {"name = A\n\ndoor = 8\n", 3, "\"door\" takes a whole number from 24 to 64"},
        {"; fast\r\npace = quick\r\n", 2, "not \"quick\""},
        {"walls = 0", 1, "from 1 to 16"},
        {"walls = 4\nbumper = 1", 2, "unknown key \"bumper\""},
        {"pace = 2\npace = 3", 2, "already set on line 1"},
        {"pace = 2\n##....##", 2, "key = value"},
    };
    for (u32 index = 0; index < COUNT_OF(mistakes); index++) {
        GameSetupError error = {0};
        CHECK(!matches_start(&state, MODE_HANDOFF, mistakes[index].text, 1, &error));
        CHECK_EQUAL(error.line, mistakes[index].line);
        CHECK_CONTAINS(error.cause, mistakes[index].cause);
    }
}

int main(void) {
    RUN(a_player_runs_in_eight_directions_at_one_speed);
    RUN(nobody_walks_or_dashes_out_of_their_lane);
    RUN(a_dash_outruns_a_run_and_then_must_cool_down);
    RUN(a_throw_goes_toward_the_other_lane_angled_by_the_direction_held);
    RUN(the_ball_crosses_the_divider_and_a_touch_catches_it);
    RUN(a_press_just_before_the_catch_returns_the_ball_at_once);
    RUN(a_missed_pass_comes_back_to_its_thrower);
    RUN(a_ball_that_drops_over_the_pit_comes_back_at_once);
    RUN(the_shutter_stops_a_straight_pass_but_not_a_bank_shot);
    RUN(a_bumper_turns_the_ball_back);
    RUN(a_door_opens_to_the_right_hands_and_stuns_the_wrong_ones);
    RUN(a_stun_takes_the_controls_away_for_a_moment_and_does_not_repeat_at_once);
    RUN(beside_its_door_a_wall_pushes_a_player_off_and_ends_the_run);
    RUN(a_fall_at_the_first_walls_is_forgiven_and_its_cause_is_kept);
    RUN(the_chances_run_out_and_with_none_the_first_fall_ends_the_run);
    RUN(passes_catches_and_walls_are_counted_for_whoever_made_them);
    RUN(one_clean_catch_for_each_wall_raises_the_multiplier_of_the_shared_score);
    RUN(a_fumble_or_a_stun_loses_the_multiplier);
    RUN(each_wave_is_faster_and_the_last_wins_the_run);
    RUN(the_best_score_is_kept_across_rematches);
    RUN(a_mistake_in_a_level_is_reported_with_its_line_and_cause);
    return check_finish();
}
