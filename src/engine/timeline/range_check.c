#include "engine/timeline/range_check.h"

#include <string.h>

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
        word->passed |= span != mask; // for now: whether the word needs checking
    }
}

void range_check_prepare(RangeCheck *check, const FieldTable *table) {
    memset(check, 0, sizeof(*check));
    for (u32 i = 0; i < table->count; i++) {
        add_lanes(check, table, &table->fields[i]);
    }
    for (u32 i = 0; i < COUNT_OF(check->words); i++) {
        RangeWord word = check->words[i];
        if (word.passed) {
            word.passed = word.lows;
            word.offset = i * 8;
            check->words[check->count++] = word;
        }
    }
}

// Unsigned, value - low <= span. Setting the top bits first keeps a borrow within its lane.
static bool lanes_pass(const RangeWord *word, u64 values) {
    u64 top = word->top_bits;
    u64 above = ((values | top) - (word->lows & ~top)) ^ ((values ^ ~word->lows) & top);
    u64 rest_fits = (word->spans | top) - (above & ~top);
    return (((above & ~word->spans) | ~((above ^ word->spans) | rest_fits)) & top) == 0;
}

bool range_check_passes(RangeCheck *check, const void *state) {
    if (check->unaligned) {
        return !fields_find_stray(check->unaligned, state).field;
    }
    for (RangeWord *word = check->words, *end = word + check->count; word < end; word++) {
        u64 values = 0;
        memcpy(&values, (const u8 *)state + word->offset, sizeof(values));
        if (values != word->passed) {
            if (!lanes_pass(word, values)) {
                return false;
            }
            word->passed = values;
        }
    }
    return true;
}
