// An instant between two ticks, which is what a frame shows.
#ifndef GAME_VIEW_MOMENT_H
#define GAME_VIEW_MOMENT_H

#include "api/view.h"
#include "game/sim/state.h"
#include "game/view/curves.h"

#define LONG_AGO_TICKS 10000.0f

typedef struct Moment {
    const GameState *previous;
    const GameState *state;
    f32 blend;
} Moment;

// The newest such event in the state's ring, or NULL.
const Event *moment_latest(Moment moment, EventKind kind, u32 seat);

// How many such events there have been, rematches included. It starts again after 255.
static inline u32 moment_count(const GameState *state, EventKind kind, u32 seat) {
    return state->events.serials[event_serial_index(kind, seat)];
}

// Ticks since that event, or LONG_AGO_TICKS. An animation timed by this needs no memory, so it is
// right after a rollback, a seek and in slow motion.
f32 moment_since(Moment moment, EventKind kind, u32 seat);

#endif
