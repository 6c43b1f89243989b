#include "engine/match/match_settings.h"

#include "engine/match/rules.h"
#include "engine/timeline/description.h"

void rule_values_set(RuleValues *rules, const RuleValue *value) {
    u32 at = 0;
    while (at < rules->count && !span_is(span_of(value->name), rules->items[at].name)) {
        at++;
    }
    if (at < GAME_MAX_RULES) {
        rules->items[at] = *value;
        rules->count = MAX(rules->count, at + 1);
    }
}

bool match_settings_read_level(MatchSettings *settings, Platform *platform, Problem *problem) {
    settings->level_size = 0;
    if (!settings->path[0]) {
        return true;
    }
    Writer file = writer_make(settings->level, sizeof(settings->level));
    settings->stamp = platform_file_stamp(platform, settings->path);
    if (!platform_read_file(platform, settings->path, &file, problem)) {
        return false;
    }
    settings->level_size = file.size;
    return file.size > 0 ||
           problem_set(problem, PROBLEM_INVALID, "%s: it is empty", settings->path);
}

u32 match_settings_seats(const MatchSettings *settings, const GameCode *code) {
    i32 mode = game_code_find_mode(code, settings->mode);
    return settings->seat_count ? settings->seat_count
                                : description_usual_seats(&code->description, (u32)MAX(mode, 0));
}

bool match_settings_init(const MatchSettings *settings, GameCode *code, StateBuffer *state,
                         Problem *problem) {
    i32 mode = game_code_find_mode(code, settings->mode);
    if (mode < 0) {
        return problem_set(problem, PROBLEM_INVALID, "This build has no mode \"%s\".",
                           settings->mode);
    }
    Bytes level = {settings->level_size > 0 ? settings->level : NULL, settings->level_size};
    RuleValue rules[GAME_MAX_RULES];
    MatchSetup setup = {(u32)mode,      settings->seed,
                        level,          settings->seat_count,
                        .rules = rules, .others = &settings->others};
    for (u32 i = 0; i < settings->rules.count; i++) {
        const RuleValue *given = &settings->rules.items[i];
        const GameRule *rule = rules_find(code, 1u << mode, span_of(given->name));
        if (rule) {
            rules[setup.rule_count] = *given;
            rules[setup.rule_count++].value = rules_clamp(code, rule, given->value);
        }
    }
    return game_code_init(code, &setup, state, problem) ||
           (settings->path[0] && problem_blame(problem, settings->path));
}
