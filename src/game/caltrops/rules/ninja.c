#include "game/caltrops/rules/ninja.h"

#include "game/caltrops/rules/bodies.h"
#include "game/caltrops/rules/dodge.h"
#include "game/caltrops/rules/parts.h"

#define SOFT_LANDING_SPEED 60 // pixels a second; a slower landing is no event

static Fixed in_this_gravity(Fixed usual, i32 low_percent, const CaltropsTuning *tuning) {
    return tuning->low_gravity ? usual / 100 * low_percent : usual;
}

static Fixed launch_speed(i32 speed, const CaltropsTuning *tuning) {
    return -in_this_gravity(PER_TICK(speed), LOW_GRAVITY_LAUNCH_PERCENT, tuning);
}

void ninja_launch(Ninja *ninja, i32 speed, const CaltropsTuning *tuning) {
    ninja->motion.speed_y = launch_speed(speed, tuning);
    ninja->jumping = false;
    ninja->grounded = false;
    ninja->rope_hold = 0;
    ninja->coyote = 0;
}

// The wind moves only a ninja that is off the ground.
static void run(Ninja *ninja, ButtonState input, const Caltrops *caltrops) {
    const CaltropsTuning *tuning = &caltrops->tuning;
    i32 direction = ninja_steering(input);
    Fixed grip =
        direction ? PER_TICK_SQUARED(tuning->air_acceleration) : PER_TICK_SQUARED(tuning->air_drag);
    Fixed wanted = direction * PER_TICK(tuning->run_speed);
    if (ninja->grounded) {
        grip = PER_TICK_SQUARED(tuning->ground_acceleration);
        grip = tuning->ice ? grip / 100 * ICE_GRIP_PERCENT : grip;
    } else if (caltrops->wind) {
        wanted = CLAMP(wanted + PER_TICK(caltrops->wind), -PHYSICS_MAX_SPEED, PHYSICS_MAX_SPEED);
    }
    ninja->motion.speed_x = fixed_approach(ninja->motion.speed_x, wanted, grip);
    if (direction) {
        ninja->facing_left = direction < 0;
    }
}

static void fall(Ninja *ninja, ButtonState input, const CaltropsTuning *tuning) {
    Fixed speed = ninja->motion.speed_y;
    bool holds_jump = input.held & BUTTON_JUMP;
    Fixed pull = PER_TICK_SQUARED(tuning->gravity);
    if (ninja->jumping && !holds_jump) {
        pull = PER_TICK_SQUARED(tuning->gravity * tuning->released_gravity / 100);
    } else if (holds_jump && ABS(speed) < PER_TICK(tuning->apex_speed)) {
        pull = PER_TICK_SQUARED(tuning->gravity * tuning->apex_gravity / 100);
    }
    Fixed limit =
        input.held & BUTTON_DOWN ? PER_TICK(tuning->dive_speed) : PER_TICK(tuning->fall_speed);
    speed = fixed_approach(speed, in_this_gravity(limit, LOW_GRAVITY_FALL_PERCENT, tuning),
                           in_this_gravity(pull, LOW_GRAVITY_PERCENT, tuning));
    ninja->motion.speed_y =
        ninja->wind_up ? MIN(speed, PER_TICK(tuning->wind_up_fall_speed)) : speed;
    ninja->jumping = ninja->jumping && speed < 0;
}

static EventMask jump(Ninja *ninja, ButtonState input, const CaltropsTuning *tuning) {
    bool wanted = (input.pressed & BUTTON_JUMP) || ninja->jump_buffer;
    bool allowed = ninja->grounded || ninja->coyote;
    ninja->jump_buffer =
        input.pressed & BUTTON_JUMP ? (u8)tuning->buffer_ticks : count_down(ninja->jump_buffer);
    ninja->coyote = count_down(ninja->coyote);
    bool is_air_jump =
        !allowed && (input.pressed & BUTTON_JUMP) && variants_can_air_jump(ninja, tuning);
    if (!(wanted && allowed) && !is_air_jump) {
        return 0;
    }
    ninja_launch(ninja, tuning->jump_speed * (is_air_jump ? AIR_JUMP_PERCENT : 100) / 100, tuning);
    ninja->jumping = true;
    ninja->jump_buffer = 0;
    ninja->air_jumped = is_air_jump;
    return EVENT_BIT(is_air_jump ? EVENT_AIR_JUMP : EVENT_JUMP);
}

// The ninja sinks ever more slowly, by rope_sag in all, and is then shot upward.
static EventMask ride_rope(Ninja *ninja, ButtonState input, const CaltropsTuning *tuning) {
    const i32 steps = MAX(tuning->rope_hold_ticks * (tuning->rope_hold_ticks - 1) / 2, 1);
    ninja->rope_hold--;
    ninja->motion.speed_y =
        FIXED(tuning->rope_sag) / steps * MIN(ninja->rope_hold, tuning->rope_hold_ticks);
    if (ninja->rope_hold) {
        return 0;
    }
    ninja->motion.speed_y = launch_speed(
        input.held & BUTTON_JUMP ? tuning->rope_jump_speed : tuning->rope_speed, tuning);
    return EVENT_BIT(EVENT_ROPE_LAUNCH);
}

static bool in_the_air(const Ninja *ninja) {
    return !ninja->grounded && !ninja->rope_hold;
}

// Landing during the wind-up calls the throw off, at no cost.
static EventMask throw_star(Ninja *ninja, ButtonState input, const CaltropsTuning *tuning) {
    EventMask events = ninja->cooldown == 1 ? EVENT_BIT(EVENT_THROW_READY) : 0;
    bool wanted = (input.pressed & BUTTON_THROW) || ninja->throw_buffer;
    ninja->throw_buffer =
        input.pressed & BUTTON_THROW ? (u8)tuning->buffer_ticks : count_down(ninja->throw_buffer);
    ninja->cooldown = count_down(ninja->cooldown);
    if (!in_the_air(ninja)) {
        ninja->wind_up = 0;
    } else if (ninja->wind_up == 1) {
        ninja->wind_up = 0;
        ninja->cooldown = (u8)tuning->cooldown_ticks;
        ninja->motion.speed_y = MIN(ninja->motion.speed_y, -PER_TICK(tuning->throw_kick));
        ninja->jumping = false;
        ninja->coyote = 0;
        events |= EVENT_BIT(EVENT_THROW);
    } else if (ninja->wind_up) {
        ninja->wind_up--;
    } else if (wanted && !ninja->cooldown && !ninja->is_out_of_stars) {
        ninja->wind_up = (u8)tuning->wind_up_ticks;
        ninja->throw_buffer = 0;
        events |= EVENT_BIT(EVENT_WIND_UP);
    }
    return events;
}

// Nudges a ninja whose head clips a corner sideways, but never against the direction of travel.
static bool slide_round_corner(Body *body, const Body *before, const TileGrid *grid,
                               const CaltropsTuning *tuning) {
    for (i32 step = 0; step < 2 * tuning->corner_nudge; step++) {
        i32 side = step % 2 ? -1 : 1;
        Fixed shift = side * FIXED(step / 2 + 1);
        Body nudged = *before;
        nudged.x = body->x + shift;
        nudged.velocity_x = 0;
        if (side * before->velocity_x >= 0 && !physics_blocked(&nudged, 0, 0, grid) &&
            physics_move(&nudged, grid).normal_y == 0) {
            nudged.velocity_x = body->velocity_x;
            *body = nudged;
            return true;
        }
    }
    return false;
}

// Feet that just miss the top of a ledge are lifted onto it.
static bool step_onto_ledge(Body *body, const Body *before, const TileGrid *grid,
                            const CaltropsTuning *tuning) {
    Body lifted = *before;
    lifted.y -= FIXED(tuning->corner_nudge);
    lifted.velocity_y = FIXED(tuning->corner_nudge);
    if (physics_blocked(&lifted, 0, 0, grid) || physics_move(&lifted, grid).normal_y >= 0) {
        return false;
    }
    *body = lifted;
    return true;
}

static TileContact move_forgivingly(Body *body, const TileGrid *grid, bool peaked,
                                    const CaltropsTuning *tuning) {
    Body before = *body;
    TileContact contact = physics_move(body, grid);
    if (contact.normal_y > 0 && slide_round_corner(body, &before, grid, tuning)) {
        contact.normal_y = 0;
    }
    bool near_miss =
        contact.normal_y == 0 && before.velocity_y >= 0 && (peaked || contact.normal_x);
    if (near_miss && step_onto_ledge(body, &before, grid, tuning)) {
        contact.normal_y = -1;
    }
    return contact;
}

// A rope catches feet that came down through it during this tick.
static EventMask catch_rope(Ninja *ninja, const Caltrops *caltrops) {
    const CaltropsTuning *tuning = &caltrops->tuning;
    Body body = ninja_body(ninja, tuning);
    for (u32 i = 0; i < CALTROPS_MAX_ROPES && caltrops->ropes[i].length; i++) {
        Body rope = rope_body(&caltrops->ropes[i]);
        Fixed depth = caltrops_depth(body.y + body.half_height, rope.y);
        if (depth <= body.velocity_y && caltrops_touch(caltrops, &body, &rope)) {
            ninja->motion.y = caltrops_wrap(body.y - depth);
            ninja->motion.speed_y = 0;
            ninja->rope_hold = (u8)tuning->rope_hold_ticks;
            ninja->coyote = 0;
            ninja->jump_buffer = 0;
            return EVENT_BIT(EVENT_ROPE_CATCH);
        }
    }
    return 0;
}

static EventMask move(Ninja *ninja, const Caltrops *caltrops, bool drops, bool peaked) {
    const CaltropsTuning *tuning = &caltrops->tuning;
    TileGrid grid = caltrops_grid(caltrops);
    Motion before = ninja->motion;
    Body body = ninja_body(ninja, tuning);
    body.flags = drops ? BODY_DROPS : 0;
    bool stood = ninja->grounded;
    if (stood) {
        parts_carry(caltrops, &body);
    }
    if (!drops && !ninja->rope_hold && parts_blow(caltrops, &body)) {
        ninja->jumping = false;
    }
    Body start = body;
    ninja->grounded = move_forgivingly(&body, &grid, peaked, tuning).normal_y < 0;
    ninja->grounded = parts_land(caltrops, &body, &start) || ninja->grounded;
    ninja->motion = motion_of(&body);

    EventMask events = ABS(body.y - before.y) > FIXED(FIELD_HEIGHT / 2) ? EVENT_BIT(EVENT_WRAP) : 0;
    if (ninja->grounded) {
        ninja->coyote = 0;
        bool thuds = !stood && before.speed_y > PER_TICK(SOFT_LANDING_SPEED);
        return events | (thuds ? EVENT_BIT(EVENT_LAND) : 0);
    }
    if (stood) {
        ninja->coyote = drops ? 0 : (u8)tuning->coyote_ticks;
        events |= drops ? EVENT_BIT(EVENT_DROP) : 0;
    }
    if (!drops && !ninja->rope_hold && body.velocity_y > 0) {
        events |= catch_rope(ninja, caltrops);
    }
    return events;
}

static void tumble(Ninja *ninja, const Caltrops *caltrops) {
    const CaltropsTuning *tuning = &caltrops->tuning;
    TileGrid grid = caltrops_grid(caltrops);
    Body body = ninja_body(ninja, tuning);
    body.velocity_y = fixed_approach(body.velocity_y, PER_TICK(tuning->fall_speed),
                                     PER_TICK_SQUARED(tuning->gravity));
    body.restitution =
        ABS(body.velocity_y) > PER_TICK(2 * SOFT_LANDING_SPEED) ? (u16)tuning->knockout_bounce : 0;
    body.friction = (u16)tuning->knockout_friction;
    ninja->grounded = physics_move(&body, &grid).normal_y < 0;
    ninja->motion = motion_of(&body);
    ninja->knockout = (u8)MIN(ninja->knockout + 1, UINT8_MAX);
}

EventMask ninja_step(Ninja *ninja, const Caltrops *caltrops, ButtonState input) {
    const CaltropsTuning *tuning = &caltrops->tuning;
    if (ninja->knockout) {
        tumble(ninja, caltrops);
        return 0;
    }
    bool was_rising = ninja->motion.speed_y < 0;
    EventMask events = dodge_step(ninja, tuning, input);
    DodgePhase dodge = dodge_phase(ninja, tuning);
    if (dodge >= DODGE_CATCHING) {
        input = (ButtonState){.held = input.held & BUTTON_JUMP}; // which still counts on a rope
    }
    if (dodge != DODGE_CATCHING) {
        run(ninja, input, caltrops);
    }
    ninja->grace = count_down(ninja->grace);
    ninja->air_jumped = ninja->air_jumped && in_the_air(ninja);
    if (ninja->rope_hold) {
        events |= ride_rope(ninja, input, tuning);
    } else {
        events |= jump(ninja, input, tuning);
        fall(ninja, input, tuning);
    }
    if (dodge == DODGE_CATCHING && in_the_air(ninja)) {
        ninja->motion.speed_y = 0;
    }
    events |= throw_star(ninja, input, tuning);
    bool peaked = was_rising && ninja->motion.speed_y >= 0;
    return events | move(ninja, caltrops, input.held & BUTTON_DOWN, peaked);
}

void ninja_knock_out(Ninja *ninja, HitCause cause, Fixed from_x, const CaltropsTuning *tuning) {
    bool to_the_left = ninja->motion.x == from_x ? !ninja->facing_left : ninja->motion.x < from_x;
    *ninja = (Ninja){
        .motion = {.x = ninja->motion.x,
                   .y = ninja->motion.y,
                   .speed_x = to_the_left ? -PER_TICK(tuning->knockout_push)
                                          : PER_TICK(tuning->knockout_push),
                   .speed_y = -PER_TICK(tuning->knockout_lift)},
        .lives = count_down(ninja->lives),
        .facing_left = !to_the_left,
        .knockout = 1,
        .hit_cause = (u8)cause,
        .wins = ninja->wins,
        .hits = ninja->hits,
    };
}
