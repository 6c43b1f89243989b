#include "game/caltrops/rules/dodge.h"

#include "game/caltrops/rules/ninja.h"

#define CATCH_GRACE_TICKS 8 // or the leap would carry the catcher into the rest of a fan

EventMask dodge_step(Ninja *ninja, const CaltropsTuning *tuning, ButtonState input) {
    DodgePhase before = dodge_phase(ninja, tuning);
    i32 length = tuning->dodge_wind_up_ticks + tuning->dodge_ticks + tuning->dodge_recovery_ticks;
    EventMask events = 0;
    ninja->dodge_cooldown = count_down(ninja->dodge_cooldown);
    if (ninja->dodge) {
        ninja->dodge = ninja->dodge < length ? (u8)(ninja->dodge + 1) : 0;
    } else if ((input.pressed & BUTTON_DODGE) && tuning->dodge && !ninja->dodge_cooldown) {
        ninja->dodge = 1;
        ninja->dodge_cooldown = (u8)tuning->dodge_cooldown_ticks;
        events = EVENT_BIT(EVENT_DODGE);
    }
    // The direction is read as the wind-up ends, so it may be pressed a little after the button.
    if (dodge_phase(ninja, tuning) == DODGE_CATCHING && before != DODGE_CATCHING) {
        i32 direction = ninja_steering(input);
        ninja->motion.speed_x = direction * PER_TICK(tuning->dodge_speed);
        ninja->facing_left = direction ? direction < 0 : ninja->facing_left;
        ninja->wind_up = 0;
        ninja->throw_buffer = 0;
        ninja->jump_buffer = 0;
        ninja->jumping = false;
    }
    return events;
}

void dodge_catch(Ninja *ninja, const CaltropsTuning *tuning) {
    ninja->dodge = 0;
    ninja->dodge_cooldown = 0;
    ninja->cooldown = 0;
    ninja->grace = MAX(ninja->grace, CATCH_GRACE_TICKS);
    ninja_launch(ninja, tuning->catch_lift, tuning);
}
