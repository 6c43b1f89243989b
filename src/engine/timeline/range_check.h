// Tells whether every value of a state is within its range, cheaply enough for each tick. It looks
// at eight bytes at a time, and only at those that differ from the last ones that passed.
#ifndef ENGINE_TIMELINE_RANGE_CHECK_H
#define ENGINE_TIMELINE_RANGE_CHECK_H

#include "engine/timeline/fields.h"

// Each value in the word is a lane of these.
typedef struct RangeWord {
    u64 top_bits;
    u64 lows;
    u64 spans; // high - low
} RangeWord;

typedef struct RangeCheck {
    const FieldTable *unaligned; // set if a value straddles two words, which needs the slow check
    u32 first;                   // no value in a word before this one can be out of range,
    u32 end;                     // nor any from this one on
    u64 passed[GAME_STATE_CAPACITY / 8];
    RangeWord words[GAME_STATE_CAPACITY / 8];
} RangeCheck;

// `table` must outlive the check.
void range_check_prepare(RangeCheck *check, const FieldTable *table);

// It reads the state's size rounded up to eight bytes.
bool range_check_passes(RangeCheck *check, const void *state);

#endif
