// Tells whether every value of a state is within its range, cheaply enough for each tick. It looks
// at eight bytes at a time, and only at those that differ from the last ones that passed.
#ifndef ENGINE_TIMELINE_RANGE_CHECK_H
#define ENGINE_TIMELINE_RANGE_CHECK_H

#include "engine/timeline/fields.h"

// Each value in the word is a lane of these.
typedef struct RangeWord {
    u64 passed;
    u64 top_bits;
    u64 lows;
    u64 spans; // high - low
    u32 offset;
} RangeWord;

typedef struct RangeCheck {
    const FieldTable *unaligned; // set if a value straddles two words, which needs the slow check
    u32 count;
    RangeWord words[GAME_STATE_CAPACITY / 8]; // those in which some value can be out of range
} RangeCheck;

// `table` must outlive the check.
void range_check_prepare(RangeCheck *check, const FieldTable *table);

// It reads the state's size rounded up to eight bytes.
bool range_check_passes(RangeCheck *check, const void *state);

#endif
