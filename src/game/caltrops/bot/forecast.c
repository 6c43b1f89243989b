#include "game/caltrops/bot/forecast.h"

#include "game/bots/reaction.h"
#include "game/caltrops/rules/ninja.h"
#include "game/caltrops/rules/star.h"

#define BLADES_WARNING_TICKS 90

_Static_assert(CALTROPS_MAX_STARS <= 32, "each star needs a bit of `overlooked`");

// `tick` is the first that the star has yet to live through. It is negative for what was seen late.
static void follow_star(Forecast *forecast, const BotSenses *senses, Star star, i32 tick) {
    const CaltropsTuning *tuning = &senses->now->caltrops.tuning;
    bool hurts = star.owner != senses->seat && forecast->flight_count < FORECAST_FLIGHTS;
    Flight *flight = hurts ? &forecast->flights[forecast->flight_count] : NULL;
    i32 first_tick = MAX(tick, 0);
    for (; star.phase == STAR_FLYING && tick < FORECAST_TICKS; tick++) {
        star_step(&star, &senses->now->caltrops);
        if (flight && tick >= 0) {
            flight->path[tick] = spot_of(star.motion);
        }
    }
    if (flight && tick > first_tick) {
        flight->first_tick = first_tick;
        flight->end_tick = tick;
        forecast->flight_count++;
    }
    Spot spot = spot_of(star.motion);
    i32 reach = tuning->run_speed * FORECAST_TICKS / TICKS_PER_SECOND + TILE_SIZE;
    bool landed = star.phase == STAR_ARMING || star.phase == STAR_ARMED;
    if (landed && ABS(spot.x - spot_of(forecast->self.motion).x) <= reach &&
        forecast->spike_count < COUNT_OF(forecast->spikes)) {
        i32 wait = star.phase == STAR_ARMING ? tuning->arming_ticks - star.age - 1 : 0;
        forecast->spikes[forecast->spike_count++] = (Spike){spot, tick + wait};
    }
}

static void follow_rival(Forecast *forecast, const BotSenses *senses, i32 tick) {
    const CaltropsTuning *tuning = &senses->now->caltrops.tuning;
    u32 seat = 1 - senses->seat;
    Ninja rival = senses->seen->caltrops.ninjas[seat];
    ButtonState input = {.held = senses->seen->held[seat]};
    forecast->rival_ready_tick = tick + rival.cooldown;
    for (; tick < FORECAST_TICKS; tick++) {
        if (ninja_step(&rival, &senses->now->caltrops, input) & EVENT_BIT(EVENT_THROW)) {
            follow_star(forecast, senses, star_thrown_by(&rival, seat, tuning), tick + 1);
            forecast->rival_ready_tick = tick + tuning->cooldown_ticks;
        }
        forecast->rival[MAX(tick, 0)] = spot_of(rival.motion);
    }
}

void forecast_make(Forecast *forecast, const BotSenses *senses, i32 lead, u32 overlooked) {
    const Caltrops *now = &senses->now->caltrops;
    i32 lag = (i32)MIN(senses->now->tick - senses->seen->tick, REACTION_MAX_TICKS);
    forecast->spike_count = 0;
    forecast->flight_count = 0;
    follow_rival(forecast, senses, -lag - lead);
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        bool own = i / CALTROPS_STARS_EACH == senses->seat;
        const Star *star = own ? &now->stars[i] : &senses->seen->caltrops.stars[i];
        if (star->phase != STAR_UNUSED && !(overlooked >> i & 1)) {
            follow_star(forecast, senses, *star, own ? -lead : -lag - lead);
        }
    }
    i32 closing_ticks = now->round_ticks + BLADES_WARNING_TICKS - now->sudden_death_tick;
    forecast->blades =
        CLAMP(closing_ticks * now->tuning.blade_speed / TICKS_PER_SECOND, 0, FIELD_WIDTH / 2);
}
