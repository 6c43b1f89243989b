// Which events the view has played. A rollback shows the same event again, perhaps a few ticks or
// pixels away, and it must not sound twice.
#ifndef GAME_VIEW_HEARD_H
#define GAME_VIEW_HEARD_H

#include "game/sim/events.h"

// Events of one kind and seat are numbered in turn, so no two in a ring share a slot.
typedef struct Heard {
    Event events[EVENT_KIND_COUNT][GAME_MAX_SEATS + 1][EVENT_RING_SIZE];
} Heard;

// Remembers the event. True the first time.
static inline bool heard_first(Heard *heard, const Event *event) {
    Event *slot = &heard->events[event->kind][event->seat][event->serial % EVENT_RING_SIZE];
    bool known = event_is_same(slot, event);
    *slot = *event;
    return !known && event->kind != EVENT_NONE;
}

#endif
