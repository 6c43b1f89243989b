// Handoff as a mode: its level file, the start and the end of a run, and the order of a tick.
#include "game/sim/handoff/parts.h"

#define START_Y 176

typedef enum CourseSetting {
    SETTING_PACE,
    SETTING_WALLS,
    SETTING_DOOR,
    SETTING_QUICK_PACE,
    SETTING_BANK_EVERY,
    SETTING_BUMPERS,
    SETTING_BUMPER_SPEED,
} CourseSetting;

static const LevelFormat level_format = {
    .themes = theme_names,
    .legend = "",
    .settings =
        {
            [SETTING_PACE] = {"pace", 1, HANDOFF_MAX_PACE, 1},
            [SETTING_WALLS] = {"walls", 1, HANDOFF_MAX_WALLS, 8},
            [SETTING_DOOR] = {"door", HANDOFF_MIN_DOOR, HANDOFF_MAX_DOOR, 40},
            [SETTING_QUICK_PACE] = {"quick_pace", 1, HANDOFF_MAX_PACE, 3},
            [SETTING_BANK_EVERY] = {"bank_every", 0, HANDOFF_MAX_PACE, 4},
            [SETTING_BUMPERS] = {"bumpers", 0, HANDOFF_MAX_BUMPERS, 0},
            [SETTING_BUMPER_SPEED] = {"bumper_speed", 0, HANDOFF_MAX_BUMPER_SPEED, 30},
        },
};

static bool load(GameState *state, const Level *level, GameSetupError *error) {
    (void)error; // the ranges of the settings allow no level that cannot be played
    state->handoff.course = (HandoffCourse){
        .first_pace = (u8)level->values[SETTING_PACE],
        .wave_walls = (u8)level->values[SETTING_WALLS],
        .door_width = (u8)level->values[SETTING_DOOR],
        .quick_pace = (u8)level->values[SETTING_QUICK_PACE],
        .bank_every = (u8)level->values[SETTING_BANK_EVERY],
        .bumpers = (u8)level->values[SETTING_BUMPERS],
        .bumper_speed = (u16)level->values[SETTING_BUMPER_SPEED],
    };
    return true;
}

// Returns who has the ball as the wave expects it.
static u32 start_wave(GameState *state, u32 pace) {
    Handoff *handoff = &state->handoff;
    u8 bank_every = handoff->course.bank_every;
    handoff->wave = (u8)MIN(handoff->wave + 1, UINT8_MAX);
    handoff->pace = (u8)pace;
    handoff->shuttered = bank_every > 0 && handoff->wave % bank_every == 0;
    return handoff_plan_wave(handoff, &state->random);
}

static Body circle_at_start(u32 seat, i32 radius, CourtLayer layer) {
    return (Body){
        .x = FIXED(handoff_lane_left(seat) + COURT_LANE_WIDTH / 2),
        .y = FIXED(START_Y),
        .half_width = FIXED(radius),
        .half_height = FIXED(radius),
        .motion = BODY_DYNAMIC,
        .shape = SHAPE_CIRCLE,
        .layer = (u8)layer,
    };
}

static void start_round(GameState *state) {
    Handoff *handoff = &state->handoff;
    HandoffCourse course = handoff->course;
    i32 best_score = MAX(handoff->best_score, handoff->score);
    *handoff = (Handoff){
        .course = course, .best_score = best_score, .multiplier = 1, .catch_counts = true};
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        handoff->players[seat].body =
            circle_at_start(seat, COURT_PLAYER_RADIUS, COURT_LAYER_PLAYER);
        handoff->players[seat].facing_y = -1;
    }
    u32 holder = start_wave(state, course.first_pace);
    handoff->ball.owner = (u8)holder;
    handoff->ball.body = circle_at_start(holder, COURT_BALL_RADIUS, COURT_LAYER_BALL);
    handoff->ball.body.restitution = 100;
}

static bool wave_is_cleared(const Handoff *handoff) {
    for (u32 index = 0; index < HANDOFF_MAX_WALLS; index++) {
        if (handoff->walls[index].stage != WALL_GONE) {
            return false;
        }
    }
    return true;
}

static void finish_wave(GameState *state) {
    Handoff *handoff = &state->handoff;
    Body middle = {.x = FIXED(COURT_MIDDLE), .y = FIXED(FIELD_HEIGHT / 2)};
    if (handoff->pace == HANDOFF_MAX_PACE) {
        handoff->ending = RUN_WON;
        handoff_report(state, EVENT_RUN_WON, SEAT_NOBODY, &middle, 0);
        return;
    }
    start_wave(state, handoff->pace + 1u);
    handoff->rest_ticks = handoff_rest_ticks;
    handoff_report(state, EVENT_WAVE, SEAT_NOBODY, &middle, handoff->pace);
}

static void judge(GameState *state) {
    Handoff *handoff = &state->handoff;
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        HandoffPlayer *player = &handoff->players[seat];
        if (player->body.y > FIXED(COURT_FALL_LINE)) {
            player->fallen = true;
            handoff->ending = RUN_LOST;
            handoff_report(state, EVENT_FALL, seat, &player->body, 0);
        }
    }
    if (handoff->ending == RUN_GOES_ON && wave_is_cleared(handoff)) {
        finish_wave(state);
    }
}

static Verdict update(GameState *state, const Controls controls[GAME_SEATS]) {
    Handoff *handoff = &state->handoff;
    bool walls_move = handoff->ending == RUN_GOES_ON && handoff->rest_ticks == 0;
    Fixed wall_speed = walls_move ? handoff_wall_speed_at(handoff->pace) : 0;
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        handoff_steer_player(state, seat, controls[seat]);
    }
    handoff_update_ball(state, handoff_move_bodies(handoff, wall_speed));
    if (walls_move) {
        handoff_lower_walls(state, wall_speed);
        handoff_touch_doors(state);
        judge(state);
    } else if (handoff->rest_ticks > 0) {
        handoff->rest_ticks--;
    }
    handoff->ticks++;
    bool over = handoff->ending != RUN_GOES_ON;
    return (Verdict){.round_over = over, .match_over = over, .winner = SEAT_NOBODY};
}

static void summarise(const GameState *state, GameSummary *summary) {
    summary->together = true;
    summary->score[0] = state->handoff.score;
}

const Mode handoff_mode = {
    .name = "handoff",
    .level_format = &level_format,
    .plain_level = "name = Plain\n",
    .load = load,
    .start_round = start_round,
    .update = update,
    .summarise = summarise,
};
