// Reads a level file for any game: `key = value` lines, rows of a grid, and comments after `;`.
// Every level may have a `name`; a mode's format adds the rest.
#ifndef KIT_LEVEL_H
#define KIT_LEVEL_H

#include "api/rules.h"
#include "base/bytes.h"

#define LEVEL_MAX_SETTINGS 8
#define LEVEL_MAX_COLUMNS 80
#define LEVEL_MAX_ROWS 48

// A key that takes a whole number.
typedef struct LevelSetting {
    const char *key;
    i32 low;
    i32 high;
    i32 usual; // when the file does not say
} LevelSetting;

typedef struct LevelFormat {
    const char *const *themes; // the values of `theme`, up to a null; null for no such key
    const char *legend;        // the characters of the grid, letters in lower case
    u32 columns;               // at most LEVEL_MAX_COLUMNS
    u32 rows;                  // at most LEVEL_MAX_ROWS; zero for a mode with no grid
    LevelSetting settings[LEVEL_MAX_SETTINGS]; // up to the first with no key
} LevelFormat;

typedef struct Level {
    char name[GAME_LEVEL_NAME_CAPACITY];
    u32 theme;                           // an index into the format's themes
    i32 values[LEVEL_MAX_SETTINGS];      // in the order of the format's settings
    u32 value_lines[LEVEL_MAX_SETTINGS]; // zero where the file does not say
    char cells[LEVEL_MAX_ROWS][LEVEL_MAX_COLUMNS];
    u32 row_lines[LEVEL_MAX_ROWS];
} Level;

bool level_read(Level *level, const LevelFormat *format, Bytes file, GameSetupError *error);

// Fills in `error` and returns false. Line 0 means the file as a whole.
bool level_refuse(GameSetupError *error, u32 line, const char *pattern, ...) PRINTF_LIKE(3, 4);

#endif
