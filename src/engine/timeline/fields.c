#include "engine/timeline/fields.h"

#include "base/fixed.h"
#include "base/text.h"

#include <string.h>

static const struct {
    u32 size;
    i64 low;
    i64 high;
} TYPES[FIELD_TYPE_COUNT] = {
    [FIELD_U8] = {1, 0, UINT8_MAX},
    [FIELD_I8] = {1, INT8_MIN, INT8_MAX},
    [FIELD_U16] = {2, 0, UINT16_MAX},
    [FIELD_I16] = {2, INT16_MIN, INT16_MAX},
    [FIELD_U32] = {4, 0, UINT32_MAX},
    [FIELD_I32] = {4, INT32_MIN, INT32_MAX},
    [FIELD_FIXED] = {4, INT32_MIN, INT32_MAX},
};

u32 field_size(const Field *field) {
    return TYPES[field->type].size;
}

i64 field_get(const Field *field, const void *state, u32 index) {
    const u8 *at = (const u8 *)state + field->offset + (size_t)index * field->stride;
    u32 size = TYPES[field->type].size;
    i64 value = 0;
    for (u32 i = 0; i < size; i++) {
        value |= (i64)at[i] << (8 * i);
    }
    return value > TYPES[field->type].high ? value - ((i64)1 << (8 * size)) : value;
}

void field_set(const Field *field, void *state, u32 index, i64 value) {
    u8 *at = (u8 *)state + field->offset + (size_t)index * field->stride;
    for (u32 i = 0; i < TYPES[field->type].size; i++) {
        at[i] = (u8)((u64)value >> (8 * i));
    }
}

FieldText field_name(const Field *field, u32 index) {
    FieldText name;
    const char *brackets = strstr(field->name, "[]");
    if (brackets) {
        TEXT_FORMAT(name.text, "%.*s[%u]%s", (int)(brackets - field->name), field->name, index,
                    brackets + 2);
    } else {
        TEXT_COPY(name.text, field->name);
    }
    return name;
}

FieldText field_value(const Field *field, const void *state, u32 index) {
    FieldText out;
    i64 value = field_get(field, state, index);
    if (field->type != FIELD_FIXED) {
        TEXT_FORMAT(out.text, "%lld", (long long)value);
        return out;
    }
    // Five decimals tell any two values apart.
    i64 size = ABS(value);
    TEXT_FORMAT(out.text, "%s%u.%05u", value < 0 ? "-" : "", (u32)(size / FIXED_ONE),
                (u32)(size % FIXED_ONE * 100000 / FIXED_ONE));
    for (size_t end = strlen(out.text); out.text[end - 1] == '0' && out.text[end - 2] != '.';) {
        out.text[--end] = 0;
    }
    return out;
}

static bool is_plain_name(const char name[FIELD_NAME_CAPACITY]) {
    for (u32 i = 0; i < FIELD_NAME_CAPACITY; i++) {
        if (name[i] <= ' ' || name[i] > '~') {
            return i > 0 && name[i] == 0;
        }
    }
    return false;
}

static bool claim_bytes(const Field *field, u32 state_size, u8 *claimed) {
    u32 size = TYPES[field->type].size;
    if (field->count == 0 ||
        field->offset + (u64)(field->count - 1) * field->stride + size > state_size) {
        return false;
    }
    for (u32 index = 0; index < field->count; index++) {
        for (u32 i = 0; i < size; i++) {
            if (claimed[field->offset + index * field->stride + i]++) {
                return false;
            }
        }
    }
    return true;
}

bool fields_check_table(const FieldTable *table, u32 state_size, Problem *problem) {
    if (state_size == 0 || state_size > GAME_STATE_CAPACITY ||
        table->count > FIELD_TABLE_CAPACITY) {
        return problem_set(problem, PROBLEM_TOO_BIG,
                           "its state has %u bytes in %u fields, and the limits are %u and %u",
                           state_size, table->count, GAME_STATE_CAPACITY, FIELD_TABLE_CAPACITY);
    }
    u8 claimed[GAME_STATE_CAPACITY] = {0};
    for (u32 i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        if (!is_plain_name(field->name) || field->type >= FIELD_TYPE_COUNT) {
            return problem_set(problem, PROBLEM_INVALID, "field %u has a bad name or type", i);
        }
        if (field->low > field->high || field->low < TYPES[field->type].low ||
            field->high > TYPES[field->type].high) {
            return problem_set(problem, PROBLEM_INVALID, "the range of %s does not fit its type",
                               field->name);
        }
        if (!claim_bytes(field, state_size, claimed)) {
            return problem_set(problem, PROBLEM_INVALID,
                               "%s overlaps another field or lies outside the state", field->name);
        }
    }
    const u8 *gap = memchr(claimed, 0, state_size);
    return !gap || problem_set(problem, PROBLEM_INVALID, "no field covers byte %u of the state",
                               (u32)(gap - claimed));
}

FieldItem fields_find_stray(const FieldTable *table, const void *state) {
    for (u32 i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        for (u32 index = 0; index < field->count; index++) {
            i64 value = field_get(field, state, index);
            if (value < field->low || value > field->high) {
                return (FieldItem){field, index};
            }
        }
    }
    return (FieldItem){0};
}

bool fields_check_state(const FieldTable *table, const void *state, Problem *problem) {
    FieldItem stray = fields_find_stray(table, state);
    return !stray.field ||
           problem_set(problem, PROBLEM_INVALID, "%s is %s, which is out of its range",
                       field_name(stray.field, stray.index).text,
                       field_value(stray.field, state, stray.index).text);
}

void fields_clamp(const FieldTable *table, void *state) {
    for (u32 i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        for (u32 index = 0; index < field->count; index++) {
            i64 value = field_get(field, state, index);
            field_set(field, state, index, CLAMP(value, field->low, field->high));
        }
    }
}

bool fields_same_layout(const FieldTable *a, const FieldTable *b) {
    for (u32 i = 0; i < a->count && i < b->count; i++) {
        const Field *x = &a->fields[i];
        const Field *y = &b->fields[i];
        if (x->type != y->type || x->offset != y->offset || x->count != y->count ||
            x->stride != y->stride || strcmp(x->name, y->name) != 0) {
            return false;
        }
    }
    return a->count == b->count;
}

static u32 write_differences(const FieldTable *table, const void *a, const void *b,
                             const char *separator, u32 most, Writer *out) {
    u32 count = 0;
    for (u32 i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        for (u32 index = 0; index < field->count; index++) {
            if (field_get(field, a, index) != field_get(field, b, index) && count++ < most) {
                write_text(out, "%s%s: %s / %s", count > 1 ? separator : "",
                           field_name(field, index).text, field_value(field, a, index).text,
                           field_value(field, b, index).text);
            }
        }
    }
    return count;
}

u32 fields_write_differences(const FieldTable *table, const void *a, const void *b,
                             const char *separator, Writer *out) {
    return write_differences(table, a, b, separator, UINT32_MAX, out);
}

void fields_list_differences(const FieldTable *table, const void *a, const void *b, char *out,
                             u32 capacity) {
    Writer text = writer_make(out, capacity - 1);
    u32 count = write_differences(table, a, b, ", ", FIELDS_LISTED, &text);
    if (count > FIELDS_LISTED) {
        write_text(&text, ", and %u more", count - FIELDS_LISTED);
    }
    out[text.size] = 0;
}

void fields_write(const FieldTable *table, u32 state_size, Writer *out) {
    write_varint(out, state_size);
    write_varint(out, table->count);
    const char *previous = "";
    for (u32 i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        u8 shared = 0;
        while (previous[shared] && previous[shared] == field->name[shared]) {
            shared++;
        }
        write_u8(out, shared);
        write_string(out, field->name + shared);
        write_u8(out, (u8)field->type);
        write_varint(out, field->offset);
        write_varint(out, field->count);
        write_varint(out, field->stride);
        previous = field->name;
    }
}

bool fields_read(FieldTable *table, u32 *state_size, Bytes stored, Problem *problem) {
    Reader reader = reader_make(stored);
    *state_size = read_varint(&reader);
    table->count = read_varint(&reader);
    const char *previous = "";
    for (u32 i = 0; i < MIN(table->count, FIELD_TABLE_CAPACITY) && !reader.failed; i++) {
        Field *field = &table->fields[i];
        u32 shared = read_u8(&reader);
        if (shared > strlen(previous)) {
            reader_fail(&reader);
            break;
        }
        memcpy(field->name, previous, shared);
        read_string(&reader, field->name + shared, FIELD_NAME_CAPACITY - shared);
        field->type = read_u8(&reader);
        field->offset = read_varint(&reader);
        field->count = read_varint(&reader);
        field->stride = read_varint(&reader);
        field->low = TYPES[field->type % FIELD_TYPE_COUNT].low;
        field->high = TYPES[field->type % FIELD_TYPE_COUNT].high;
        previous = field->name;
    }
    if (!reader_done(&reader)) {
        return problem_set(problem, PROBLEM_DAMAGED, "its field table cannot be read");
    }
    return fields_check_table(table, *state_size, problem);
}
