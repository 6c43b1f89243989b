// Whoever is out of a round that goes on drifts along the top of the field, and now and then drops
// a star. It changes nothing but the ninja, so a bot can look ahead.
#ifndef GAME_CALTROPS_RULES_GHOST_H
#define GAME_CALTROPS_RULES_GHOST_H

#include "game/sim/mode.h"

// Turns a knocked-out ninja into a ghost, straight above where it lies.
void ghost_rise(Ninja *ninja, const CaltropsTuning *tuning);

// In place of ninja_step.
EventMask ghost_step(Ninja *ninja, const CaltropsTuning *tuning, ButtonState input);

#endif
