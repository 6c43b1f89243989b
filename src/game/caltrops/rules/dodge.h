// The dodge: a short wind-up, a dash that catches rivals' stars, and a stumble if it caught none.
// It changes nothing but the ninja, so a bot can try it on a copy.
#ifndef GAME_CALTROPS_RULES_DODGE_H
#define GAME_CALTROPS_RULES_DODGE_H

#include "game/sim/mode.h"

typedef enum DodgePhase {
    DODGE_NONE,
    DODGE_WIND_UP,
    DODGE_CATCHING,
    DODGE_RECOVERY,
} DodgePhase;

static inline DodgePhase dodge_phase(const Ninja *ninja, const CaltropsTuning *tuning) {
    if (ninja->dodge <= tuning->dodge_wind_up_ticks) {
        return ninja->dodge ? DODGE_WIND_UP : DODGE_NONE;
    }
    return ninja->dodge <= tuning->dodge_wind_up_ticks + tuning->dodge_ticks ? DODGE_CATCHING
                                                                             : DODGE_RECOVERY;
}

// One tick, before the ninja moves.
EventMask dodge_step(Ninja *ninja, const CaltropsTuning *tuning, ButtonState input);

// Ends the dodge with a leap, and readies the next throw and the next dodge.
void dodge_catch(Ninja *ninja, const CaltropsTuning *tuning);

#endif
