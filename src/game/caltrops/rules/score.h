// Who wins a round and a match. A duel is played for lives. Three or four play for rounds won, so
// that everyone is in every round.
#ifndef GAME_CALTROPS_RULES_SCORE_H
#define GAME_CALTROPS_RULES_SCORE_H

#include "game/sim/mode.h"

// `fallen` has a bit for each seat that this tick has knocked out.
RoundResult score_hits(GameState *state, u32 fallen);

// The seat's score, and the score that ends the match.
i32 score_of(const GameState *state, u32 seat);
i32 score_to_win(const GameState *state);

void score_summarise(const GameState *state, GameSummary *summary);

#endif
