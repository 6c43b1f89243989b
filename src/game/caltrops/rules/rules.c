// A round of Caltrops. Both ninjas move before anything is judged, and each has its own share of
// the stars, so that the order of the seats never matters.
#include "game/caltrops/rules/bodies.h"
#include "game/caltrops/rules/layout.h"
#include "game/caltrops/rules/ninja.h"
#include "game/caltrops/rules/released.h"
#include "game/caltrops/rules/star.h"

#include <string.h>

#define ROPE_STIFFNESS FIXED_RATIO(45, 100)
#define ROPE_DAMPING FIXED_RATIO(80, 100)

typedef struct Hit {
    HitCause cause;
    Fixed from_x;
} Hit;

static void report(GameState *state, EventKind kind, u32 seat, Motion place, u32 detail) {
    state_add_event(
        state,
        (NewEvent){.kind = kind, .seat = seat, .x = place.x, .y = place.y, .detail = detail});
}

static void start_round(GameState *state) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    Caltrops *caltrops = &state->caltrops;
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        Ninja *ninja = &caltrops->ninjas[seat];
        i32 column = caltrops->start_columns[seat];
        i32 row = caltrops->start_rows[seat];
        Tile below = caltrops_tile(caltrops, column, row + 1);
        *ninja = (Ninja){
            .motion = {.x = FIXED(column * TILE_SIZE + TILE_SIZE / 2),
                       .y = FIXED(MAX((row + 1) * TILE_SIZE - tuning->ninja_half_height, 0))},
            .lives = state->match.round == 1 ? (u8)caltrops->match_lives : ninja->lives,
            .facing_left = column >= FIELD_COLUMNS / 2,
            .grounded = below == TILE_SOLID || below == TILE_PLATFORM,
        };
    }
    for (u32 i = 0; i < CALTROPS_MAX_ROPES; i++) {
        caltrops->ropes[i].sag = 0;
        caltrops->ropes[i].sag_speed = 0;
    }
    memset(caltrops->stars, 0, sizeof(caltrops->stars));
    caltrops->blades = 0;
    caltrops->round_ticks = 0;
    caltrops->hit_stop = 0;
}

// A free slot among the seat's own, or else that of its oldest star.
static Star *take_star_slot(GameState *state, u32 seat) {
    Star *own = &state->caltrops.stars[seat * CALTROPS_STARS_EACH];
    Star *oldest = own;
    for (Star *star = own; star < own + CALTROPS_STARS_EACH; star++) {
        if (star->phase == STAR_UNUSED) {
            return star;
        }
        if (state->tick - star->thrown_tick > state->tick - oldest->thrown_tick) {
            oldest = star;
        }
    }
    report(state, EVENT_STAR_VANISH, seat, oldest->motion, 0);
    return oldest;
}

static void update_ninja(GameState *state, u32 seat, ButtonState input) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    Ninja *ninja = &state->caltrops.ninjas[seat];
    u32 speed = (u32)(ABS(ninja->motion.speed_y) / FIXED_ONE);
    EventMask events = ninja_step(ninja, &state->caltrops, input);
    if (events & EVENT_BIT(EVENT_THROW)) {
        Star *star = take_star_slot(state, seat);
        *star = star_thrown_by(ninja, seat, tuning);
        star->thrown_tick = state->tick;
    }
    for (EventKind kind = EVENT_JUMP; events >> kind; kind++) {
        if (events & EVENT_BIT(kind)) {
            Motion place = ninja->motion;
            place.y += kind <= EVENT_ROPE_LAUNCH ? FIXED(tuning->ninja_half_height) : 0;
            report(state, kind, seat, place, kind == EVENT_LAND ? speed : 0);
        }
    }
}

static void update_stars(GameState *state) {
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        Star *star = &state->caltrops.stars[i];
        EventKind event = star->phase ? star_step(star, &state->caltrops) : EVENT_NONE;
        if (event) {
            report(state, event, star->owner, star->motion, 0);
        }
    }
}

// A rope follows the feet that are in it, and otherwise swings back to rest. No rule reads its sag.
static void update_rope(Rope *rope, const Caltrops *caltrops) {
    const CaltropsTuning *tuning = &caltrops->tuning;
    const Fixed limit = FIXED(TILE_SIZE);
    Fixed speed = rope->sag_speed - fixed_multiply(rope->sag, ROPE_STIFFNESS);
    rope->sag_speed = CLAMP(fixed_multiply(speed, ROPE_DAMPING), -limit, limit);
    rope->sag = CLAMP(rope->sag + rope->sag_speed, -limit, limit);
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        if (!caltrops->ninjas[seat].rope_hold) {
            continue;
        }
        Body ninja = ninja_body(&caltrops->ninjas[seat], seat, tuning);
        Body line = rope_body(rope);
        if (caltrops_touch(caltrops, &ninja, &line)) {
            rope->sag = CLAMP(caltrops_depth(ninja.y + ninja.half_height, line.y), 0, limit);
            rope->sag_speed = 0;
            rope->sag_x = ninja.x;
        }
    }
}

static void update_blades(GameState *state) {
    Caltrops *caltrops = &state->caltrops;
    caltrops->round_ticks = count_up(caltrops->round_ticks);
    if (caltrops->round_ticks < caltrops->sudden_death_tick) {
        return;
    }
    if (!caltrops->blades) {
        Motion centre = {.x = FIXED(FIELD_WIDTH / 2), .y = FIXED(FIELD_HEIGHT / 2)};
        report(state, EVENT_SUDDEN_DEATH, SEAT_NOBODY, centre, 0);
    }
    caltrops->blades =
        MIN(caltrops->blades + PER_TICK(caltrops->tuning.blade_speed), FIXED(FIELD_WIDTH / 2));
}

// Of several things that touch a ninja at once, the blades count first, and then a star in the air.
// The search begins with its own stars, so that it is the same from either seat.
static Hit find_hit(const GameState *state, u32 seat) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    const Caltrops *caltrops = &state->caltrops;
    const Ninja *ninja = &caltrops->ninjas[seat];
    Body body = ninja_body(ninja, seat, tuning);
    Body blades = blades_body(caltrops, body.x > FIXED(FIELD_WIDTH / 2));
    if (caltrops->blades && caltrops_touch(caltrops, &body, &blades)) {
        return (Hit){HIT_BLADES, body.x == FIXED(FIELD_WIDTH / 2) ? body.x : blades.x};
    }
    Hit hit = {HIT_NONE, 0};
    u32 first = seat * CALTROPS_STARS_EACH;
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        const Star *star = &caltrops->stars[(first + i) % CALTROPS_MAX_STARS];
        if (star->phase == STAR_UNUSED || ABS(star->motion.x - body.x) > FIXED(2 * TILE_SIZE)) {
            continue;
        }
        Body point = star_body(star, tuning);
        if (hit.cause != HIT_STAR && caltrops_touch(caltrops, &body, &point)) {
            hit = (Hit){star->phase == STAR_FLYING ? HIT_STAR : HIT_CALTROP, point.x};
        }
    }
    return hit;
}

// A double hit costs each ninja a life. If that leaves both with none, the match is a draw.
static RoundResult judge(GameState *state) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    Caltrops *caltrops = &state->caltrops;
    Hit hits[GAME_SEATS] = {find_hit(state, 0), find_hit(state, 1)};
    if (!hits[0].cause && !hits[1].cause) {
        return (RoundResult){0};
    }
    caltrops->hit_stop = (u8)tuning->hit_stop_ticks;
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        Ninja *ninja = &caltrops->ninjas[seat];
        if (hits[seat].cause) {
            ninja_knock_out(ninja, hits[seat].cause, hits[seat].from_x, tuning);
            report(state, EVENT_HIT, seat, ninja->motion, hits[seat].cause);
        }
    }
    bool match_over = !caltrops->ninjas[0].lives || !caltrops->ninjas[1].lives;
    bool stands[GAME_SEATS];
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        stands[seat] = match_over ? caltrops->ninjas[seat].lives > 0 : !hits[seat].cause;
    }
    u8 winner = stands[0] == stands[1] ? SEAT_NOBODY : stands[1];
    return (RoundResult){.round_over = true, .match_over = match_over, .winner = winner};
}

static RoundResult update(GameState *state, const ButtonState input[GAME_SEATS]) {
    Caltrops *caltrops = &state->caltrops;
    if (caltrops->hit_stop) {
        caltrops->hit_stop--;
        return (RoundResult){0};
    }
    update_stars(state);
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        update_ninja(state, seat, input[seat]);
    }
    for (u32 i = 0; i < CALTROPS_MAX_ROPES && caltrops->ropes[i].length; i++) {
        update_rope(&caltrops->ropes[i], caltrops);
    }
    if (state->match.phase != PHASE_PLAY) {
        return (RoundResult){0};
    }
    update_blades(state);
    return judge(state);
}

// A seat scores the lives that the other has lost.
static void summarise(const GameState *state, GameSummary *summary) {
    const Caltrops *caltrops = &state->caltrops;
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        summary->score[seat] = MAX(caltrops->match_lives - caltrops->ninjas[1 - seat].lives, 0);
    }
}

const ModeRules caltrops_rules = {
    .least_seats = 2,
    .most_seats = 2,
    .released_tuning = {[1] = &caltrops_version_1},
    .level_format = &caltrops_level_format,
    .plain_level = caltrops_plain_level,
    .load = caltrops_load,
    .start_round = start_round,
    .update = update,
    .summarise = summarise,
};
