// Handoff in the list of modes. Its number is stored in files, and never changes.
#ifndef GAME_HANDOFF_MODE_H
#define GAME_HANDOFF_MODE_H

#include "game/handoff/rules/state.h"

#define GAME_MODE_1(MODE) MODE(Handoff, handoff)
#define MODE_HANDOFF MODE_NUMBER_handoff

#endif
