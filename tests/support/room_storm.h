// One online match of two to four machines with mixed seats, in weather drawn from the seed: links
// cut one way and both, partitions, narrow paths, and guests and hosts killed and started again at
// any moment. Machines that follow one host must confirm the same states, and so must all machines
// while the room has never been split. Each recording must replay to the hashes that were
// confirmed, and nobody may wait for ever.
#ifndef TESTS_SUPPORT_ROOM_STORM_H
#define TESTS_SUPPORT_ROOM_STORM_H

#include "base/arena.h"
#include "base/problem.h"

#define ROOM_STORM_MEMORY MEGABYTES(250)

typedef struct RoomStormCounts {
    u64 compared; // confirmed ticks that another machine had confirmed too
    u32 kills;
    u32 host_changes;
    u32 recordings;
    u32 reunited; // storms that ended with every player in one match
} RoomStormCounts;

// Rewinds `arena` when it is done, and adds to the counts.
bool room_storm_run(Arena *arena, u32 seed, RoomStormCounts *counts, Problem *problem);

#endif
