// The field table: the name, type, place and valid range of everything in the state. It gives the
// engine validation, migration, desync reports and the inspector. game/sim/record.h makes it.
#ifndef API_FIELDS_H
#define API_FIELDS_H

#include "base/types.h"

#define FIELD_NAME_CAPACITY 64
#define FIELD_TABLE_CAPACITY 512

// Stored in files: the values never change.
typedef enum FieldType {
    FIELD_U8,
    FIELD_I8,
    FIELD_U16,
    FIELD_I16,
    FIELD_U32,
    FIELD_I32,
    FIELD_FIXED, // an i32 with 16 bits of fraction
    FIELD_TYPE_COUNT,
} FieldType;

// `count` values, `stride` bytes apart. In a name such as "caltrops.ninjas[].body.x", the
// brackets stand for the index. This struct is frozen.
typedef struct Field {
    char name[FIELD_NAME_CAPACITY];
    u32 type;
    u32 offset;
    u32 count;
    u32 stride;
    i64 low;
    i64 high;
} Field;

// The fields cover each byte of the state exactly once.
typedef struct FieldTable {
    u32 size;
    u32 count;
    Field fields[FIELD_TABLE_CAPACITY];
} FieldTable;

#endif
