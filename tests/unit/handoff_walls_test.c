// Seeded properties of Handoff's walls and ball, over random levels.
#include "base/random.h"
#include "base/text.h"
#include "support/check.h"
#include "support/runs.h"

#include <string.h>

#define LOWEST_STAND FIXED(COURT_LEDGE - COURT_PLAYER_RADIUS)
#define BANK_STAND_OUT 56 // pixels from the middle, for a bank shot along the ledge
#define LONGEST_RUN_TICKS (30 * 60 * TICKS_PER_SECOND)

static void start_random_level(GameState *state, u32 seed, i32 lowest_pace) {
    u32 random = seed;
    i32 pace = random_between(&random, lowest_pace, HANDOFF_MAX_PACE);
    i32 walls = random_between(&random, 1, HANDOFF_MAX_WALLS);
    i32 door = seed % 2 ? HANDOFF_MIN_DOOR : random_between(&random, 24, HANDOFF_MAX_DOOR);
    i32 speed = random_between(&random, 0, HANDOFF_MAX_BUMPER_SPEED);
    char level[200];
    TEXT_FORMAT(level,
                "pace = %d\nwalls = %d\ndoor = %d\nquick_pace = 1\nbank_every = %u\n"
                "bumpers = %u\nbumper_speed = %d\n",
                pace, walls, door, seed % 3, seed / 3 % 4, speed);
    check_context("seed %u", seed);
    matches_start(state, MODE_HANDOFF, level, seed, NULL);
    matches_run_until(state, PHASE_PLAY);
}

static const HandoffWall *lowest_known_wall(const Handoff *run) {
    for (u32 index = 0; index < HANDOFF_MAX_WALLS; index++) {
        if (run->walls[index].stage >= WALL_ANNOUNCED) {
            return &run->walls[index];
        }
    }
    return NULL;
}

static Buttons walk_to(const Body *body, i32 x) {
    Fixed offset = FIXED(x) - body->x - 2 * body->velocity_x;
    return offset > FIXED(2) ? BUTTON_RIGHT : offset < -FIXED(2) ? BUTTON_LEFT : 0;
}

// The way of playing that leaves the least time: stay at the ledge, never dash, and give a wall no
// thought until the one before it has broken, at the last moment.
static Buttons play_at_the_ledge(const GameState *state, u32 seat) {
    const Handoff *run = &state->handoff;
    const HandoffPlayer *player = &run->players[seat];
    const HandoffWall *wall = lowest_known_wall(run);
    if (!wall) {
        return BUTTON_DOWN;
    }
    i32 toward = handoff_toward_partner(seat);
    bool to_pass = handoff_wall_holder(wall) != seat && handoff_holds_ball(run, seat);
    bool to_catch = handoff_wall_holder(wall) == seat && !handoff_holds_ball(run, seat);
    if (player->wind_up_ticks > 0) {
        return run->shuttered ? BUTTON_DOWN : 0;
    }
    Buttons walk = wall->lane == seat ? walk_to(&player->body, wall->door_x) : 0;
    if (run->shuttered && (to_pass || to_catch)) {
        walk = walk_to(&player->body, COURT_MIDDLE - toward * BANK_STAND_OUT);
    }
    if (player->body.y < LOWEST_STAND) {
        return walk | BUTTON_DOWN;
    }
    bool ready = run->players[1 - seat].body.y >= LOWEST_STAND && !(run->shuttered && walk);
    return to_pass && ready ? BUTTON_THROW & ~state->held[seat] : walk;
}

// Puts both players at an end of their lanes, or anywhere along the ledge.
static void scatter(Handoff *run, u32 *random) {
    const i32 width = COURT_LANE_WIDTH - 2 * COURT_PLAYER_RADIUS;
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        i32 offset = random_between(random, -width / 2, width + width / 2);
        run->players[seat].body.x =
            FIXED(handoff_lane_left(seat) + COURT_PLAYER_RADIUS + CLAMP(offset, 0, width));
    }
}

static void every_wall_can_be_beaten_however_late_and_wherever_the_last_one_broke(void) {
    for (u32 seed = 0; seed < 60; seed++) {
        GameState state;
        u32 random = seed;
        start_random_level(&state, seed, seed < 4 ? 1 : HANDOFF_MAX_PACE - 2);
        while (state.match.phase == PHASE_PLAY) {
            u32 broken = state.handoff.walls_broken;
            matches_run(&state, 1, play_at_the_ledge(&state, 0), play_at_the_ledge(&state, 1));
            REQUIRE(state.handoff.ticks < LONGEST_RUN_TICKS);
            if (state.handoff.walls_broken != broken) {
                scatter(&state.handoff, &random);
            }
        }
        CHECK_EQUAL(state.handoff.ending, RUN_WON);
    }
}

// So a wall that breaks higher up leaves more time than one that breaks at the ledge.
static void a_player_walks_down_faster_than_any_wall_falls(void) {
    GameState state;
    matches_start(&state, MODE_HANDOFF, NULL, 1, NULL);
    CHECK(handoff_wall_speed_at(&state.handoff.tuning, HANDOFF_MAX_PACE) <
          FIXED_RATIO(state.handoff.tuning.run_speed, TICKS_PER_SECOND));
}

static void every_wall_is_announced_in_time_and_has_its_door_inside_its_lane(void) {
    for (u32 seed = 0; seed < 12; seed++) {
        GameState state;
        static BotPair pair;
        const Handoff *run = &state.handoff;
        u32 announced_for[HANDOFF_MAX_WALLS] = {0};
        start_random_level(&state, seed, 1);
        matches_seat_bots(&pair, STRENGTH_HARD, STRENGTH_HARD, seed);
        while (state.match.phase == PHASE_PLAY && run->ticks < 1500) {
            runs_tick(&pair, &state, NULL);
            for (u32 index = 0; index < HANDOFF_MAX_WALLS; index++) {
                const HandoffWall *wall = &run->walls[index];
                announced_for[index] *= wall->stage != WALL_GONE;
                announced_for[index] += wall->stage == WALL_ANNOUNCED;
                if (wall->stage == WALL_FALLING) {
                    i32 inset = wall->door_x - handoff_lane_left(wall->lane);
                    REQUIRE(announced_for[index] >= (u32)run->tuning.warning_ticks - 1);
                    REQUIRE(MIN(inset, COURT_LANE_WIDTH - inset) >= run->course.door_width / 2);
                }
            }
        }
        CHECK(run->walls_broken > 0);
    }
}

static void play_to_wave(GameState *state, u32 seed, Strength strength, u32 wave) {
    static BotPair pair;
    runs_start_shipped(state, 0, seed);
    matches_seat_bots(&pair, strength, strength, strength);
    while (state->match.phase == PHASE_PLAY && state->handoff.wave < wave) {
        runs_tick(&pair, state, NULL);
    }
    CHECK_EQUAL(state->handoff.wave, wave);
}

static void the_walls_come_from_the_seed_however_they_are_played(void) {
    GameState hard;
    GameState easy;
    play_to_wave(&hard, 7, STRENGTH_HARD, 3);
    play_to_wave(&easy, 7, STRENGTH_EASY, 3);
    CHECK(hard.tick != easy.tick);
    CHECK(memcmp(hard.handoff.walls, easy.handoff.walls, sizeof(hard.handoff.walls)) == 0);
    play_to_wave(&easy, 8, STRENGTH_EASY, 3);
    CHECK(memcmp(hard.handoff.walls, easy.handoff.walls, sizeof(hard.handoff.walls)) != 0);
}

// The least time, over many waves, in which the ball must go across and come back.
static i32 quickest_return_ticks(const char *level) {
    i32 quickest = INT32_MAX;
    for (u32 seed = 0; seed < 40; seed++) {
        GameState state;
        matches_start(&state, MODE_HANDOFF, level, seed, NULL);
        const HandoffWall *walls = state.handoff.walls;
        for (u32 index = 2; index < state.handoff.course.wave_walls; index++) {
            u32 holder = handoff_wall_holder(&walls[index - 1]);
            if (handoff_wall_holder(&walls[index - 2]) != holder &&
                handoff_wall_holder(&walls[index]) != holder) {
                Fixed gap = walls[index - 2].y - walls[index].y;
                quickest = MIN(quickest, gap / handoff_wall_speed_at(&state.handoff.tuning,
                                                                     state.handoff.pace));
            }
        }
    }
    return quickest;
}

static void later_patterns_force_quicker_returns(void) {
    i32 early = quickest_return_ticks("pace = 2\nquick_pace = 3");
    CHECK(early < INT32_MAX);
    CHECK(quickest_return_ticks("pace = 2\nquick_pace = 2") < early * 3 / 4);
    CHECK(quickest_return_ticks("pace = 10\nquick_pace = 3") < early / 2);
}

static void under_any_buttons_the_ball_is_soon_in_a_hand_and_everyone_stays_in_court(void) {
    u32 returns = 0;
    for (u32 seed = 0; seed < 150; seed++) {
        GameState state;
        const Handoff *run = &state.handoff;
        Buttons buttons[GAME_SEATS] = {0};
        u32 random = seed;
        start_random_level(&state, seed, 1);
        const i32 longest_away =
            run->tuning.flight_ticks + run->tuning.loose_ticks + TICKS_PER_SECOND;
        for (i32 away = 0; state.match.phase == PHASE_PLAY;) {
            matches_mash(buttons, &random);
            sim_update(&state, buttons);
            returns += runs_count_events(&state, EVENT_BALL_RETURN);
            away = run->ball.phase == BALL_HELD ? 0 : away + 1;
            REQUIRE(away <= longest_away && run->ticks < LONGEST_RUN_TICKS);
            const Body *ball = &run->ball.body;
            REQUIRE(ball->x > FIXED(COURT_LEFT) && ball->x < FIXED(COURT_RIGHT));
            REQUIRE(ball->y > 0 && ball->y < FIXED(FIELD_HEIGHT));
            for (u32 seat = 0; seat < GAME_SEATS; seat++) {
                Fixed inset = run->players[seat].body.x - FIXED(handoff_lane_left(seat));
                REQUIRE(MIN(inset, FIXED(COURT_LANE_WIDTH) - inset) >= FIXED(COURT_PLAYER_RADIUS));
            }
            const HandoffWall *wall = lowest_known_wall(run);
            REQUIRE(!wall || run->players[wall->lane].body.y > wall->y + FIXED(10));
        }
    }
    CHECK(returns > 100);
}

int main(void) {
    RUN(every_wall_can_be_beaten_however_late_and_wherever_the_last_one_broke);
    RUN(a_player_walks_down_faster_than_any_wall_falls);
    RUN(every_wall_is_announced_in_time_and_has_its_door_inside_its_lane);
    RUN(the_walls_come_from_the_seed_however_they_are_played);
    RUN(later_patterns_force_quicker_returns);
    RUN(under_any_buttons_the_ball_is_soon_in_a_hand_and_everyone_stays_in_court);
    return check_finish();
}
