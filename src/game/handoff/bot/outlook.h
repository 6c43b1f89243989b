// How a Handoff bot believes things stand: what it saw a reaction time ago, carried forward to now,
// with its own body and hands as they are. It knows no wall that has not been announced.
#ifndef GAME_HANDOFF_BOT_OUTLOOK_H
#define GAME_HANDOFF_BOT_OUTLOOK_H

#include "game/bots/bot.h"

typedef struct Place {
    Fixed x, y;
} Place;

typedef struct Outlook {
    const HandoffTuning *tuning;
    u32 seat;
    const Body *self;
    Body partner;
    HandoffBall ball;
    i32 ball_age; // ticks since the ball was where `ball` says
    bool holding;
    bool shuttered;

    const HandoffWall *first_wall; // the lowest of all, or null
    const HandoffWall *own_wall;   // the lowest in the bot's lane, or null
    Fixed ceilings[HANDOFF_SEATS]; // the underside of each lane's lowest wall
    Fixed wall_speed;
    const HandoffCourse *course; // with `ticks`, it places the bumpers, which run like a clock
    u32 ticks;
} Outlook;

// It points into the senses' states.
Outlook outlook_from(const BotSenses *senses);

// The nearest place where a seat can stand, `clearance` or more below its lane's wall.
Place outlook_standing_place(const Outlook *outlook, u32 seat, Place wanted, Fixed clearance);

// Moves a ball through the tick that lies `tick` from now. Returns false if it meets anything but
// a rail: like a person, a bot does not foresee where it goes from there.
bool outlook_fly(const Outlook *outlook, Body *ball, i32 tick);

// Within 12% of the true one, and quicker.
static inline Fixed place_distance(Place a, Place b) {
    Fixed across = ABS(a.x - b.x);
    Fixed down = ABS(a.y - b.y);
    return MAX(across, down) + MIN(across, down) / 2;
}

static inline Place place_of(const Body *body) {
    return (Place){body->x, body->y};
}

// Where a body will be if it keeps going.
static inline Place place_after(const Body *body, i32 ticks) {
    return (Place){body->x + body->velocity_x * ticks, body->y + body->velocity_y * ticks};
}

#endif
