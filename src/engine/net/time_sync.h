// Keeps the players' clocks level, so that they share the rollbacks evenly.
//
// Each measures its frame advantage over each peer: how far its own clock is past that peer's
// newest input when it arrives. A lost packet gives no sample, and so no false one. Half the
// difference between two peers' advantages is how far one is ahead of the other. Each lengthens its
// ticks a little to give back what it is ahead on average.
#ifndef ENGINE_NET_TIME_SYNC_H
#define ENGINE_NET_TIME_SYNC_H

#include "engine/net/messages.h"
#include "engine/timeline/tick_clock.h"

// Advantages are in 256ths of a tick.
#define ADVANTAGE_TICK 256
#define ADVANTAGE_UNKNOWN INT16_MIN

typedef struct Advantage {
    u32 samples;
    i32 sum; // a moving average, times its length
    bool knows_theirs;
    i32 theirs;
} Advantage;

typedef struct TimeSync {
    Advantage over[ROOM_MEMBERS];
    i32 drift; // parts in a million
    u32 pause; // ticks still to sit out
    u32 calm;  // ticks until the advantages can be trusted again
} TimeSync;

void time_sync_forget(TimeSync *sync, u32 member);
void time_sync_observe(TimeSync *sync, u32 member, i32 advantage);
void time_sync_hear(TimeSync *sync, u32 member, i32 theirs);

// What to tell that peer.
i16 time_sync_advantage(const TimeSync *sync, u32 member);

// Once a tick. Returns the tick's length in nanoseconds, and whether to sit it out. All but one
// player `follow`, learning how their clocks differ in speed; if all did, they would chase each
// other.
i64 time_sync_step(TimeSync *sync, Members peers, bool follows, bool *pauses);

#endif
