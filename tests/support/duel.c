#include "support/duel.h"

static const char yard[] = "..............................\n"
                           "..............................\n"
                           "..............................\n"
                           "..............................\n"
                           "..............................\n"
                           "..............................\n"
                           "..............................\n"
                           "..............................\n"
                           "..............................\n"
                           "..............................\n"
                           "..............................\n"
                           "....................####......\n"
                           "..----.....~~~~...............\n"
                           "..............................\n"
                           "........1..................2..\n"
                           "################..############\n";

void duel_start(GameState *state) {
    matches_start(state, MODE_CALTROPS, yard, 1, NULL);
    matches_run_until(state, PHASE_PLAY);
}

Ninja *duel_place(GameState *state, u32 seat, i32 x, i32 feet) {
    Ninja *ninja = &state->caltrops.ninjas[seat];
    Tile below = caltrops_tile(&state->caltrops, x / TILE_SIZE, feet / TILE_SIZE);
    *ninja = (Ninja){
        .motion = {.x = FIXED(x), .y = FIXED(feet - state->caltrops.tuning.ninja_half_height)},
        .lives = ninja->lives,
        .grounded = feet % TILE_SIZE == 0 && (below == TILE_SOLID || below == TILE_PLATFORM),
    };
    return ninja;
}

Star *duel_put_star(GameState *state, u32 owner, StarPhase phase, i32 x, i32 y) {
    Star *star = &state->caltrops.stars[owner * CALTROPS_STARS_EACH];
    *star =
        (Star){.motion = {.x = FIXED(x), .y = FIXED(y)}, .phase = (u8)phase, .owner = (u8)owner};
    return star;
}

Star *duel_throw(GameState *state, Buttons also_held) {
    matches_run(state, 1 + (u32)state->caltrops.tuning.wind_up_ticks, BUTTON_THROW | also_held, 0);
    Star *star = state->caltrops.stars;
    while (star->phase != STAR_FLYING || star->thrown_tick != state->tick) {
        star++;
        ASSERT(star < state->caltrops.stars + CALTROPS_STARS_EACH);
    }
    return star;
}

void duel_doom(GameState *state, u32 seat) {
    Motion place = state->caltrops.ninjas[seat].motion;
    duel_put_star(state, seat, STAR_ARMED, place.x / FIXED_ONE, place.y / FIXED_ONE);
}

Fixed duel_feet(const GameState *state, const Ninja *ninja) {
    return ninja->motion.y + FIXED(state->caltrops.tuning.ninja_half_height);
}

u32 duel_count_stars(const GameState *state) {
    u32 count = 0;
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        count += state->caltrops.stars[i].phase != STAR_UNUSED;
    }
    return count;
}

u32 duel_count_events(const GameState *state, EventKind kind, u32 seat) {
    return state->events.serials[event_serial_index(kind, seat)];
}
