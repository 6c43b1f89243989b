// Where moving things are drawn: between their places at two ticks, and, after a rollback, gliding
// from where they were last seen to where they really are.
#ifndef GAME_VIEW_SMOOTHING_H
#define GAME_VIEW_SMOOTHING_H

#include "game/view/moment.h"

// A mode numbers the things that move. The players come first.
#define MOVER_CAPACITY 72

typedef struct Mover {
    Point place;
    u32 life; // changes when it is put somewhere new; zero while there is no such thing
} Mover;

typedef Mover MoverCall(const GameState *state, u32 index);

typedef struct Smoothing {
    Mover seen[MOVER_CAPACITY]; // in the last frame, before its error was added
    Point errors[MOVER_CAPACITY];
    u32 tick; // of the last frame
    f32 blend;
} Smoothing;

// Between its two places, unless it has wrapped or begun a new life.
Mover smoothing_blend(Moment moment, MoverCall *mover, u32 index);

// Once a frame. A mover is then drawn at its blended place plus its error.
void smoothing_advance(Smoothing *smoothing, const GameFrame *frame, MoverCall *mover, f32 seconds);

#endif
