// Contacts and sets of bodies: examples, then seeded properties.
#include "base/random.h"
#include "kit/physics/physics.h"
#include "support/check.h"

#include <string.h>

#define ALL_LAYERS (~(LayerMatrix)0)
#define ROOM_HALF 40
#define ROOM_WALLS 4
#define CROWD 12

static Body box(i32 x, i32 y, i32 half_width, i32 half_height, BodyMotion motion) {
    return (Body){.x = FIXED(x),
                  .y = FIXED(y),
                  .half_width = FIXED(half_width),
                  .half_height = FIXED(half_height),
                  .motion = (u8)motion};
}

static Body circle(i32 x, i32 y, i32 radius, BodyMotion motion) {
    Body body = box(x, y, radius, radius, motion);
    body.shape = SHAPE_CIRCLE;
    return body;
}

// Returns the number of hits.
static u32 step(Body *bodies, u32 count, LayerMatrix layers, u32 ticks) {
    PhysicsHit hits[8];
    u32 total = 0;
    for (u32 tick = 0; tick < ticks; tick++) {
        total += physics_step(&(PhysicsWorld){bodies, count, layers, hits, COUNT_OF(hits)});
    }
    return total;
}

static Body random_body(u32 *random, i32 spread, i32 largest) {
    Body body = {.motion = BODY_DYNAMIC};
    body.shape = (u8)random_below(random, 2);
    body.x = random_between(random, -FIXED(spread), FIXED(spread));
    body.y = random_between(random, -FIXED(spread), FIXED(spread));
    body.velocity_x = random_between(random, -PHYSICS_MAX_SPEED, PHYSICS_MAX_SPEED);
    body.velocity_y = random_between(random, -PHYSICS_MAX_SPEED, PHYSICS_MAX_SPEED);
    body.half_width = body.half_height = random_between(random, FIXED_ONE, FIXED(largest));
    if (body.shape == SHAPE_BOX) {
        body.half_height = random_between(random, FIXED_ONE, FIXED(largest));
    }
    body.restitution = (u16)random_below(random, 101);
    body.friction = (u16)random_below(random, 50);
    return body;
}

// Walls two pixels thick around a crowd.
static void fill_room(Body bodies[ROOM_WALLS + CROWD], u32 seed) {
    check_context("seed %u", seed);
    bodies[0] = box(0, -ROOM_HALF - 1, ROOM_HALF + 2, 1, BODY_STATIC);
    bodies[1] = box(0, ROOM_HALF + 1, ROOM_HALF + 2, 1, BODY_STATIC);
    bodies[2] = box(-ROOM_HALF - 1, 0, 1, ROOM_HALF + 2, BODY_STATIC);
    bodies[3] = box(ROOM_HALF + 1, 0, 1, ROOM_HALF + 2, BODY_STATIC);
    for (u32 index = 0; index < CROWD; index++) {
        bodies[ROOM_WALLS + index] = random_body(&seed, ROOM_HALF - 8, 8);
    }
}

static void a_contact_has_the_normal_and_depth_that_part_the_shapes(void) {
    const struct {
        Body a, b;
        Contact contact;
    } examples[] = {
        {box(7, 1, 4, 4, BODY_DYNAMIC), box(0, 0, 4, 4, BODY_STATIC), {FIXED_ONE, 0, FIXED(1)}},
        {circle(1, -6, 4, BODY_DYNAMIC), box(0, 0, 9, 4, BODY_STATIC), {0, -FIXED_ONE, FIXED(2)}},
        {circle(3, 4, 4, BODY_DYNAMIC),
         circle(0, 0, 4, BODY_STATIC),
         {FIXED_RATIO(3, 5), FIXED_RATIO(4, 5), FIXED(3)}},
        {circle(-8, 7, 6, BODY_DYNAMIC),
         box(0, 0, 4, 4, BODY_STATIC),
         {-FIXED_RATIO(4, 5), FIXED_RATIO(3, 5), FIXED(1)}},
    };
    for (u32 index = 0; index < COUNT_OF(examples); index++) {
        Contact contact;
        REQUIRE(physics_overlap(&examples[index].a, &examples[index].b, &contact));
        CHECK_EQUAL(contact.normal_x, examples[index].contact.normal_x);
        CHECK_EQUAL(contact.normal_y, examples[index].contact.normal_y);
        CHECK_EQUAL(contact.depth, examples[index].contact.depth);
    }
    Body square = box(0, 0, 4, 4, BODY_STATIC);
    Body flush = box(8, 0, 4, 4, BODY_STATIC);
    Body off_the_corner = circle(7, 7, 4, BODY_STATIC);
    CHECK(!physics_overlap(&flush, &square, NULL));
    CHECK(!physics_overlap(&off_the_corner, &square, NULL));
}

static void restitution_and_friction_set_how_a_body_leaves_a_floor(void) {
    Body bodies[] = {box(0, -6, 4, 4, BODY_DYNAMIC), box(0, 4, 100, 4, BODY_STATIC)};
    bodies[0].velocity_x = bodies[0].velocity_y = FIXED(4);
    bodies[0].restitution = 50;
    bodies[1].friction = 25;
    CHECK_EQUAL(step(bodies, 2, ALL_LAYERS, 1), 1);
    CHECK_EQUAL(bodies[0].velocity_y, -FIXED(2));
    CHECK_EQUAL(bodies[0].velocity_x, FIXED(4) - FIXED(6) / 4);
    CHECK_EQUAL(bodies[1].y, FIXED(4));
}

static void an_elastic_blow_hands_on_the_whole_speed(void) {
    Body bodies[] = {circle(0, 0, 4, BODY_DYNAMIC), circle(20, 0, 4, BODY_DYNAMIC)};
    bodies[0].velocity_x = FIXED(2);
    bodies[0].restitution = 100;
    step(bodies, 2, ALL_LAYERS, 10);
    CHECK_EQUAL(bodies[0].velocity_x, 0);
    CHECK_EQUAL(bodies[1].velocity_x, FIXED(2));
}

static void a_kinematic_body_pushes_and_is_not_pushed(void) {
    Body bodies[] = {circle(10, 0, 4, BODY_DYNAMIC), box(0, 0, 2, 20, BODY_KINEMATIC)};
    bodies[1].velocity_x = FIXED(3);
    step(bodies, 2, ALL_LAYERS, 10);
    CHECK_EQUAL(bodies[1].x, FIXED(30));
    CHECK_EQUAL(bodies[0].x, FIXED(36));
}

static void a_trigger_reports_what_passes_through_it(void) {
    Body bodies[] = {circle(-10, 0, 2, BODY_DYNAMIC), box(0, 0, 1, 20, BODY_STATIC)};
    bodies[0].velocity_x = PHYSICS_MAX_SPEED;
    bodies[1].flags = BODY_TRIGGER;
    CHECK_EQUAL(step(bodies, 2, ALL_LAYERS, 1), 1);
    CHECK_EQUAL(bodies[0].x, PHYSICS_MAX_SPEED - FIXED(10));
}

static void a_one_way_platform_stops_only_what_lands_on_it(void) {
    Body bodies[] = {box(0, 20, 4, 4, BODY_DYNAMIC), box(0, 0, 20, 2, BODY_STATIC)};
    bodies[1].flags = BODY_ONE_WAY;
    bodies[0].velocity_y = -FIXED(8);
    CHECK_EQUAL(step(bodies, 2, ALL_LAYERS, 5), 0);
    bodies[0].velocity_y = PHYSICS_MAX_SPEED;
    step(bodies, 2, ALL_LAYERS, 5);
    CHECK_EQUAL(bodies[0].y, -FIXED(6));
    bodies[0].flags = BODY_DROPS;
    bodies[0].velocity_y = FIXED(2);
    step(bodies, 2, ALL_LAYERS, 10);
    CHECK_EQUAL(bodies[0].y, FIXED(14));
}

static void two_layers_collide_only_when_paired_and_in_either_order(void) {
    const u32 cells = PHYSICS_LAYER_COUNT * PHYSICS_LAYER_COUNT;
    for (u32 pair = 0; pair < cells; pair++) {
        u32 row = pair / PHYSICS_LAYER_COUNT;
        u32 column = pair % PHYSICS_LAYER_COUNT;
        for (u32 cell = 0; cell < cells; cell++) {
            Body bodies[] = {circle(0, 0, 4, BODY_DYNAMIC), circle(5, 0, 4, BODY_DYNAMIC)};
            u8 a = bodies[0].layer = (u8)(cell / PHYSICS_LAYER_COUNT);
            u8 b = bodies[1].layer = (u8)(cell % PHYSICS_LAYER_COUNT);
            bool paired = (a == row && b == column) || (a == column && b == row);
            REQUIRE(step(bodies, 2, LAYER_PAIR(row, column), 1) == paired);
            REQUIRE((bodies[0].x != 0) == paired);
        }
    }
}

static void swapping_two_bodies_only_flips_the_normal(void) {
    u32 random = 1;
    u32 overlaps = 0;
    for (u32 trial = 0; trial < 50000; trial++) {
        Body a = random_body(&random, 10, 10);
        Body b = random_body(&random, 10, 10);
        b.x = trial % 5 == 0 ? a.x : b.x;
        b.y = trial % 7 == 0 ? a.y : b.y;
        Contact there = {0};
        Contact back = {0};
        bool overlap = physics_overlap(&a, &b, &there);
        REQUIRE(overlap == physics_overlap(&b, &a, &back) && there.depth == back.depth);
        REQUIRE(there.normal_x == -back.normal_x && there.normal_y == -back.normal_y);
        if (overlap && (a.x != b.x || a.y != b.y)) {
            overlaps++;
            a.x += fixed_multiply(there.normal_x, there.depth + FIXED_ONE / 64);
            a.y += fixed_multiply(there.normal_y, there.depth + FIXED_ONE / 64);
            REQUIRE(!physics_overlap(&a, &b, NULL));
        }
    }
    CHECK(overlaps > 10000);
}

static void at_top_speed_no_body_leaves_a_thin_walled_room_or_stays_in_a_wall(void) {
    for (u32 seed = 0; seed < 40; seed++) {
        Body bodies[ROOM_WALLS + CROWD];
        fill_room(bodies, seed);
        for (u32 tick = 0; tick < 60; tick++) {
            bodies[ROOM_WALLS + tick % CROWD].velocity_x = PHYSICS_MAX_SPEED * (tick % 2 ? 1 : -1);
            bodies[ROOM_WALLS + tick / 5].velocity_y = PHYSICS_MAX_SPEED;
            step(bodies, COUNT_OF(bodies), ALL_LAYERS, 1);
            for (const Body *body = bodies + ROOM_WALLS; body < bodies + COUNT_OF(bodies); body++) {
                REQUIRE(ABS(body->x) + body->half_width <= FIXED(ROOM_HALF));
                REQUIRE(ABS(body->y) + body->half_height <= FIXED(ROOM_HALF));
            }
        }
    }
}

static void two_small_bodies_that_meet_head_on_never_pass_each_other(void) {
    u32 random = 2;
    for (u32 trial = 0; trial < 2000; trial++) {
        Body bodies[] = {random_body(&random, 8, 2), random_body(&random, 8, 2)};
        bodies[0].x -= FIXED(11);
        bodies[1].x += FIXED(11);
        bodies[0].y = bodies[1].y = bodies[0].velocity_y = bodies[1].velocity_y = 0;
        bodies[0].velocity_x = PHYSICS_MAX_SPEED;
        bodies[1].velocity_x = -ABS(bodies[1].velocity_x);
        bodies[1].motion = trial % 2 ? BODY_DYNAMIC : BODY_KINEMATIC;
        REQUIRE(step(bodies, 2, ALL_LAYERS, 4) > 0);
        REQUIRE(bodies[0].x < bodies[1].x);
    }
}

static void a_body_that_starts_inside_a_wall_is_out_after_one_step(void) {
    u32 random = 3;
    for (u32 trial = 0; trial < 2000; trial++) {
        Body bodies[] = {random_body(&random, 5, 6), random_body(&random, 5, 30)};
        bodies[1].motion = BODY_STATIC;
        if (trial % 10 == 0) {
            bodies[0] = circle(0, 0, 3, BODY_DYNAMIC);
            bodies[1].x = bodies[1].y = 0;
        }
        step(bodies, 2, ALL_LAYERS, 1);
        Contact contact = {0};
        physics_overlap(&bodies[0], &bodies[1], &contact);
        REQUIRE(contact.depth < FIXED_ONE / 256);
    }
}

static void mirror(Body *bodies, u32 count) {
    for (u32 index = 0; index < count; index++) {
        bodies[index].x = -bodies[index].x;
        bodies[index].velocity_x = -bodies[index].velocity_x;
    }
}

static void a_mirrored_scene_plays_out_mirrored(void) {
    for (u32 seed = 0; seed < 20; seed++) {
        Body bodies[ROOM_WALLS + CROWD];
        Body images[ROOM_WALLS + CROWD];
        fill_room(bodies, seed);
        fill_room(images, seed);
        mirror(images, COUNT_OF(images));
        CHECK(step(bodies, COUNT_OF(bodies), ALL_LAYERS, 30) > 0);
        step(images, COUNT_OF(images), ALL_LAYERS, 30);
        mirror(images, COUNT_OF(images));
        REQUIRE(memcmp(bodies, images, sizeof(bodies)) == 0);
    }
}

static Fixed extreme_or_any(u32 *random, Fixed low, Fixed high) {
    const Fixed values[] = {low, high, 0, random_between(random, low, high)};
    return values[random_below(random, COUNT_OF(values))];
}

static void any_bodies_in_range_stay_in_range(void) {
    u32 random = 4;
    for (u32 trial = 0; trial < 1500; trial++) {
        Body bodies[6];
        for (Body *body = bodies; body < bodies + COUNT_OF(bodies); body++) {
            *body = random_body(&random, 1, 1);
            body->x = extreme_or_any(&random, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION);
            body->y = extreme_or_any(&random, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION);
            body->half_width = extreme_or_any(&random, 1, PHYSICS_MAX_HALF_SIZE);
            body->half_height = extreme_or_any(&random, 1, PHYSICS_MAX_HALF_SIZE);
            body->friction = (u16)extreme_or_any(&random, 0, 1000);
            body->motion = (u8)random_below(&random, BODY_DYNAMIC + 1);
            body->flags = (u8)extreme_or_any(&random, 0, BODY_ALL_FLAGS);
        }
        step(bodies, COUNT_OF(bodies), ALL_LAYERS, 2);
        for (const Body *body = bodies; body < bodies + COUNT_OF(bodies); body++) {
            REQUIRE(MAX(ABS(body->x), ABS(body->y)) <= PHYSICS_MAX_POSITION);
            REQUIRE(MAX(ABS(body->velocity_x), ABS(body->velocity_y)) <= PHYSICS_MAX_SPEED);
        }
    }
}

int main(void) {
    RUN(a_contact_has_the_normal_and_depth_that_part_the_shapes);
    RUN(restitution_and_friction_set_how_a_body_leaves_a_floor);
    RUN(an_elastic_blow_hands_on_the_whole_speed);
    RUN(a_kinematic_body_pushes_and_is_not_pushed);
    RUN(a_trigger_reports_what_passes_through_it);
    RUN(a_one_way_platform_stops_only_what_lands_on_it);
    RUN(two_layers_collide_only_when_paired_and_in_either_order);
    RUN(swapping_two_bodies_only_flips_the_normal);
    RUN(at_top_speed_no_body_leaves_a_thin_walled_room_or_stays_in_a_wall);
    RUN(two_small_bodies_that_meet_head_on_never_pass_each_other);
    RUN(a_body_that_starts_inside_a_wall_is_out_after_one_step);
    RUN(a_mirrored_scene_plays_out_mirrored);
    RUN(any_bodies_in_range_stay_in_range);
    return check_finish();
}
