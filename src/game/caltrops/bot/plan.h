// A few button presses that a Caltrops bot has in mind, and what it thinks of them. A plan is
// judged by playing it through the real rules, so bots keep up with any change to tuning.h.
#ifndef GAME_CALTROPS_BOT_PLAN_H
#define GAME_CALTROPS_BOT_PLAN_H

#include "game/caltrops/bot/route.h"

// From `first` up to `end`. Zero is never.
typedef struct Hold {
    i32 first, end;
} Hold;

typedef struct Plan {
    Buttons opening; // left, right or neither, until `turn_tick`
    Buttons closing; // and after it
    i32 turn_tick;
    Hold jump;
    Hold drop;
    Hold attack;
    Hold dodge;
} Plan;

typedef enum Errand {
    ERRAND_HUNT,   // gets above its target, and keeps clear until it is
    ERRAND_ROAM,   // heads straight for `goal`, which gets it out of dead ends
    ERRAND_FETCH,  // follows `route` to a pickup, or to a star of its own
    ERRAND_FLUSH,  // follows `route` to a target that does not fight back
    ERRAND_AMBUSH, // waits where its target falls through the field again and again
} Errand;

// What the bot is after, for a second or two.
typedef struct Mood {
    Errand errand;
    bool hesitates; // lets its chances to throw go by
    bool catches;   // thinks of catching a star that would hit it
    u32 target;     // a seat
    Spot goal;
    i32 aim_error;  // pixels
    i32 caution;    // points lost for each tick spent under a rival who can throw
    u64 overlooked; // a bit for each star that it fails to notice
    Route route;    // to `goal`
} Mood;

Buttons plan_buttons(const Plan *plan, i32 tick);

// What is left of the plan after `ticks`.
Plan plan_after(Plan plan, i32 ticks);

// A new plan, or `like` with one thing changed.
Plan plan_invent(const Plan *like, u32 *random);

// Higher is better.
i32 plan_score(const Plan *plan, const Forecast *forecast, const Mood *mood, const Caltrops *now);

#endif
