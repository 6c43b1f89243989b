// What a contact does to a velocity. Private to the physics module.
#ifndef KIT_PHYSICS_RESPONSE_H
#define KIT_PHYSICS_RESPONSE_H

#include "kit/physics/physics.h"

// A change of velocity in the frame of a contact.
typedef struct Response {
    Fixed along_normal, along_surface;
} Response;

static inline Fixed percent_of(Fixed value, i32 percent) {
    return (Fixed)((i64)value * percent / 100);
}

static inline Response physics_respond(Fixed closing_speed, Fixed sliding_speed, i32 restitution,
                                       i32 friction) {
    Fixed push = percent_of(closing_speed, 100 + restitution);
    Fixed grip = percent_of(push, friction);
    return (Response){push, -CLAMP(sliding_speed, -grip, grip)};
}

static inline void physics_limit_speed(Body *body) {
    body->velocity_x = CLAMP(body->velocity_x, -PHYSICS_MAX_SPEED, PHYSICS_MAX_SPEED);
    body->velocity_y = CLAMP(body->velocity_y, -PHYSICS_MAX_SPEED, PHYSICS_MAX_SPEED);
}

#endif
