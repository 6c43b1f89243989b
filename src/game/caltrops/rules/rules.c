// A round of Caltrops. All the ninjas move before anything is judged, and each has its own share of
// the stars, so that the order of the seats never matters.
#include "base/random.h"
#include "game/caltrops/rules/bodies.h"
#include "game/caltrops/rules/ghost.h"
#include "game/caltrops/rules/layout.h"
#include "game/caltrops/rules/ninja.h"
#include "game/caltrops/rules/released.h"
#include "game/caltrops/rules/score.h"
#include "game/caltrops/rules/sides.h"
#include "game/caltrops/rules/star.h"

#include <string.h>

#define ROPE_STIFFNESS FIXED_RATIO(45, 100)
#define ROPE_DAMPING FIXED_RATIO(80, 100)

typedef struct Hit {
    HitCause cause;
    Fixed from_x;
    u8 owner; // of the star
} Hit;

static void report(GameState *state, EventKind kind, u32 seat, Motion place, u32 detail) {
    state_add_event(
        state,
        (NewEvent){.kind = kind, .seat = seat, .x = place.x, .y = place.y, .detail = detail});
}

static void start_ninja(GameState *state, u32 seat) {
    Caltrops *caltrops = &state->caltrops;
    Ninja *ninja = &caltrops->ninjas[seat];
    Ninja before = state->match.round == 1 ? (Ninja){.lives = (u8)caltrops->match_lives} : *ninja;
    i32 column = caltrops->start_columns[sides_start(state, seat)];
    i32 row = caltrops->start_rows[sides_start(state, seat)];
    Tile below = caltrops_tile(caltrops, column, row + 1);
    *ninja = (Ninja){
        .motion = {.x = FIXED(column * TILE_SIZE + TILE_SIZE / 2),
                   .y = FIXED(MAX((row + 1) * TILE_SIZE - caltrops->tuning.ninja_half_height, 0))},
        .lives = before.lives,
        .facing_left = column >= FIELD_COLUMNS / 2,
        .grounded = below == TILE_SOLID || below == TILE_PLATFORM,
        .wins = before.wins,
        .hits = before.hits,
    };
}

static void start_round(GameState *state) {
    Caltrops *caltrops = &state->caltrops;
    if (!sides_is_duel(state)) {
        caltrops->start_turn = state->match.round == 1
                                   ? random_below(&state->random, SIDES_START_TURNS)
                                   : (caltrops->start_turn + 1) % SIDES_START_TURNS;
    }
    for (u32 seat = 0; seat < state_seats(state); seat++) {
        start_ninja(state, seat);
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

static bool is_due_to_haunt(const GameState *state, const Ninja *ninja) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    return ninja->knockout > tuning->ghost_delay_ticks && !ninja->ghost && tuning->ghosts &&
           state->match.phase == PHASE_PLAY;
}

static void update_ninja(GameState *state, u32 seat, ButtonState input) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    Ninja *ninja = &state->caltrops.ninjas[seat];
    u32 speed = (u32)(ABS(ninja->motion.speed_y) / FIXED_ONE);
    if (ninja->ghost && state->match.phase != PHASE_PLAY) {
        input = (ButtonState){0}; // there is nobody left to haunt
    }
    EventMask events = ninja->ghost ? ghost_step(ninja, tuning, input)
                                    : ninja_step(ninja, &state->caltrops, input);
    if (is_due_to_haunt(state, ninja)) {
        ghost_rise(ninja, tuning);
        events |= EVENT_BIT(EVENT_GHOST);
    }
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

static void update_stars(GameState *state, u32 seats) {
    for (u32 i = 0; i < seats * CALTROPS_STARS_EACH; i++) {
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
    for (u32 seat = 0; seat < GAME_MAX_SEATS; seat++) {
        if (!caltrops->ninjas[seat].rope_hold) {
            continue;
        }
        Body ninja = ninja_body(&caltrops->ninjas[seat], tuning);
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
        report(state, EVENT_SUDDEN_DEATH, state_nobody(state), centre, 0);
    }
    caltrops->blades =
        MIN(caltrops->blades + PER_TICK(caltrops->tuning.blade_speed), FIXED(FIELD_WIDTH / 2));
}

// Of several things that touch a ninja at once, the blades count first, and then a star in the air.
// The search begins with its own stars, so that it is the same from every seat.
static Hit find_hit(const GameState *state, u32 seat, u32 seats) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    const Caltrops *caltrops = &state->caltrops;
    Body body = ninja_body(&caltrops->ninjas[seat], tuning);
    Body blades = blades_body(caltrops, body.x > FIXED(FIELD_WIDTH / 2));
    if (caltrops->blades && caltrops_touch(caltrops, &body, &blades)) {
        return (Hit){HIT_BLADES, body.x == FIXED(FIELD_WIDTH / 2) ? body.x : blades.x, (u8)seat};
    }
    Hit hit = {0};
    for (u32 turn = 0; turn < seats; turn++) {
        const Star *first = &caltrops->stars[(seat + turn) % seats * CALTROPS_STARS_EACH];
        for (const Star *star = first; star < first + CALTROPS_STARS_EACH; star++) {
            if (star->phase == STAR_UNUSED || ABS(star->motion.x - body.x) > FIXED(2 * TILE_SIZE)) {
                continue;
            }
            Body point = star_body(star, tuning);
            if (!caltrops_touch(caltrops, &body, &point)) {
                continue;
            }
            if (star->phase != STAR_FLYING) {
                hit = (Hit){HIT_CALTROP, point.x, star->owner};
            } else if (sides_are_rivals(state, seat, star->owner)) {
                return (Hit){HIT_STAR, point.x, star->owner};
            }
        }
    }
    return hit;
}

static void knock_out(GameState *state, u32 seat, Hit hit) {
    Ninja *ninjas = state->caltrops.ninjas;
    ninja_knock_out(&ninjas[seat], hit.cause, hit.from_x, &state->caltrops.tuning);
    report(state, EVENT_HIT, seat, ninjas[seat].motion, hit.cause);
    if (!sides_is_duel(state)) {
        Ninja *thrower = &ninjas[hit.owner];
        ninjas[seat].hit_by = hit.owner;
        thrower->hits =
            (u8)MIN(thrower->hits + sides_are_rivals(state, seat, hit.owner), UINT8_MAX);
    }
}

// Only the hit that ends a round stops the world: an earlier one would break the others' jumps.
static RoundResult judge(GameState *state, u32 seats) {
    Caltrops *caltrops = &state->caltrops;
    u32 fallen = 0;
    bool anyone_stands =
        false; // false with no hit only in a forged state, whose round must end too
    for (u32 seat = 0; seat < seats; seat++) {
        Hit hit = caltrops->ninjas[seat].knockout ? (Hit){0} : find_hit(state, seat, seats);
        if (hit.cause) {
            knock_out(state, seat, hit);
            fallen |= 1u << seat;
        }
        anyone_stands = anyone_stands || !caltrops->ninjas[seat].knockout;
    }
    RoundResult result = fallen || !anyone_stands ? score_hits(state, fallen) : (RoundResult){0};
    caltrops->hit_stop = result.round_over ? (u8)caltrops->tuning.hit_stop_ticks : 0;
    return result;
}

static RoundResult update(GameState *state, const ButtonState input[GAME_MAX_SEATS]) {
    Caltrops *caltrops = &state->caltrops;
    if (caltrops->hit_stop) {
        caltrops->hit_stop--;
        return (RoundResult){0};
    }
    u32 seats = state_seats(state);
    update_stars(state, seats);
    for (u32 seat = 0; seat < seats; seat++) {
        update_ninja(state, seat, input[seat]);
    }
    for (u32 i = 0; i < CALTROPS_MAX_ROPES && caltrops->ropes[i].length; i++) {
        update_rope(&caltrops->ropes[i], caltrops);
    }
    if (state->match.phase != PHASE_PLAY) {
        return (RoundResult){0};
    }
    update_blades(state);
    return judge(state, seats);
}

const ModeRules caltrops_rules = {
    .least_seats = 2,
    .most_seats = GAME_MAX_SEATS,
    .released_tuning = {[1] = &caltrops_version_1},
    .level_format = &caltrops_level_format,
    .plain_level = caltrops_plain_level,
    .load = caltrops_load,
    .start_round = start_round,
    .update = update,
    .summarise = score_summarise,
};
