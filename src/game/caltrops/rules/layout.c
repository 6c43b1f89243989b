#include "game/caltrops/rules/layout.h"

#include "game/caltrops/rules/starts.h"

const LevelFormat caltrops_level_format = {
    .themes = theme_names,
    .legend = ".#-~1234",
    .columns = FIELD_COLUMNS,
    .rows = FIELD_ROWS,
    .tuning = TUNING_LIST(CaltropsTuning),
    .settings = {"lives", "sudden_death", "wins", "teams"},
};

const char caltrops_plain_level[] = "name = Plain\n"
                                    "..............................\n"
                                    "..............................\n"
                                    "..............................\n"
                                    "..............................\n"
                                    "..............................\n"
                                    "..............................\n"
                                    "..............................\n"
                                    "..............................\n"
                                    "..............................\n"
                                    "...........--------...........\n"
                                    "..............................\n"
                                    "..............................\n"
                                    ".....-----..........-----.....\n"
                                    "..............................\n"
                                    "...1.......3......4.......2...\n"
                                    "##############################\n";

static Tile tile_of(char cell) {
    switch (cell) {
    case '#':
        return TILE_SOLID;
    case '-':
        return TILE_PLATFORM;
    case '~':
        return TILE_ROPE;
    default:
        return TILE_EMPTY;
    }
}

static bool string_ropes(Caltrops *caltrops, const Level *level, GameSetupError *error) {
    u32 count = 0;
    for (i32 row = 0; row < FIELD_ROWS; row++) {
        for (i32 column = 0; column < FIELD_COLUMNS; column++) {
            if (caltrops_tile(caltrops, column, row) != TILE_ROPE) {
                continue;
            }
            if (caltrops_tile(caltrops, column - 1, row) != TILE_ROPE) {
                if (count == CALTROPS_MAX_ROPES) {
                    return setup_refuse(error, level->row_lines[row],
                                        "one rope too many: a level can have %d",
                                        CALTROPS_MAX_ROPES);
                }
                caltrops->ropes[count++] = (Rope){.column = (u8)column, .row = (u8)row};
            }
            Rope *rope = &caltrops->ropes[count - 1];
            rope->length++;
            rope->sag_x = FIXED(rope->column * TILE_SIZE + rope->length * TILE_SIZE / 2);
        }
    }
    return true;
}

bool caltrops_load(GameState *state, const Level *level, GameSetupError *error) {
    Caltrops *caltrops = &state->caltrops;
    caltrops->match_lives = (u16)caltrops->tuning.lives;
    caltrops->sudden_death_tick = (u16)(caltrops->tuning.sudden_death * TICKS_PER_SECOND);
    for (u32 i = 0; i < FIELD_TILES; i++) {
        caltrops->tiles[i] = tile_of(level->cells[i / FIELD_COLUMNS][i % FIELD_COLUMNS]);
    }
    return string_ropes(caltrops, level, error) && starts_load(state, level, error);
}
