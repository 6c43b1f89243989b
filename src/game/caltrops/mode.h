// Caltrops in the list of modes. Its number is stored in files, and never changes.
#ifndef GAME_CALTROPS_MODE_H
#define GAME_CALTROPS_MODE_H

#include "game/caltrops/rules/state.h"

#define GAME_MODE_0(MODE) MODE(Caltrops, caltrops)
#define MODE_CALTROPS MODE_NUMBER_caltrops

#endif
