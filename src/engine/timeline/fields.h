// Reads a state through its field table: checking it, showing it and storing the table.
#ifndef ENGINE_TIMELINE_FIELDS_H
#define ENGINE_TIMELINE_FIELDS_H

#include "api/rules.h"
#include "base/bytes.h"
#include "base/problem.h"

// The most that fields_write produces.
#define FIELDS_STORED_CAPACITY (FIELD_TABLE_CAPACITY * (FIELD_NAME_CAPACITY + 12) + 8)

// How many fields a banner names before "and 12 more", and the room that takes.
#define FIELDS_LISTED 6
#define FIELDS_LIST_CAPACITY 768

typedef struct FieldText {
    char text[FIELD_NAME_CAPACITY + 8];
} FieldText;

// One value of a field.
typedef struct FieldItem {
    const Field *field; // NULL for none
    u32 index;
} FieldItem;

u32 field_size(const Field *field);
i64 field_get(const Field *field, const void *state, u32 index);
void field_set(const Field *field, void *state, u32 index, i64 value);

// "world.players[1].motion.x" and "12.5".
FieldText field_name(const Field *field, u32 index);
FieldText field_value(const Field *field, const void *state, u32 index);

// A table is outside data too. Nothing else here may be given one that failed this.
bool fields_check_table(const FieldTable *table, u32 state_size, Problem *problem);

// Both look for the first value that is out of its range.
FieldItem fields_find_stray(const FieldTable *table, const void *state);
bool fields_check_state(const FieldTable *table, const void *state, Problem *problem);

// Brings every value within its range.
void fields_clamp(const FieldTable *table, void *state);

bool fields_same_layout(const FieldTable *a, const FieldTable *b);

// Writes "name: a / b" and `separator` for each value that differs, and counts them.
u32 fields_write_differences(const FieldTable *table, const void *a, const void *b,
                             const char *separator, Writer *out);

// The first few of those, for a sentence: "a: 1 / 2, b: 3 / 4, and 12 more".
void fields_list_differences(const FieldTable *table, const void *a, const void *b, char *out,
                             u32 capacity);

// Ranges are not stored: a table that is read back allows all that its types hold.
void fields_write(const FieldTable *table, u32 state_size, Writer *out);
bool fields_read(FieldTable *table, u32 *state_size, Bytes stored, Problem *problem);

#endif
