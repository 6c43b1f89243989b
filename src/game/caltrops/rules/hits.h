// Who catches a star and who is hit. Every seat is judged before any outcome is applied, so the
// order of the seats never matters.
#ifndef GAME_CALTROPS_RULES_HITS_H
#define GAME_CALTROPS_RULES_HITS_H

#include "game/sim/mode.h"

// Whether a star that has landed can hurt the seat.
bool hits_fears_caltrop(const GameState *state, u32 seat, const Star *star);

// Once everything has moved.
RoundResult hits_judge(GameState *state);

#endif
