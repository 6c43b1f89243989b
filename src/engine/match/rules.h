// The game's tuning numbers and switches, by name. `modes` has a bit for each mode to look in.
#ifndef ENGINE_MATCH_RULES_H
#define ENGINE_MATCH_RULES_H

#include "base/span.h"
#include "engine/timeline/game_code.h"

// NULL when there is none.
const GameRule *rules_find(const GameCode *code, u32 modes, Span name);

i32 rules_clamp(const GameCode *code, const GameRule *rule, i32 value);

// Reads "NAME=VALUE". The Problem gives the names or the range.
bool rules_parse(const GameCode *code, u32 modes, const char *text, RuleValue *value,
                 Problem *problem);

// Prints each rule with its value in `state`, its unit and its range.
void rules_print(const GameCode *code, u32 mode, const void *state);

// After a reload: the rules of `state` that stand at the old build's default, where the new build
// has another. One that the level or the host has set is left out. Returns how many.
u32 rules_changed_defaults(const GameCode *old, const GameCode *code, u32 mode, const void *state,
                           RuleValue *before, RuleValue *after);

#endif
