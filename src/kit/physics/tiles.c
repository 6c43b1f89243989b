// One body against a grid of tiles. A body covers the open interval between its edges, so being
// flush with a tile means the same on its left as on its right.
#include "kit/physics/response.h"

#define TILE FIXED(PHYSICS_TILE_SIZE)
#define TILE_BIAS 1024 // tiles; makes every coordinate positive, so that division rounds down
#define KIND_BIT(kind) (1u << (kind))

// NOLINTNEXTLINE(misc-redundant-expression): the two happen to be equal
_Static_assert(PHYSICS_MAX_SPEED <= TILE, "a move must enter one new line of tiles at most");

typedef struct TileRange {
    i32 first, last;
} TileRange;

static i32 tile_at(Fixed position) {
    return (i32)((u32)(position + TILE_BIAS * TILE) / TILE) - TILE_BIAS;
}

static TileRange tiles_under(Fixed centre, Fixed half_size) {
    return (TileRange){tile_at(centre - half_size), tile_at(centre + half_size - 1)};
}

// Negative beyond an edge that does not wrap.
static i32 wrap_index(i32 index, i32 count, bool wraps) {
    if (index >= 0 && index < count) {
        return index;
    }
    return wraps ? (index % count + count) % count : -1;
}

// The KIND_BITs of the tiles in a rectangle. Stops at the first solid one.
static u32 kinds_in(const TileGrid *grid, TileRange columns, TileRange rows) {
    u32 kinds = 0;
    for (i32 y = rows.first; y <= rows.last; y++) {
        i32 row = wrap_index(y, grid->rows, grid->wrap_y);
        for (i32 x = columns.first; x <= columns.last; x++) {
            i32 column = wrap_index(x, grid->columns, grid->wrap_x);
            u8 tile =
                row < 0 || column < 0 ? (u8)TILE_SOLID : grid->tiles[row * grid->columns + column];
            if (tile == TILE_SOLID) {
                return KIND_BIT(TILE_SOLID);
            }
            kinds |= tile == TILE_ONE_WAY ? KIND_BIT(TILE_ONE_WAY) : 0;
        }
    }
    return kinds;
}

bool physics_blocked(const Body *body, Fixed dx, Fixed dy, const TileGrid *grid) {
    return kinds_in(grid, tiles_under(body->x + dx, body->half_width),
                    tiles_under(body->y + dy, body->half_height)) == KIND_BIT(TILE_SOLID);
}

// The nearest free place keeps each coordinate, or has an edge flush with a line of the grid.
// These are the shifts that do so, for `choice` from 0 to twice the number of tiles.
static Fixed flush_shift(i32 choice, Fixed centre, Fixed half_size) {
    if (choice == 0) {
        return 0;
    }
    return choice / 2 * TILE + (choice % 2 ? half_size : -half_size) - centre;
}

// Among places equally near, the higher wins, and then the one toward the middle, or from the very
// middle the one ahead: a rule that a mirror keeps.
static i64 escape_cost(const Body *body, Fixed dx, Fixed dy, const TileGrid *grid) {
    Fixed inward = grid->columns * (TILE / 2) - body->x;
    bool backward = (i64)dx * (inward != 0 ? inward : body->velocity_x) < 0;
    i64 distance = (i64)ABS(dx) + ABS(dy);
    return (distance * 4 * PHYSICS_MAX_POSITION + dy) * 2 + backward;
}

static void escape_walls(Body *body, const TileGrid *grid) {
    i64 best_cost = INT64_MAX;
    Body best = *body;
    for (i32 down = 0; down <= 2 * grid->rows; down++) {
        Fixed dy = flush_shift(down, body->y, body->half_height);
        for (i32 across = 0; across <= 2 * grid->columns; across++) {
            Fixed dx = flush_shift(across, body->x, body->half_width);
            i64 cost = escape_cost(body, dx, dy, grid);
            if (cost < best_cost && !physics_blocked(body, dx, dy, grid)) {
                best_cost = cost;
                best.x = body->x + dx;
                best.y = body->y + dy;
            }
        }
    }
    *body = best;
}

// The line of tiles that a body's leading edge enters when it moves by `shift`, and the position
// at which it is flush with that line. False if it enters none.
static bool enters_line(Fixed centre, Fixed half_size, Fixed shift, i32 *line, Fixed *flush) {
    TileRange before = tiles_under(centre, half_size);
    TileRange after = tiles_under(centre + shift, half_size);
    *line = shift > 0 ? after.last : after.first;
    *flush = shift > 0 ? *line * TILE - half_size : (*line + 1) * TILE + half_size;
    return *line != (shift > 0 ? before.last : before.first);
}

// Returns the normal.
static i32 bounce(const Body *body, Fixed *closing, Fixed *sliding) {
    i32 normal = *closing > 0 ? -1 : 1;
    Response response = physics_respond(ABS(*closing), *sliding, body->restitution, body->friction);
    *closing += normal * response.along_normal;
    *sliding += response.along_surface;
    return normal;
}

static void move_sideways(Body *body, const TileGrid *grid, TileContact *contact) {
    i32 column;
    Fixed flush;
    if (enters_line(body->x, body->half_width, body->velocity_x, &column, &flush) &&
        kinds_in(grid, (TileRange){column, column}, tiles_under(body->y, body->half_height)) ==
            KIND_BIT(TILE_SOLID)) {
        body->x = flush;
        contact->normal_x = bounce(body, &body->velocity_x, &body->velocity_y);
    } else {
        body->x += body->velocity_x;
    }
}

static void move_vertically(Body *body, const TileGrid *grid, TileContact *contact) {
    bool lands = body->velocity_y > 0 && !(body->flags & BODY_DROPS);
    u32 stoppers = KIND_BIT(TILE_SOLID) | (lands ? KIND_BIT(TILE_ONE_WAY) : 0);
    u32 met = 0;
    i32 row;
    Fixed flush;
    if (enters_line(body->y, body->half_height, body->velocity_y, &row, &flush)) {
        met = kinds_in(grid, tiles_under(body->x, body->half_width), (TileRange){row, row});
    }
    if (met & stoppers) {
        body->y = flush;
        contact->normal_y = bounce(body, &body->velocity_y, &body->velocity_x);
        contact->one_way = met == KIND_BIT(TILE_ONE_WAY);
    } else {
        body->y += body->velocity_y;
    }
}

// Both 0 and `size` stay as they are, since each is the other's mirror image.
static Fixed keep_on_grid(Fixed position, Fixed size, bool wraps) {
    if (wraps && position < 0) {
        position += size;
    } else if (wraps && position > size) {
        position -= size;
    }
    return CLAMP(position, 0, size);
}

TileContact physics_move(Body *body, const TileGrid *grid) {
    TileContact contact = {0};
    physics_limit_speed(body);
    if (body->motion != BODY_DYNAMIC) {
        return contact;
    }
    if (physics_blocked(body, 0, 0, grid)) {
        escape_walls(body, grid);
    }
    move_sideways(body, grid, &contact);
    move_vertically(body, grid, &contact);
    body->x = keep_on_grid(body->x, grid->columns * TILE, grid->wrap_x);
    body->y = keep_on_grid(body->y, grid->rows * TILE, grid->wrap_y);
    return contact;
}

// The shift that brings a body nearest to one that is `offset` from it.
static Fixed nearest_image(Fixed offset, Fixed size, bool wraps) {
    if (!wraps || ABS(offset) <= size / 2) {
        return 0;
    }
    return offset > 0 ? size : -size;
}

bool physics_overlap_wrapped(const Body *a, const Body *b, const TileGrid *grid, Contact *contact) {
    Body image = *b;
    image.x += nearest_image(a->x - b->x, grid->columns * TILE, grid->wrap_x);
    image.y += nearest_image(a->y - b->y, grid->rows * TILE, grid->wrap_y);
    return physics_overlap(a, &image, contact);
}
