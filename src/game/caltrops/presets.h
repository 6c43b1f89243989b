// The presets that come with the game. Each is a different way to spend a match.
#ifndef GAME_CALTROPS_PRESETS_H
#define GAME_CALTROPS_PRESETS_H

#include "api/game.h"

static const GamePreset caltrops_presets[] = {
    {"Standard", "Stars, caltrops and the catch.", ""},
    {"Classic", "The first release's rules, exactly: there is no catch.", "dodge=0"},
    {"Party", "Prizes, bouncing stars and stomping, with a shield for whoever is last.",
     "pickups=1, head_start=1, bouncing_stars=1, stomp=1"},
    {"Duellist", "Two stars each, which seek their mark. Catch them, and fetch your own.",
     "two_stars=1, homing_stars=1, double_jump=1"},
    {"Turf war", "Your caltrops spare you, patrol your ground, and stay between rounds.",
     "loyal_caltrops=1, crawling_caltrops=1, lasting_caltrops=1"},
    {"Fireworks", "Fans of bombs light up the night. A shield forgives one mistake.",
     "triple_throw=1, bombs=1, darkness=1, fading_caltrops=1, shields=1"},
    {"Blizzard", "Stars drift on the wind like snow, over floors of ice.",
     "ice=1, wind=1, feather_stars=1, triple_throw=1, fading_caltrops=1"},
    {"Moon", "Long, slow leaps, heads to land on, and stars that no roof stops.",
     "low_gravity=1, stomp=1, drill_stars=1"},
};
_Static_assert(COUNT_OF(caltrops_presets) <= GAME_MAX_PRESETS, "too many presets");

#endif
