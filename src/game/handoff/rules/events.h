// The events of Handoff. Stored in files: add new ones at the end.
#ifndef GAME_HANDOFF_RULES_EVENTS_H
#define GAME_HANDOFF_RULES_EVENTS_H

#include "game/sim/events.h"

enum {
    EVENT_DASH = 21,
    EVENT_PASS,
    EVENT_CATCH,            // detail: a CatchKind
    EVENT_MULTIPLIER,       // it has risen; detail: to what
    EVENT_BALL_BOUNCE,      // for the ball's events, seat is the thrower
    EVENT_FUMBLE,           // detail: the multiplier that was lost
    EVENT_BALL_RETURN,      // a dropped ball sets off for its thrower
    EVENT_WALL_WARNING,     // seat: the lane; detail: a DoorKind
    EVENT_BALL_DOOR_BREAK,  // at the door; seat: the lane; detail: the multiplier
    EVENT_EMPTY_DOOR_BREAK, // likewise
    EVENT_STUN,             // detail: the multiplier that was lost
    EVENT_WAVE,             // one is cleared; detail: the pace of the next
    EVENT_FALL,
    EVENT_RUN_WON,
    EVENT_SECOND_CHANCE, // in place of a fall

    HANDOFF_EVENT_END,
};
_Static_assert(HANDOFF_EVENT_END <= EVENT_KIND_COUNT, "too many kinds of event");

#endif
