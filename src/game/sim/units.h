// From the units of a tuning.h to those of the state.
#ifndef GAME_SIM_UNITS_H
#define GAME_SIM_UNITS_H

#include "api/rules.h"
#include "kit/physics/physics.h"

#define PER_TICK(pixels_a_second) FIXED_RATIO(pixels_a_second, TICKS_PER_SECOND)
#define PER_TICK_SQUARED(acceleration) FIXED_RATIO(acceleration, TICKS_PER_SECOND *TICKS_PER_SECOND)

// The fastest that the physics moves anything, in pixels a second.
#define MOST_SPEED (PHYSICS_MAX_SPEED / FIXED_ONE * TICKS_PER_SECOND)

#endif
