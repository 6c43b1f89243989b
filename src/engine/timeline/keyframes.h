// Snapshots far apart, for going back further than the timeline keeps them.
#ifndef ENGINE_TIMELINE_KEYFRAMES_H
#define ENGINE_TIMELINE_KEYFRAMES_H

#include "engine/timeline/timeline.h"

#define KEYFRAME_MOST 1024

typedef struct Keyframe {
    u32 tick;
    u32 bookmark; // the user's own: a place in a file, say
    Buttons held[GAME_MAX_SEATS];
    u8 *state;
} Keyframe;

typedef struct Keyframes {
    u8 *memory;
    u32 count;
    u32 capacity;
    u32 spacing; // in ticks
    bool keep_all_time;
    Keyframe frames[KEYFRAME_MOST]; // by tick. Those past `count` own the free memory
} Keyframes;

void keyframes_create(Keyframes *keyframes, Arena *arena);

// When they are full, the oldest goes; or, to keep all time, every second one.
void keyframes_reset(Keyframes *keyframes, u32 state_size, bool keep_all_time);

// Keeps the confirmed state at `tick`, if the last one is far enough back.
void keyframes_offer(Keyframes *keyframes, const Timeline *timeline, u32 tick, u32 bookmark);

void keyframes_drop_after(Keyframes *keyframes, u32 tick);

// The last one at or before `tick`, or NULL.
const Keyframe *keyframes_find(const Keyframes *keyframes, u32 tick);

#endif
