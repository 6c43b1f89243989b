#include "kit/record.h"

#include "base/text.h"

RecordPlace record_member(const RecordPlace *record, const char *name, size_t offset, u32 count,
                          size_t stride) {
    RecordPlace member = *record;
    bool name_fits =
        TEXT_APPEND(member.name, "%s%s%s", record->name[0] ? "." : "", name, count ? "[]" : "");
    bool array_in_array = count && record->count;
    ASSERT(name_fits && !array_in_array);
    member.offset += (u32)offset;
    if (!record->count) {
        member.count = count;
        member.stride = (u32)stride;
    }
    return member;
}

void record_add_field(RecordPlace place, FieldType type, i64 low, i64 high) {
    ASSERT(place.table->count < FIELD_TABLE_CAPACITY);
    Field *field = &place.table->fields[place.table->count++];
    *field = (Field){
        .type = type,
        .offset = place.offset,
        .count = MAX(place.count, 1u),
        .stride = place.stride,
        .low = low,
        .high = high,
    };
    TEXT_COPY(field->name, place.name);
}
