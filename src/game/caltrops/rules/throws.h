// Each seat's share of the stars: how they come onto the field, and how they leave it.
#ifndef GAME_CALTROPS_RULES_THROWS_H
#define GAME_CALTROPS_RULES_THROWS_H

#include "game/sim/state.h"

// Makes the stars of the throw that the seat's ninja has just finished.
void throws_release(GameState *state, u32 seat);

// With two_stars: the ninja takes back those of its landed stars that it touches.
void throws_fetch(GameState *state, u32 seat);

// With two_stars: how many throws the seat has in hand.
u32 throws_left(const Caltrops *caltrops, u32 seat);

// Before a round, once the ninjas are at their starts.
void throws_clear_field(GameState *state);

#endif
