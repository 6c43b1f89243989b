// A match with every seat on this machine, and the time tools that only such a match allows.
#ifndef ENGINE_APP_LOCAL_H
#define ENGINE_APP_LOCAL_H

#include "engine/app/activity.h"
#include "engine/app/loop.h"
#include "engine/timeline/keyframes.h"

typedef struct Local {
    Match *match;
    Keyframes *keyframes;
    bool is_headless; // it runs flat out
    TickClock clock;
    bool rewinding;
    Loop loop;
} Local;

extern const ActivityCalls local_calls;

void local_create(Local *local, Arena *arena, Match *match, Keyframes *keyframes, bool is_headless);

// Names the seats, the first person after `owner`. `delay` may be DELAY_AUTO.
void local_start(Local *local, const MatchStart *start, const char *owner, i32 delay,
                 Microseconds now);

// At the match's last tick; or, headless and with none, at its first result.
bool local_is_over(const Local *local);

// Whether a person would lose something by looking away: they have a seat, and no loop is on.
bool local_needs_attention(const Local *local);

// Marks the loop's start, then its end, then plays on.
void local_press_loop(Local *local);

// The match goes on from `state`, at the present tick.
void local_load(Local *local, const void *state);

#endif
