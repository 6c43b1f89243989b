// Where the ninjas start: the level's marks 1 to 4, of which it may leave out the last two.
#ifndef GAME_CALTROPS_RULES_STARTS_H
#define GAME_CALTROPS_RULES_STARTS_H

#include "game/sim/state.h"
#include "kit/level.h"

// The tiles must be in place. A faulty mark is refused however many play.
bool starts_load(GameState *state, const Level *level, GameSetupError *error);

#endif
