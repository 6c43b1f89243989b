// Caltrops as the physics module sees it. The state holds only places and speeds; shapes and
// layers are added here from the tuning, so that a changed size applies to a running match.
#ifndef GAME_CALTROPS_RULES_BODIES_H
#define GAME_CALTROPS_RULES_BODIES_H

#include "game/caltrops/rules/variants.h"

// Layers know nothing of seats: sides.h says whose stars hurt whom.
typedef enum CaltropsLayer {
    LAYER_NINJA,
    LAYER_STAR, // in the air
    LAYER_HARMLESS,
    LAYER_CALTROP,
    LAYER_BLADES,
    LAYER_ROPE,
} CaltropsLayer;

#define CALTROPS_LAYERS                                                             \
    (LAYER_PAIR(LAYER_NINJA, LAYER_STAR) | LAYER_PAIR(LAYER_NINJA, LAYER_CALTROP) | \
     LAYER_PAIR(LAYER_NINJA, LAYER_BLADES) | LAYER_PAIR(LAYER_NINJA, LAYER_ROPE))

static inline TileGrid caltrops_grid(const Caltrops *caltrops) {
    return (TileGrid){
        .tiles = caltrops->tiles, .columns = FIELD_COLUMNS, .rows = FIELD_ROWS, .wrap_y = true};
}

static inline bool caltrops_touch(const Caltrops *caltrops, const Body *a, const Body *b) {
    TileGrid grid = caltrops_grid(caltrops);
    return physics_layers_collide(CALTROPS_LAYERS, a, b) &&
           physics_overlap_wrapped(a, b, &grid, NULL);
}

// How far `y` lies below `above`, the short way round the field.
static inline Fixed caltrops_depth(Fixed y, Fixed above) {
    Fixed depth = y - above;
    if (ABS(depth) > FIXED(FIELD_HEIGHT / 2)) {
        depth += depth > 0 ? -FIXED(FIELD_HEIGHT) : FIXED(FIELD_HEIGHT);
    }
    return depth;
}

// Brings a height that is less than a field out of range back into it.
static inline Fixed caltrops_wrap(Fixed y) {
    if (y < 0) {
        return y + FIXED(FIELD_HEIGHT);
    }
    return y > FIXED(FIELD_HEIGHT) ? y - FIXED(FIELD_HEIGHT) : y;
}

static inline Body moving_body(Motion motion, i32 half_width, i32 half_height) {
    return (Body){.x = motion.x,
                  .y = motion.y,
                  .velocity_x = motion.speed_x,
                  .velocity_y = motion.speed_y,
                  .half_width = FIXED(half_width),
                  .half_height = FIXED(half_height),
                  .motion = BODY_DYNAMIC};
}

static inline Motion motion_of(const Body *body) {
    return (Motion){
        .x = body->x, .y = body->y, .speed_x = body->velocity_x, .speed_y = body->velocity_y};
}

static inline Body ninja_body(const Ninja *ninja, const CaltropsTuning *tuning) {
    Body body = moving_body(ninja->motion, tuning->ninja_half_width, tuning->ninja_half_height);
    body.layer = LAYER_NINJA;
    return body;
}

// The shape that hurts a ninja. Against tiles, a star always uses caltrop_radius.
static inline Body star_body(const Star *star, const CaltropsTuning *tuning) {
    bool flying = star->phase == STAR_FLYING;
    i32 radius = flying ? tuning->star_radius : tuning->caltrop_radius;
    radius = star->phase == STAR_BLAST ? BLAST_RADIUS : radius;
    Body body = moving_body(star->motion, radius, radius);
    body.shape = SHAPE_CIRCLE;
    body.flags = BODY_TRIGGER;
    body.layer = star->phase >= STAR_ARMED ? LAYER_CALTROP : LAYER_HARMLESS;
    if (flying && star->age >= tuning->star_release_ticks) {
        body.layer = LAYER_STAR;
    }
    return body;
}

static inline Body trigger_box(Motion centre, Fixed half_width, Fixed half_height, u8 layer) {
    return (Body){.x = centre.x,
                  .y = centre.y,
                  .half_width = half_width,
                  .half_height = half_height,
                  .motion = BODY_STATIC,
                  .flags = BODY_TRIGGER,
                  .layer = layer};
}

// A line with no thickness, where the rope hangs at rest.
static inline Body rope_body(const Rope *rope) {
    Fixed half_length = FIXED(rope->length * TILE_SIZE / 2);
    Motion centre = {.x = FIXED(rope->column * TILE_SIZE) + half_length,
                     .y = FIXED(rope->row * TILE_SIZE)};
    return trigger_box(centre, half_length, 0, LAYER_ROPE);
}

// Side 0 is the left one.
static inline Body blades_body(const Caltrops *caltrops, i32 side) {
    Motion centre = {.x = FIXED(side * FIELD_WIDTH), .y = FIXED(FIELD_HEIGHT / 2)};
    return trigger_box(centre, caltrops->blades, FIXED(FIELD_HEIGHT), LAYER_BLADES);
}

#endif
