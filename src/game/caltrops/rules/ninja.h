// How a ninja moves. It changes nothing but the ninja, so a bot can try a move out on a copy.
#ifndef GAME_CALTROPS_RULES_NINJA_H
#define GAME_CALTROPS_RULES_NINJA_H

#include "game/sim/mode.h"

// One tick. Returns the events that it caused; on EVENT_THROW, the caller makes the star.
EventMask ninja_step(Ninja *ninja, const Caltrops *caltrops, ButtonState input);

// Flings the ninja away from `from_x`; from then on ninja_step only lets it tumble.
void ninja_knock_out(Ninja *ninja, HitCause cause, Fixed from_x, const CaltropsTuning *tuning);

#endif
