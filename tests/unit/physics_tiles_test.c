// One body against a grid of tiles: examples, then seeded properties.
#include "base/random.h"
#include "kit/physics/physics.h"
#include "support/check.h"

#include <string.h>

#define SIDE 8 // tiles
#define SIZE FIXED(SIDE *PHYSICS_TILE_SIZE)

static u8 tiles[SIDE][SIDE];

static TileGrid grid_with_row(i32 row, TileKind kind) {
    memset(tiles, TILE_EMPTY, sizeof(tiles));
    memset(tiles[row], (int)kind, SIDE);
    return (TileGrid){.tiles = &tiles[0][0], .columns = SIDE, .rows = SIDE};
}

static Body box_at(i32 x, i32 y) {
    return (Body){.x = FIXED(x),
                  .y = FIXED(y),
                  .half_width = FIXED(4),
                  .half_height = FIXED(6),
                  .motion = BODY_DYNAMIC};
}

static TileContact fall(Body *body, Fixed speed, const TileGrid *grid) {
    body->velocity_y = speed;
    return physics_move(body, grid);
}

static void a_body_lands_flush_and_reports_its_floor_on_every_tick(void) {
    TileGrid grid = grid_with_row(4, TILE_SOLID);
    Body body = box_at(40, 50);
    for (u32 tick = 0; tick < 3; tick++) {
        TileContact contact = fall(&body, tick == 0 ? PHYSICS_MAX_SPEED : 1, &grid);
        CHECK(contact.normal_y == -1 && !contact.one_way);
        CHECK_EQUAL(body.y, FIXED(58));
        CHECK_EQUAL(body.velocity_y, 0);
    }
}

static void a_body_bounces_off_the_edge_of_the_grid_by_its_restitution(void) {
    TileGrid grid = grid_with_row(0, TILE_EMPTY);
    Body body = box_at(6, 50);
    body.restitution = 50;
    body.velocity_x = -FIXED(8);
    CHECK_EQUAL(physics_move(&body, &grid).normal_x, 1);
    CHECK_EQUAL(body.x, FIXED(4));
    CHECK_EQUAL(body.velocity_x, FIXED(4));
}

static void one_way_tiles_stop_only_what_lands_on_them(void) {
    TileGrid grid = grid_with_row(4, TILE_ONE_WAY);
    Body body = box_at(40, 90);
    for (u32 tick = 0; tick < 4; tick++) {
        CHECK_EQUAL(fall(&body, -FIXED(10), &grid).normal_y, 0);
    }
    CHECK(fall(&body, PHYSICS_MAX_SPEED, &grid).one_way);
    CHECK_EQUAL(body.y, FIXED(58));
    body.flags = BODY_DROPS;
    CHECK_EQUAL(fall(&body, FIXED(2), &grid).normal_y, 0);
}

static void bodies_move_and_touch_across_an_edge_that_wraps(void) {
    TileGrid grid = grid_with_row(0, TILE_EMPTY);
    grid.wrap_y = true;
    Body body = box_at(40, 126);
    Body other = box_at(40, 3);
    CHECK(physics_overlap_wrapped(&body, &other, &grid, NULL));
    CHECK(!physics_overlap(&body, &other, NULL));
    fall(&body, FIXED(5), &grid);
    CHECK_EQUAL(body.y, FIXED(3));
}

// Symmetric left to right, with two rows left clear so that there is room for any body.
static TileGrid random_grid(u32 *random) {
    TileGrid grid = grid_with_row(0, TILE_EMPTY);
    for (u32 row = 2; row < SIDE; row++) {
        for (u32 column = 0; column < SIDE / 2; column++) {
            u32 kind = random_below(random, TILE_KIND_COUNT + 1);
            tiles[row][column] = tiles[row][SIDE - 1 - column] = (u8)kind;
        }
    }
    grid.wrap_x = random_chance(random, 1, 2);
    grid.wrap_y = random_chance(random, 1, 2);
    return grid;
}

static Body random_body(u32 *random) {
    Body body = {.motion = BODY_DYNAMIC};
    body.x = random_between(random, -SIZE, 2 * SIZE);
    body.y = random_between(random, -SIZE, 2 * SIZE);
    body.half_width = random_between(random, FIXED_ONE / 2, FIXED(12));
    body.half_height = random_between(random, FIXED_ONE / 2, FIXED(12));
    body.restitution = (u16)random_below(random, 101);
    return body;
}

static void kick(Body *body, u32 *random) {
    body->velocity_x = random_between(random, -2 * PHYSICS_MAX_SPEED, 2 * PHYSICS_MAX_SPEED);
    body->velocity_y = random_between(random, -2 * PHYSICS_MAX_SPEED, 2 * PHYSICS_MAX_SPEED);
}

static void wherever_it_starts_a_body_never_ends_a_move_inside_a_wall(void) {
    for (u32 seed = 0; seed < 1000; seed++) {
        u32 random = seed;
        check_context("seed %u", seed);
        TileGrid grid = random_grid(&random);
        Body body = random_body(&random);
        for (u32 tick = 0; tick < 30; tick++) {
            kick(&body, &random);
            physics_move(&body, &grid);
            REQUIRE(!physics_blocked(&body, 0, 0, &grid));
        }
    }
}

static void at_top_speed_a_body_never_crosses_a_line_of_solid_tiles(void) {
    TileGrid grid = grid_with_row(4, TILE_SOLID);
    for (u32 row = 0; row < SIDE; row++) {
        tiles[row][4] = TILE_SOLID;
    }
    for (u32 seed = 0; seed < 300; seed++) {
        u32 random = seed;
        Body body = random_body(&random);
        body.x = body.y = SIZE / 4;
        for (u32 tick = 0; tick < 100; tick++) {
            kick(&body, &random);
            physics_move(&body, &grid);
            REQUIRE(body.x + body.half_width <= SIZE / 2 && body.y + body.half_height <= SIZE / 2);
        }
    }
}

static void a_mirrored_body_moves_mirrored(void) {
    for (u32 seed = 0; seed < 1000; seed++) {
        u32 random = seed;
        check_context("seed %u", seed);
        TileGrid grid = random_grid(&random);
        Body body = random_body(&random);
        for (u32 tick = 0; tick < 20; tick++) {
            kick(&body, &random);
            Body image = body;
            image.x = SIZE - body.x;
            image.velocity_x = -body.velocity_x;
            REQUIRE(physics_move(&body, &grid).normal_x == -physics_move(&image, &grid).normal_x);
            REQUIRE(image.x == SIZE - body.x && image.y == body.y);
            REQUIRE(image.velocity_x == -body.velocity_x && image.velocity_y == body.velocity_y);
        }
    }
}

int main(void) {
    RUN(a_body_lands_flush_and_reports_its_floor_on_every_tick);
    RUN(a_body_bounces_off_the_edge_of_the_grid_by_its_restitution);
    RUN(one_way_tiles_stop_only_what_lands_on_them);
    RUN(bodies_move_and_touch_across_an_edge_that_wraps);
    RUN(wherever_it_starts_a_body_never_ends_a_move_inside_a_wall);
    RUN(at_top_speed_a_body_never_crosses_a_line_of_solid_tiles);
    RUN(a_mirrored_body_moves_mirrored);
    return check_finish();
}
