#include "engine/match/rules.h"

#include "base/text.h"
#include "engine/timeline/fields.h"

static const Field *field_of(const GameCode *code, const GameRule *rule) {
    return &code->fields.fields[rule->field];
}

const GameRule *rules_find(const GameCode *code, u32 modes, Span name) {
    for (u32 i = 0; i < code->rules.count; i++) {
        const GameRule *rule = &code->rules.rules[i];
        if ((rule->modes & modes) && span_is(name, rule->name)) {
            return rule;
        }
    }
    return NULL;
}

i32 rules_clamp(const GameCode *code, const GameRule *rule, i32 value) {
    const Field *field = field_of(code, rule);
    return (i32)CLAMP(value, field->low, field->high);
}

static bool refuse_name(const GameCode *code, u32 modes, Span name, Problem *problem) {
    char raw[GAME_RULE_NAME_CAPACITY * 2];
    char shown[sizeof(raw)];
    char names[PROBLEM_TEXT_CAPACITY] = "";
    span_copy(raw, sizeof(raw), name);
    text_clean(shown, sizeof(shown), raw);
    for (u32 i = 0; i < code->rules.count; i++) {
        const GameRule *rule = &code->rules.rules[i];
        if (rule == rules_find(code, modes, span_of(rule->name))) {
            TEXT_APPEND(names, "%s%s", names[0] ? ", " : "", rule->name);
        }
    }
    return problem_set(problem, PROBLEM_USAGE, "There is no rule \"%s\"%s. %s%s.", shown,
                       rules_find(code, UINT32_MAX, name) ? " in this mode" : "",
                       names[0] ? "The rules are " : "This game has none", names);
}

// A switch is a rule from 0 to 1.
static bool read_value(Span text, const Field *field, i64 *value) {
    if (field->low == 0 && field->high == 1 && (span_is(text, "on") || span_is(text, "off"))) {
        *value = span_is(text, "on");
        return true;
    }
    return span_to_integer(text, field->low, MIN(field->high, INT32_MAX), value);
}

bool rules_parse(const GameCode *code, u32 modes, const char *text, RuleValue *value,
                 Problem *problem) {
    Span rest = span_of(text);
    Span name = span_trim(span_take(&rest, '='));
    const GameRule *rule = rules_find(code, modes, name);
    if (!rule) {
        return refuse_name(code, modes, name, problem);
    }
    const Field *field = field_of(code, rule);
    i64 number = 0;
    if (!read_value(span_trim(rest), field, &number)) {
        return problem_set(problem, PROBLEM_USAGE,
                           "The rule %s takes a whole number from %lld to %lld (%s), as in %s=%d.",
                           rule->name, (long long)field->low, (long long)field->high, rule->unit,
                           rule->name, rule->usual);
    }
    *value = (RuleValue){.value = (i32)number};
    TEXT_COPY(value->name, rule->name);
    return true;
}

void rules_print(const GameCode *code, u32 mode, const void *state) {
    char line[256];
    TEXT_FORMAT(line, "Rules of %s:", code->description.mode_names[mode]);
    platform_print(code->platform, line);
    for (u32 i = 0; i < code->rules.count; i++) {
        const GameRule *rule = &code->rules.rules[i];
        const Field *field = field_of(code, rule);
        if (rule->modes >> mode & 1) {
            TEXT_FORMAT(line, "  %-24s = %-6lld %s, %lld to %lld", rule->name,
                        (long long)field_get(field, state, 0), rule->unit, (long long)field->low,
                        (long long)field->high);
            platform_print(code->platform, line);
        }
    }
}

u32 rules_changed_defaults(const GameCode *old, const GameCode *code, u32 mode, const void *state,
                           RuleValue *before, RuleValue *after) {
    i32 old_mode = game_code_find_mode(old, code->description.mode_names[mode]);
    u32 count = 0;
    for (u32 i = 0; old_mode >= 0 && i < code->rules.count; i++) {
        const GameRule *rule = &code->rules.rules[i];
        const GameRule *was = rules_find(old, 1u << old_mode, span_of(rule->name));
        i32 value = (i32)field_get(field_of(code, rule), state, 0);
        if (was && (rule->modes >> mode & 1) && value != rule->usual &&
            value == rules_clamp(code, rule, was->usual)) {
            TEXT_COPY(before[count].name, rule->name);
            before[count].value = value;
            after[count] = before[count];
            after[count++].value = rule->usual;
        }
    }
    return count;
}
