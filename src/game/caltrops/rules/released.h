// The numbers of each earlier rules version. Never edit one: old recordings are played with them.
// A rule that came later is left out, and so is zero.
#ifndef GAME_CALTROPS_RULES_RELEASED_H
#define GAME_CALTROPS_RULES_RELEASED_H

#include "game/caltrops/tuning.h"

static const CaltropsTuning caltrops_version_1 = {
    .run_speed = 150,
    .ground_acceleration = 1800,
    .air_acceleration = 1300,
    .air_drag = 600,
    .jump_speed = 365,
    .gravity = 1150,
    .released_gravity = 300,
    .apex_gravity = 55,
    .apex_speed = 50,
    .fall_speed = 290,
    .dive_speed = 420,
    .coyote_ticks = 6,
    .buffer_ticks = 6,
    .corner_nudge = 5,
    .rope_hold_ticks = 9,
    .rope_sag = 9,
    .rope_speed = 430,
    .rope_jump_speed = 510,
    .wind_up_ticks = 5,
    .wind_up_fall_speed = 90,
    .cooldown_ticks = 55,
    .throw_kick = 170,
    .star_speed = 170,
    .star_gravity = 500,
    .star_fall_speed = 420,
    .star_bounce = 70,
    .star_release_ticks = 4,
    .star_flight_ticks = 180,
    .arming_ticks = 30,
    .hit_stop_ticks = 8,
    .knockout_lift = 260,
    .knockout_push = 90,
    .knockout_bounce = 45,
    .knockout_friction = 25,
    .lives = 5,
    .sudden_death = 20,
    .blade_speed = 26,
    .ninja_half_width = 5,
    .ninja_half_height = 9,
    .star_radius = 4,
    .caltrop_radius = 3,
};

#endif
