#include "game/caltrops/rules/star.h"

#include "game/caltrops/rules/bodies.h"
#include "game/sim/mode.h"

Star star_thrown_by(const Ninja *ninja, u32 seat, const CaltropsTuning *tuning) {
    Star star = {.motion = ninja->motion, .phase = STAR_FLYING, .owner = (u8)seat};
    Fixed feet = star.motion.y + FIXED(tuning->ninja_half_height - tuning->caltrop_radius);
    star.motion.y = caltrops_wrap(feet);
    star.motion.speed_y = PER_TICK(tuning->star_speed);
    return star;
}

static EventKind fly(Star *star, const Caltrops *caltrops) {
    const CaltropsTuning *tuning = &caltrops->tuning;
    if (star->age > tuning->star_flight_ticks) {
        star->phase = STAR_UNUSED;
        return EVENT_STAR_VANISH;
    }
    TileGrid grid = caltrops_grid(caltrops);
    Body body = moving_body(star->motion, tuning->caltrop_radius, tuning->caltrop_radius);
    body.restitution = (u16)tuning->star_bounce;
    body.velocity_y = fixed_approach(body.velocity_y, PER_TICK(tuning->star_fall_speed),
                                     PER_TICK_SQUARED(tuning->star_gravity));
    TileContact contact = physics_move(&body, &grid);
    star->motion = motion_of(&body);
    if (contact.normal_y < 0) {
        star->motion = (Motion){.x = body.x, .y = body.y};
        star->phase = STAR_ARMING;
        star->age = 0;
        return EVENT_STAR_LAND;
    }
    return contact.normal_x ? EVENT_STAR_BOUNCE : EVENT_NONE;
}

EventKind star_step(Star *star, const Caltrops *caltrops) {
    star->age = count_up(star->age);
    if (star->phase == STAR_FLYING) {
        return fly(star, caltrops);
    }
    if (star->phase == STAR_ARMING && star->age >= caltrops->tuning.arming_ticks) {
        star->phase = STAR_ARMED;
        star->age = 0;
        return EVENT_STAR_ARM;
    }
    return EVENT_NONE;
}
