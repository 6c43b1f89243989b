// The events of Caltrops. Stored in files: add new ones at the end.
#ifndef GAME_CALTROPS_RULES_EVENTS_H
#define GAME_CALTROPS_RULES_EVENTS_H

#include "game/sim/events.h"

enum {
    EVENT_JUMP = EVENT_FIRST_OF_MODE, // at the feet
    EVENT_LAND,                       // at the feet; detail: the speed, in pixels a tick
    EVENT_DROP,                       // through a platform or a rope
    EVENT_ROPE_CATCH,                 // at the feet
    EVENT_ROPE_LAUNCH,                // at the feet
    EVENT_WRAP,                       // where the ninja comes back in
    EVENT_WIND_UP,
    EVENT_THROW,
    EVENT_THROW_READY,
    EVENT_STAR_BOUNCE, // off a wall. For the star events, seat is the thrower
    EVENT_STAR_LAND,
    EVENT_STAR_ARM,
    EVENT_STAR_VANISH,
    EVENT_HIT, // seat: the victim; detail: a HitCause
    EVENT_SUDDEN_DEATH,
    EVENT_GHOST, // where it appears
    EVENT_DODGE,
    EVENT_STAR_CAUGHT, // seat: the catcher
    EVENT_AIR_JUMP,
    EVENT_STAR_FETCHED, // by its owner, with two_stars
    EVENT_BLAST,
    EVENT_SHIELD_BREAK,
    EVENT_PICKUP_COME,
    EVENT_PICKUP_TAKEN,
    EVENT_CRUMBLE, // at one of the blocks that fell

    CALTROPS_EVENT_END,
};
_Static_assert(CALTROPS_EVENT_END <= EVENT_KIND_COUNT, "too many kinds of event");

#endif
