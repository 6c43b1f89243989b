// A practice yard for the tests of Caltrops, and ways to put things in it.
#ifndef TESTS_SUPPORT_DUEL_H
#define TESTS_SUPPORT_DUEL_H

#include "support/matches.h"

// In pixels. A name ending in _X is a place along the feature, and _Y is its surface.
enum {
    YARD_FLOOR_Y = 240,
    YARD_PLATFORM_X = 64,
    YARD_PLATFORM_RIGHT = 96,
    YARD_PLATFORM_Y = 192,
    YARD_OPEN_X = 136, // nothing but air above the floor
    YARD_ROPE_X = 208,
    YARD_ROPE_Y = 192,
    YARD_HOLE_X = 272,
    YARD_BLOCK_LEFT = 320,
    YARD_BLOCK_X = 352,
    YARD_BLOCK_Y = 176,
    YARD_FAR_X = 440, // where the second ninja starts
};

// The first tick of play comes next.
void duel_start(GameState *state);

// At rest with its feet at that height: on the ground if there is any, or else about to fall.
Ninja *duel_place(GameState *state, u32 seat, i32 x, i32 feet);

// In the owner's first slot.
Star *duel_put_star(GameState *state, u32 owner, StarPhase phase, i32 x, i32 y);

// Holds throw for the first seat until the star leaves, and returns the star.
Star *duel_throw(GameState *state, Buttons also_held);

// Stands the seat on a caltrop. The next tick of play knocks it out.
void duel_doom(GameState *state, u32 seat);

Fixed duel_feet(const GameState *state, const Ninja *ninja);
u32 duel_count_stars(const GameState *state);

// How many events of that kind and seat there have been.
u32 duel_count_events(const GameState *state, EventKind kind, u32 seat);

#endif
