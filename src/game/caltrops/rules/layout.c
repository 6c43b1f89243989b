#include "game/caltrops/rules/layout.h"

const LevelFormat caltrops_level_format = {
    .themes = theme_names,
    .legend = ".#-~12",
    .columns = FIELD_COLUMNS,
    .rows = FIELD_ROWS,
    .tuning = TUNING_LIST(CaltropsTuning),
    .settings = {"lives", "sudden_death"},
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
                                    "...1......................2...\n"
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

static bool find_start(Caltrops *caltrops, const Level *level, u32 seat, GameSetupError *error) {
    char mark = (char)('1' + seat);
    u32 found_line = 0;
    for (u32 i = 0; i < FIELD_TILES; i++) {
        u8 row = (u8)(i / FIELD_COLUMNS);
        u8 column = (u8)(i % FIELD_COLUMNS);
        if (level->cells[row][column] != mark) {
            continue;
        }
        if (found_line) {
            return setup_refuse(error, level->row_lines[row],
                                "player %c has a second start; the first is on line %u", mark,
                                found_line);
        }
        found_line = level->row_lines[row];
        if (caltrops_tile(caltrops, column, row - 1) == TILE_SOLID) {
            return setup_refuse(error, found_line,
                                "player %c has no room to stand: a ninja is two tiles tall", mark);
        }
        caltrops->start_columns[seat] = column;
        caltrops->start_rows[seat] = row;
    }
    return found_line || setup_refuse(error, level->row_lines[0],
                                      "player %c has no start: put a '%c' in the grid", mark, mark);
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

static u16 start_tile(const Caltrops *caltrops, u32 seat) {
    return (u16)(caltrops->start_rows[seat] * FIELD_COLUMNS + caltrops->start_columns[seat]);
}

// Flood-fills the space that a ninja fits through, from the seat's start. Returns the number of
// tiles, or zero if the other seat's start is among them.
static u32 count_reachable_tiles(const Caltrops *caltrops, u32 seat) {
    static const i32 steps[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    bool reached[FIELD_TILES] = {0};
    u16 queue[FIELD_TILES] = {start_tile(caltrops, seat)};
    u32 count = 1;
    reached[queue[0]] = true;
    for (u32 next = 0; next < count; next++) {
        for (u32 i = 0; i < COUNT_OF(steps); i++) {
            i32 column = queue[next] % FIELD_COLUMNS + steps[i][0];
            i32 row = (queue[next] / FIELD_COLUMNS + steps[i][1] + FIELD_ROWS) % FIELD_ROWS;
            i32 tile = row * FIELD_COLUMNS + column;
            bool fits = caltrops_tile(caltrops, column, row) != TILE_SOLID &&
                        caltrops_tile(caltrops, column, row - 1) != TILE_SOLID;
            if (fits && !reached[tile]) {
                reached[tile] = true;
                queue[count++] = (u16)tile;
            }
        }
    }
    return reached[start_tile(caltrops, 1 - seat)] ? 0 : count;
}

static bool check_starts_meet(const Caltrops *caltrops, const Level *level, GameSetupError *error) {
    u32 first_reach = count_reachable_tiles(caltrops, 0);
    if (!first_reach) {
        return true;
    }
    u32 seat = count_reachable_tiles(caltrops, 1) < first_reach;
    return setup_refuse(error, level->row_lines[caltrops->start_rows[seat]],
                        "player %u is walled in: no way two tiles high leads to player %u",
                        seat + 1, 2 - seat);
}

bool caltrops_load(GameState *state, const Level *level, GameSetupError *error) {
    Caltrops *caltrops = &state->caltrops;
    caltrops->match_lives = (u16)caltrops->tuning.lives;
    caltrops->sudden_death_tick = (u16)(caltrops->tuning.sudden_death * TICKS_PER_SECOND);
    for (u32 i = 0; i < FIELD_TILES; i++) {
        caltrops->tiles[i] = tile_of(level->cells[i / FIELD_COLUMNS][i % FIELD_COLUMNS]);
    }
    return find_start(caltrops, level, 0, error) && find_start(caltrops, level, 1, error) &&
           string_ropes(caltrops, level, error) && check_starts_meet(caltrops, level, error);
}
