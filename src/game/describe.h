// What GameDescribe tells the exe of each mode.
#ifndef GAME_DESCRIBE_H
#define GAME_DESCRIBE_H

#include "api/game.h"

// Fills in the modes' names, seats and golden matches. A mode that lacks a piece fails an assertion
// that names it, so the exe refuses the DLL with that message.
void describe_modes(GameDescription *description);

#endif
