// Declares a piece of the state and its rows of the field table from one list, so that the two
// cannot drift:
//
//     #define STAR_FIELDS(VALUE, ARRAY, RECORD, RECORDS) VALUE(u16, age, 0, 600) ...
//     DECLARE_RECORD(Star, STAR_FIELDS);
//
//     VALUE(type, name, low, high)          u8, i8, u16, i16, u32, i32 or Fixed
//     ARRAY(type, name, count, low, high)
//     RECORD(Type, name)                    another record
//     RECORDS(Type, name, count)
//
// Order the fields so that the compiler adds no padding; the declaration checks it. An array
// cannot stand inside another.
#ifndef KIT_RECORD_H
#define KIT_RECORD_H

#include "api/rules.h"
#include "base/fixed.h"

// Where a record or a value lies in the state.
typedef struct RecordPlace {
    FieldTable *table;
    RuleTable *rules; // takes the rules of any kit/tuning.h record within; may be null
    u32 modes;        // a bit for each mode that those rules apply to
    char name[FIELD_NAME_CAPACITY];
    u32 offset;
    u32 count; // zero outside any array
    u32 stride;
} RecordPlace;

// The place of a member. `count` is zero for one that is no array.
RecordPlace record_member(const RecordPlace *record, const char *name, size_t offset, u32 count,
                          size_t stride);
void record_add_field(RecordPlace place, FieldType type, i64 low, i64 high);

#define RECORD_TYPE_u8 FIELD_U8
#define RECORD_TYPE_i8 FIELD_I8
#define RECORD_TYPE_u16 FIELD_U16
#define RECORD_TYPE_i16 FIELD_I16
#define RECORD_TYPE_u32 FIELD_U32
#define RECORD_TYPE_i32 FIELD_I32
#define RECORD_TYPE_Fixed FIELD_FIXED

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names.
#define MEMBER_VALUE(type, name, low, high) type name;
#define MEMBER_ARRAY(type, name, count, low, high) type name[count];
#define MEMBER_RECORD(Type, name) Type name;
#define MEMBER_RECORDS(Type, name, count) Type name[count];

#define SIZE_VALUE(type, name, low, high) +sizeof(type)
#define SIZE_ARRAY(type, name, count, low, high) +sizeof(type) * (size_t)(count)
#define SIZE_RECORD(Type, name) +sizeof(Type)
#define SIZE_RECORDS(Type, name, count) +sizeof(Type) * (size_t)(count)

#define ROW_PLACE(Type, name, count) \
    record_member(&place, #name, offsetof(Self, name), count, sizeof(Type))
#define ROW_ARRAY(type, name, count, low, high) \
    record_add_field(ROW_PLACE(type, name, count), RECORD_TYPE_##type, low, high);
#define ROW_VALUE(type, name, low, high) ROW_ARRAY(type, name, 0, low, high)
#define ROW_RECORDS(Type, name, count) describe_##Type(ROW_PLACE(Type, name, count));
#define ROW_RECORD(Type, name) ROW_RECORDS(Type, name, 0)

#define DECLARE_RECORD(Type, FIELDS)                                                            \
    typedef struct Type {                                                                       \
        FIELDS(MEMBER_VALUE, MEMBER_ARRAY, MEMBER_RECORD, MEMBER_RECORDS)                       \
    } Type;                                                                                     \
    static inline void describe_##Type(RecordPlace place) {                                     \
        typedef Type Self;                                                                      \
        FIELDS(ROW_VALUE, ROW_ARRAY, ROW_RECORD, ROW_RECORDS)                                   \
    }                                                                                           \
    _Static_assert(sizeof(Type) == 0 FIELDS(SIZE_VALUE, SIZE_ARRAY, SIZE_RECORD, SIZE_RECORDS), \
                   #Type " has padding: put its wider fields first, or add a spare one")
// NOLINTEND(bugprone-macro-parentheses)

#endif
