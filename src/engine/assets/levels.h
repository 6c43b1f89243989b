// The levels that the menus offer: those in the assets and those in the player's own folder.
#ifndef ENGINE_ASSETS_LEVELS_H
#define ENGINE_ASSETS_LEVELS_H

#include "engine/match/match_settings.h"

#define LEVELS_A_MODE 64
#define LEVEL_LIST_CAPACITY (GAME_MAX_MODES * (LEVELS_A_MODE + 1))

typedef struct LevelItem {
    LevelEntry entry;
    char mode[GAME_MODE_NAME_CAPACITY];
    char file[128]; // empty for the mode's plain level
} LevelItem;

typedef struct Levels {
    Platform *platform;
    const char *asset_folder;
    const char *data_folder;
    u32 count;
    LevelItem items[LEVEL_LIST_CAPACITY];
    LevelItem next; // while a folder is listed
    u32 mode_start;
    u32 left_out;
    MatchSettings settings;
    StateBuffer state;
} Levels;

// Tries each file, so that the list can say what is wrong with it.
void levels_refresh(Levels *levels, GameCode *code);

// The first of that mode.
u32 levels_default(const Levels *levels, u32 mode);

// Fills in all of `settings` but its seed.
bool levels_read(const Levels *levels, u32 index, MatchSettings *settings, Problem *problem);

#endif
