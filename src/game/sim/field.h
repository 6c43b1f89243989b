// The playing field that every mode shares. The simulation measures in pixels from the field's top
// left corner, with y growing downward; the view draws it below the HUD.
#ifndef GAME_SIM_FIELD_H
#define GAME_SIM_FIELD_H

enum {
    TILE_SIZE = 16,
    FIELD_COLUMNS = 30,
    FIELD_ROWS = 16,
    FIELD_TILES = FIELD_COLUMNS * FIELD_ROWS,
    FIELD_WIDTH = FIELD_COLUMNS * TILE_SIZE,
    FIELD_HEIGHT = FIELD_ROWS * TILE_SIZE,
};

// A level's look. It changes no rule. Stored in files: add new ones at the end.
typedef enum Theme {
    THEME_DOJO,
    THEME_BAMBOO,
    THEME_ROOFTOPS,
    THEME_SUMMIT,
    THEME_FORGE,
    THEME_COUNT,
} Theme;

// As level files spell them, up to a null.
extern const char *const theme_names[THEME_COUNT + 1];

#endif
