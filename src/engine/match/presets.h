// Named sets of rules: those that the game declares, and the player's own, which are the text files
// in the data folder's "presets".
#ifndef ENGINE_MATCH_PRESETS_H
#define ENGINE_MATCH_PRESETS_H

#include "engine/match/match_settings.h"

#define OWN_PRESETS 32 // in the list; --preset finds any number

typedef struct PresetItem {
    PresetEntry entry;
    u64 digest; // equal for presets that make the same match
} PresetItem;

typedef struct Presets {
    u32 count;
    PresetItem items[GAME_MAX_PRESETS + OWN_PRESETS];
} Presets;

// Where the presets come from.
typedef struct PresetSource {
    const GameCode *code;
    const char *data_folder;
} PresetSource;

// Reads every preset, so that the list can say what is wrong with one.
void presets_refresh(Presets *presets, PresetSource source);

void presets_mark_current(Presets *presets, const GameCode *code, const RuleValues *rules);

// Replaces `rules` with the preset's, but for the game's kept rules. `modes` is as in rules_parse.
// A wrong name is refused with the names.
bool presets_use(const Presets *presets, PresetSource source, const char *name, u32 modes,
                 RuleValues *rules, Problem *problem);

// Replaces the player's preset of that name, unless its file is damaged.
bool presets_save(Presets *presets, PresetSource source, const char *name, const RuleValues *rules,
                  Problem *problem);

#endif
