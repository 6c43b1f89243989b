// The bot match that plays behind the menus.
#ifndef ENGINE_APP_ATTRACT_H
#define ENGINE_APP_ATTRACT_H

#include "engine/app/activity.h"
#include "engine/app/seeds.h"
#include "engine/assets/levels.h"
#include "engine/match/match.h"

typedef struct Attract {
    Match *match;
    const Levels *levels;
    Seeds *seeds;
    bool is_headless;
    TickClock clock;
    u32 serial; // the match's, while it is ours
    u32 level;
    bool is_chosen; // by the player, so the level does not change by itself
    bool is_shown;  // the host of a room has chosen `shown`, which need not be in our list
    MatchSettings shown;
} Attract;

extern const ActivityCalls attract_calls;

void attract_create(Attract *attract, Match *match, const Levels *levels, Seeds *seeds,
                    bool is_headless);

// Starts a bot match, unless one is on.
void attract_resume(Attract *attract, Microseconds now);

// The bots show the player the level that they are choosing, until the choice is forgotten.
void attract_preview(Attract *attract, u32 level, Microseconds now);
void attract_show(Attract *attract, const MatchSettings *settings, Microseconds now);
void attract_forget_choice(Attract *attract);

#endif
