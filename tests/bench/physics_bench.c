// Circles that cover a tenth of a closed box, with restitution 1, no gravity and a speed of ten
// radii a second. With a number of circles as its argument it only runs them, for callgrind.
#include "base/random.h"
#include "base/span.h"
#include "base/text.h"
#include "kit/physics/physics.h"
#include "support/instructions.h"

#include <stdio.h>
#include <time.h>

#define RADIUS 4
#define AREA_A_CIRCLE 503 // ten times its own
#define WALLS 4
#define MOST_CIRCLES 640
#define COUNTED_STEPS 600
#define TIMED_CIRCLE_STEPS 5000000

static Body bodies[WALLS + MOST_CIRCLES];

static i32 root_of(i32 square) {
    i32 root = 0;
    while (root * root < square) {
        root++;
    }
    return root;
}

static void fill_box(i32 circles) {
    Fixed half = FIXED(root_of(circles * AREA_A_CIRCLE)) / 2;
    Fixed middle = half + FIXED(RADIUS);
    Fixed length = middle + FIXED(RADIUS);
    for (i32 side = 0; side < 2; side++) {
        Fixed offset = side ? middle : -middle;
        bodies[side] = (Body){
            .x = offset, .half_width = FIXED(RADIUS), .half_height = length, .motion = BODY_STATIC};
        bodies[2 + side] = (Body){
            .y = offset, .half_width = length, .half_height = FIXED(RADIUS), .motion = BODY_STATIC};
    }
    u32 random = 1;
    i32 columns = root_of(circles);
    Fixed spacing = 2 * half / columns;
    for (i32 index = 0; index < circles; index++) {
        Fixed dx = random_between(&random, -FIXED_ONE, FIXED_ONE);
        Fixed dy = random_between(&random, -FIXED_ONE, FIXED_ONE);
        Fixed scale = fixed_divide(FIXED_RATIO(10 * RADIUS, 60), fixed_length(dx, dy));
        bodies[WALLS + index] = (Body){
            .x = index % columns * spacing + spacing / 2 - half,
            .y = index / columns * spacing + spacing / 2 - half,
            .velocity_x = fixed_multiply(dx, scale),
            .velocity_y = fixed_multiply(dy, scale),
            .half_width = FIXED(RADIUS),
            .half_height = FIXED(RADIUS),
            .restitution = 100,
            .motion = BODY_DYNAMIC,
            .shape = SHAPE_CIRCLE,
        };
    }
}

static void run(i32 circles, i32 steps) {
    fill_box(circles);
    PhysicsWorld world = {
        .bodies = bodies, .body_count = (u32)(WALLS + circles), .layers = LAYER_PAIR(0, 0)};
    for (i32 step = 0; step < steps; step++) {
        physics_step(&world);
    }
}

static void print_row(const char *program, i32 circles, u32 target) {
    i32 steps = TIMED_CIRCLE_STEPS / circles;
    clock_t start = clock();
    run(circles, steps);
    f64 microseconds = 1e6 * (f64)(clock() - start) / CLOCKS_PER_SEC / steps;

    char text[32];
    TEXT_FORMAT(text, "%d", circles);
    u32 instructions = (u32)(instructions_in("physics_step", program, text) / COUNTED_STEPS);
    TEXT_FORMAT(text, "%u", instructions);
    printf("| %d | %s | %u | %.1f us | %u B |\n", circles, instructions ? text : "needs valgrind",
           target, microseconds, (u32)sizeof(Body) * (u32)(WALLS + circles));
}

int main(int argument_count, char **arguments) {
    if (argument_count > 1) {
        i64 circles;
        if (!span_to_integer(span_of(arguments[1]), 1, MOST_CIRCLES, &circles)) {
            (void)fprintf(stderr, "usage: physics_bench [circles, from 1 to %d]\n", MOST_CIRCLES);
            return 2;
        }
        run((i32)circles, COUNTED_STEPS);
        return 0;
    }
    printf("| Circles | Instructions a step | Target | Time a step | Snapshot |\n"
           "| --- | --- | --- | --- | --- |\n");
    print_row(arguments[0], 64, 25000);
    print_row(arguments[0], MOST_CIRCLES, 300000);
    return 0;
}
