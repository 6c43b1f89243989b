#include "game/caltrops/rules/sides.h"

u32 sides_team(const GameState *state, u32 seat) {
    u32 team = 0;
    for (u32 other = 0; other < state_seats(state); other++) {
        team |= (u32)!sides_are_rivals(state, seat, other) << other;
    }
    return team;
}

u32 sides_start(const GameState *state, u32 seat) {
    u32 turn = state->caltrops.start_turn;
    if (sides_is_duel(state)) {
        return seat;
    }
    if (!sides_has_teams(state)) {
        return (seat + turn) % state_seats(state);
    }
    return (sides_of(state, seat) + (sides_is_second(state, seat) ? 2u : 0u)) ^
           (turn % GAME_MAX_SEATS);
}
