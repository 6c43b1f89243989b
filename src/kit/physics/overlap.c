// Contacts between two shapes. Each works on the offset between the centres and rounds toward
// zero, so swapping or mirroring the bodies changes only signs.
#include "kit/physics/physics.h"

static Fixed unit_toward(Fixed offset) {
    return FIXED_ONE * ((offset > 0) - (offset < 0));
}

// The shallower way out of a box. An axis on which the centres are level has no direction to give.
static Contact leave_box(Fixed dx, Fixed dy, Fixed depth_x, Fixed depth_y) {
    bool sideways = (dx == 0) == (dy == 0) ? depth_x < depth_y : dy == 0;
    return sideways ? (Contact){unit_toward(dx), 0, depth_x}
                    : (Contact){0, unit_toward(dy), depth_y};
}

// A point at (dx, dy) from the centre of a circle.
static bool leave_circle(Fixed dx, Fixed dy, Fixed radius, Contact *contact) {
    if ((i64)dx * dx + (i64)dy * dy >= (i64)radius * radius) {
        return false;
    }
    if (contact) {
        Fixed distance = fixed_length(dx, dy);
        Fixed divisor = MAX(distance, 1);
        *contact =
            (Contact){fixed_divide(dx, divisor), fixed_divide(dy, divisor), radius - distance};
    }
    return true;
}

static Fixed corner_radius(const Body *body) {
    return body->shape == SHAPE_CIRCLE ? MIN(body->half_width, body->half_height) : 0;
}

// One shape grown by the other is a box with round corners, whatever the two are, and they overlap
// when the offset between their centres lies inside it.
bool physics_overlap(const Body *a, const Body *b, Contact *contact) {
    Fixed dx = a->x - b->x;
    Fixed dy = a->y - b->y;
    Fixed depth_x = a->half_width + b->half_width - ABS(dx);
    Fixed depth_y = a->half_height + b->half_height - ABS(dy);
    if (depth_x <= 0 || depth_y <= 0 || a->motion == BODY_ABSENT || b->motion == BODY_ABSENT) {
        return false;
    }
    Fixed radius = corner_radius(a) + corner_radius(b);
    if (depth_x < radius && depth_y < radius) {
        Fixed corner_x = radius - depth_x;
        Fixed corner_y = radius - depth_y;
        return leave_circle(dx < 0 ? -corner_x : corner_x, dy < 0 ? -corner_y : corner_y, radius,
                            contact);
    }
    if (contact) {
        *contact = leave_box(dx, dy, depth_x, depth_y);
    }
    return true;
}
