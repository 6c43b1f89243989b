// The variants that add something to a round: shields, the wind and pickups.
#ifndef GAME_CALTROPS_RULES_EXTRAS_H
#define GAME_CALTROPS_RULES_EXTRAS_H

#include "game/sim/state.h"

// Once the ninjas are at their starts.
void extras_start_round(GameState *state);

// One tick of play, after the ninjas have moved.
void extras_update(GameState *state);

#endif
