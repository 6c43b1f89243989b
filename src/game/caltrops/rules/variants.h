// The numbers of the variants. Each variant is a switch in tuning.h, and any may be on together.
#ifndef GAME_CALTROPS_RULES_VARIANTS_H
#define GAME_CALTROPS_RULES_VARIANTS_H

#include "game/caltrops/rules/state.h"

// Speeds are pixels a second, and accelerations pixels a second squared.
enum {
    FAN_STARS = 3,
    FAN_SPEED = 85, // of the outer stars, to either side
    HOMING_ACCELERATION = 520,
    HOMING_SPEED = 150,
    BOUNCE_SPEED = 230,
    DRILL_SPEED = 90,
    FEATHER_SPEED = 75,
    FEATHER_LIFETIMES = 3, // times star_flight_ticks
    SCARCE_THROWS = 2,

    BLAST_RADIUS = 26, // pixels
    BLAST_TICKS = 8,
    CRAWL_SPEED = 24,
    FADE_TICKS = 150,
    START_CLEARANCE = 40, // pixels around a start, which lasting caltrops are cleared from

    AIR_JUMP_PERCENT = 90, // of jump_speed
    STOMP_BOUNCE_SPEED = 300,
    LOW_GRAVITY_PERCENT = 45,
    LOW_GRAVITY_FALL_PERCENT = 60,
    LOW_GRAVITY_LAUNCH_PERCENT = 78,
    ICE_GRIP_PERCENT = 13,

    WIND_SPEED = 75,
    WIND_GUST_TICKS = 240, // one way, and then the other
    WIND_RISE_TICKS = 45,
    WIND_STAR_PULL = 5,  // a star's acceleration, as times the wind's speed
    LANTERN_RADIUS = 52, // pixels that a ninja lights in the dark

    SHIELD_GRACE_TICKS = 40, // after one breaks
    PICKUP_WAIT_TICKS = 120,
    PICKUP_STAY_TICKS = 420,
    PICKUP_RADIUS = 8, // pixels
};

static inline u32 variants_stars_a_throw(const Ninja *ninja, const CaltropsTuning *tuning) {
    return (tuning->triple_throw || ninja->has_fan) && !ninja->ghost ? FAN_STARS : 1;
}

static inline bool variants_can_air_jump(const Ninja *ninja, const CaltropsTuning *tuning) {
    return (tuning->double_jump || ninja->has_wings) && !ninja->air_jumped;
}

#endif
