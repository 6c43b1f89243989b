// The numbers of each earlier rules version. Never edit one: old recordings are played with them.
// A rule that came later is left out, and so is zero.
#ifndef GAME_HANDOFF_RULES_RELEASED_H
#define GAME_HANDOFF_RULES_RELEASED_H

#include "game/handoff/tuning.h"

static const HandoffTuning handoff_version_1 = {
    .run_speed = 135,
    .acceleration = 2400,
    .dash_speed = 330,
    .dash_ticks = 6,
    .dash_cooldown_ticks = 45,
    .stun_ticks = 36,
    .stun_recoil = 270,
    .grace_ticks = 40,
    .buffer_ticks = 6,
    .wind_up_ticks = 3,
    .throw_speed = 330,
    .shallow_slope = 36,
    .steep_slope = 72,
    .catch_radius = 14,
    .self_catch_ticks = 15,
    .flight_ticks = 70,
    .drop_speed = 60,
    .roll_drag = 6,
    .loose_ticks = 55,
    .return_speed = 420,
    .wall_speed = 28,
    .wall_speed_step = 5,
    .warning_ticks = 45,
    .rest_ticks = 110,
    .wall_ticks = 46,
    .bank_ticks = 44,
    .spare_ticks = 130,
    .spare_kept = 78,
    .quick_spare = 50,
    .wall_points = 10,
    .max_multiplier = 9,
    .pace = 1,
    .walls = 8,
    .door = 40,
    .quick_pace = 3,
    .bank_every = 4,
    .bumpers = 0,
    .bumper_speed = 30,
};

#endif
