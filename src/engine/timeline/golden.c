#include "engine/timeline/golden.h"

#include "base/hash.h"
#include "base/random.h"
#include "engine/timeline/fields.h"

#include <string.h>

#define TICKS 150000
#define TICKS_BETWEEN_HASHES 100

GoldenRun golden_start(const GameVector *vector) {
    return (GoldenRun){
        .seat_count = vector->seat_count, .button_count = vector->button_count, .random = 1};
}

bool golden_press(GoldenRun *run) {
    u32 seat = random_below(&run->random, run->seat_count);
    u32 button = random_below(&run->random, 2 * run->button_count);
    if (button < run->button_count) {
        run->buttons[seat] ^= (Buttons)(1u << button);
    }
    return run->tick < TICKS;
}

static bool is_rule(const RuleTable *rules, u32 field) {
    for (u32 i = 0; rules && i < rules->count; i++) {
        if (rules->rules[i].field == field) {
            return true;
        }
    }
    return false;
}

static u64 hash_field(const Field *field, const void *state) {
    u64 name = hash_bytes(0, field->name, strlen(field->name));
    u64 sum = 0;
    for (u32 index = 0; index < field->count; index++) {
        i64 value = field_get(field, state, index);
        sum += value ? hash_bytes(name + index, &value, sizeof(value)) : 0;
    }
    return sum;
}

// The hash is a sum, by name, of the values that are neither zero nor rules. So a later release can
// reorder the state, add fields, or turn a constant into a rule, and keep the hash of old rules.
void golden_observe(GoldenRun *run, const FieldTable *fields, const RuleTable *rules,
                    const void *state) {
    if (run->tick++ % TICKS_BETWEEN_HASHES != 0) {
        return;
    }
    u64 sum = 0;
    for (u32 i = 0; i < fields->count; i++) {
        sum += is_rule(rules, i) ? 0 : hash_field(&fields->fields[i], state);
    }
    run->hash = hash_bytes(run->hash, &sum, sizeof(sum));
}
