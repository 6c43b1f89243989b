#include "engine/timeline/range_check.h"

#include <string.h>

#define BLOCK_WORDS 8

static void add_lanes(RangeCheck *check, const FieldTable *table, const Field *field) {
    u32 size = field_size(field);
    u64 mask = ((u64)1 << 8 * size) - 1;
    u64 span = (u64)(field->high - field->low);
    for (u32 index = 0; index < field->count; index++) {
        u32 offset = field->offset + index * field->stride;
        u32 shift = offset % 8 * 8;
        RangeWord *word = &check->words[offset / 8];
        check->unaligned = offset % 8 + size > 8 ? table : check->unaligned;
        word->top_bits |= (mask / 2 + 1) << shift;
        word->lows |= ((u64)field->low & mask) << shift;
        word->spans |= span << shift;
        check->passed[offset / 8] = word->lows;
        if (span != mask) {
            check->first = MIN(check->first, offset / 8);
            check->end = MAX(check->end, offset / 8 + 1);
        }
    }
}

void range_check_prepare(RangeCheck *check, const FieldTable *table) {
    memset(check, 0, sizeof(*check));
    check->first = COUNT_OF(check->words);
    for (u32 i = 0; i < table->count; i++) {
        add_lanes(check, table, &table->fields[i]);
    }
}

// Unsigned, value - low <= span. Setting the top bits first keeps a borrow within its lane.
static bool lanes_pass(const RangeWord *word, u64 values) {
    u64 top = word->top_bits;
    u64 above = ((values | top) - (word->lows & ~top)) ^ ((values ^ ~word->lows) & top);
    u64 rest_fits = (word->spans | top) - (above & ~top);
    return (((above & ~word->spans) | ~((above ^ word->spans) | rest_fits)) & top) == 0;
}

static u64 word_at(const void *state, size_t index) {
    u64 values = 0;
    memcpy(&values, (const u8 *)state + 8 * index, sizeof(values));
    return values;
}

static inline bool words_pass(RangeCheck *check, const void *state, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        u64 values = word_at(state, i);
        if (values != check->passed[i]) {
            if (!lanes_pass(&check->words[i], values)) {
                return false;
            }
            check->passed[i] = values;
        }
    }
    return true;
}

// Written out, so that it has no branches.
static bool block_differs(const u64 *passed, const void *block) {
    return ((passed[0] ^ word_at(block, 0)) | (passed[1] ^ word_at(block, 1)) |
            (passed[2] ^ word_at(block, 2)) | (passed[3] ^ word_at(block, 3)) |
            (passed[4] ^ word_at(block, 4)) | (passed[5] ^ word_at(block, 5)) |
            (passed[6] ^ word_at(block, 6)) | (passed[7] ^ word_at(block, 7))) != 0;
}

bool range_check_passes(RangeCheck *check, const void *state) {
    if (check->unaligned) {
        return !fields_find_stray(check->unaligned, state).field;
    }
    size_t i = check->first;
    for (; i + BLOCK_WORDS <= check->end; i += BLOCK_WORDS) {
        if (block_differs(check->passed + i, (const u8 *)state + 8 * i) &&
            !words_pass(check, state, i, i + BLOCK_WORDS)) {
            return false;
        }
    }
    return words_pass(check, state, i, check->end);
}
