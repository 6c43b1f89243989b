// What a DLL says of itself is outside data. This checks it, and fills in what it leaves out.
#ifndef ENGINE_TIMELINE_DESCRIPTION_H
#define ENGINE_TIMELINE_DESCRIPTION_H

#include "api/game.h"
#include "base/problem.h"

bool description_accept(GameDescription *description, Problem *problem);

// The buttons of a game that declares none.
void description_usual_buttons(GameDescription *description);

// Two, or the nearest number that the mode allows.
u32 description_usual_seats(const GameDescription *description, u32 mode);

#endif
