// How far each tile is from a goal, going round walls. It allows for the height of a jump but not
// for its width, so it is a guide and no promise.
#ifndef GAME_CALTROPS_BOT_ROUTE_H
#define GAME_CALTROPS_BOT_ROUTE_H

#include "game/caltrops/bot/forecast.h"

typedef struct Route {
    u8 steps[FIELD_TILES]; // UINT8_MAX where there is no way
} Route;

void route_find(Route *route, const Caltrops *field, Spot goal);

// In pixels.
i32 route_length(const Route *route, Spot from);

#endif
