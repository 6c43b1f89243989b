// States that no match would reach, though every field is within its range: what a peer or a file
// may hand the game.
#ifndef TESTS_SUPPORT_STATES_H
#define TESTS_SUPPORT_STATES_H

#include "base/problem.h"
#include "support/matches.h"

const FieldTable *states_fields(void);
const RuleTable *states_rules(void);

// Gives `percent` of the values new ones, with a liking for the ends of their ranges.
void states_scramble(GameState *state, u32 percent, u32 *random);

// Starts the mode's plain level with `percent` of its rules set likewise and any number of seats
// that it takes, and runs the countdown.
void states_start_with_odd_rules(GameState *state, u32 mode, u32 percent, u32 seed);

// Plays on through the DLL's exports, with a bot in one seat and button mashers in the rest.
// False, with the field named, if a tick takes a value out of its range.
bool states_play_on(GameState *state, u32 ticks, u32 seed, Problem *problem);

#endif
