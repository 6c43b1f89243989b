// Reads a level file for any game: `key = value` lines, rows of a grid, and comments after `;`.
// Every level may have a `name`; a mode's format adds the rest.
#ifndef KIT_LEVEL_H
#define KIT_LEVEL_H

#include "api/rules.h"
#include "base/bytes.h"
#include "kit/setup.h"
#include "kit/tuning.h"

#define LEVEL_MAX_SETTINGS 16
#define LEVEL_MAX_COLUMNS 80
#define LEVEL_MAX_ROWS 48
#define LEVEL_TEXT_CAPACITY 80

typedef struct LevelFormat {
    const char *const *themes; // the values of `theme`, up to a null; null for no such key
    const char *legend;        // the characters of the grid, letters in lower case
    u32 columns;               // at most LEVEL_MAX_COLUMNS
    u32 rows;                  // at most LEVEL_MAX_ROWS; zero for a mode with no grid
    TuningList tuning;
    const char *settings[LEVEL_MAX_SETTINGS]; // the rules of `tuning` that a file may set
    const char *text_key;                     // a key that takes a line of text; may be null
} LevelFormat;

typedef struct Level {
    char name[GAME_LEVEL_NAME_CAPACITY];
    char text[LEVEL_TEXT_CAPACITY];
    u32 theme;                           // an index into the format's themes
    RuleValue rules[LEVEL_MAX_SETTINGS]; // those that the file sets, for tuning_apply
    u32 rule_count;
    char cells[LEVEL_MAX_ROWS][LEVEL_MAX_COLUMNS];
    u32 row_lines[LEVEL_MAX_ROWS];
} Level;

bool level_read(Level *level, const LevelFormat *format, Bytes file, GameSetupError *error);

#endif
