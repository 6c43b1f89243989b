// What a match is made from: a mode, a seed, a number of seats, rules and a level file.
#ifndef ENGINE_MATCH_MATCH_SETTINGS_H
#define ENGINE_MATCH_MATCH_SETTINGS_H

#include "engine/timeline/game_code.h"

typedef struct RuleValues {
    u32 count;
    RuleValue items[GAME_MAX_RULES];
} RuleValues;

typedef struct MatchSettings {
    char mode[GAME_MODE_NAME_CAPACITY]; // by name, since a reload may renumber the modes
    u32 seed;
    u32 seat_count;           // zero for the mode's default
    RuleValues rules;         // those that the mode lacks are left out
    char path[PATH_CAPACITY]; // empty for the mode's plain level
    u64 stamp;
    u32 level_size;
    u8 level[GAME_LEVEL_CAPACITY];
    LevelPool others; // for a match that changes level
} MatchSettings;

// Replaces the value of that name, or adds it. A full list takes no more names.
void rule_values_set(RuleValues *rules, const RuleValue *value);

// Reads the level at `path`.
bool match_settings_read_level(MatchSettings *settings, Platform *platform, Problem *problem);

// How many seats the match has under that code.
u32 match_settings_seats(const MatchSettings *settings, const GameCode *code);

// Makes the first state. The Problem gives file, line and cause.
bool match_settings_init(const MatchSettings *settings, GameCode *code, StateBuffer *state,
                         Problem *problem);

#endif
