// The levels of a match that changes level. They are packed into its first state, since a guest or
// a recording may lack their files.
#ifndef GAME_CALTROPS_RULES_PLAYLIST_H
#define GAME_CALTROPS_RULES_PLAYLIST_H

#include "game/sim/state.h"
#include "kit/level.h"

// Packs as many as fit of `chosen` and the setup's other levels, in an order that the seed picks.
// A faulty one is left out. With the rule `rotation` off, it does nothing.
void playlist_load(GameState *state, const Level *chosen, const GameSetup *setup);

// As a round starts: lays out the next level, if one is due.
void playlist_advance(GameState *state);

#endif
