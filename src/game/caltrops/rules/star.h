// A star's life: thrown, landed, armed. It changes nothing but the star, so a bot can look ahead.
#ifndef GAME_CALTROPS_RULES_STAR_H
#define GAME_CALTROPS_RULES_STAR_H

#include "game/caltrops/rules/state.h"

Star star_thrown_by(const Ninja *ninja, u32 seat, const CaltropsTuning *tuning);

// One tick. Returns what became of the star, or EVENT_NONE.
EventKind star_step(Star *star, const Caltrops *caltrops);

#endif
