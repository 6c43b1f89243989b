#include "game/caltrops/rules/ghost.h"

#include "game/caltrops/rules/ninja.h"

#define GHOST_Y FIXED(2 * TILE_SIZE)          // under a ceiling one tile thick
#define GHOST_MARGIN FIXED(3 * TILE_SIZE / 2) // and inside such walls

static Fixed within_walls(Fixed x) {
    return CLAMP(x, GHOST_MARGIN, FIXED(FIELD_WIDTH) - GHOST_MARGIN);
}

// The first star takes half a cooldown, so that nobody is punished at once for a hit.
void ghost_rise(Ninja *ninja, const CaltropsTuning *tuning) {
    ninja->ghost = true;
    ninja->grounded = false;
    ninja->motion = (Motion){.x = within_walls(ninja->motion.x), .y = GHOST_Y};
    ninja->cooldown = (u8)(tuning->ghost_cooldown_ticks / 2);
}

// A ghost stops while it winds up, which shows those below where the star will fall.
static void drift(Ninja *ninja, const CaltropsTuning *tuning, ButtonState input) {
    i32 direction = ninja->wind_up ? 0 : ninja_steering(input);
    Motion *motion = &ninja->motion;
    motion->speed_x = fixed_approach(motion->speed_x, direction * PER_TICK(tuning->ghost_speed),
                                     PER_TICK_SQUARED(tuning->air_drag));
    motion->x = within_walls(motion->x + motion->speed_x);
    if (direction) {
        ninja->facing_left = direction < 0;
    }
}

// Holding the button is enough, since the wait is too long to time a press by.
EventMask ghost_step(Ninja *ninja, const CaltropsTuning *tuning, ButtonState input) {
    ninja->knockout = (u8)MIN(ninja->knockout + 1, UINT8_MAX);
    drift(ninja, tuning, input);
    EventMask events = ninja->cooldown == 1 ? EVENT_BIT(EVENT_THROW_READY) : 0;
    ninja->cooldown = count_down(ninja->cooldown);
    if (ninja->wind_up == 1) {
        ninja->cooldown = (u8)tuning->ghost_cooldown_ticks;
        events |= EVENT_BIT(EVENT_THROW);
    }
    if (ninja->wind_up) {
        ninja->wind_up--;
    } else if ((input.held & BUTTON_THROW) && !ninja->cooldown) {
        ninja->wind_up = (u8)MAX(tuning->ghost_wind_up_ticks, 1);
        events |= EVENT_BIT(EVENT_WIND_UP);
    }
    return events;
}
