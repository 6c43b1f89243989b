// The parts of a level that move or change: crumbling blocks, belts, updrafts, platforms that take
// turns, and platforms on tracks. They keep `tiles` up to date, so the physics sees a plain grid.
// On a level with none, every function here returns at once and the record stays zero.
#ifndef GAME_CALTROPS_RULES_PARTS_H
#define GAME_CALTROPS_RULES_PARTS_H

#include "game/caltrops/rules/state.h"

enum {
    PARTS_STAGE_TICKS = 4,   // a cracked block goes through one stage in this time
    PARTS_TURN_TICKS = 180,  // from one set of platforms appearing to the other
    PARTS_SHARED_TICKS = 48, // both sets are there for this long, while the older one flickers
    PARTS_BELT_SPEED = 75,   // pixels a second
};

// Puts every part back as the level has it.
void parts_reset(Caltrops *caltrops);

// One tick, before anything else moves. Returns the index of a block that fell, or -1.
i32 parts_step(Caltrops *caltrops);

// Cracks the crumbling blocks that the body stands on.
void parts_press(Caltrops *caltrops, const Body *body);

// Moves a body that was standing along with its ground.
void parts_carry(const Caltrops *caltrops, Body *body);

// Stops a body that came down on a moving platform, on its way from `before`.
bool parts_land(const Caltrops *caltrops, Body *body, const Body *before);

// Returns whether the body is in an updraft, which speeds it upward.
bool parts_blow(const Caltrops *caltrops, Body *body);

// The top edge of a moving platform at that time, as a box with no height.
Body parts_shuttle_at(const Shuttle *shuttle, i32 clock);

// How much longer a PART_FIRST_TURN or PART_SECOND_TURN stays. Zero or less while it is away.
i32 parts_turn_left(Part part, i32 clock);

#endif
