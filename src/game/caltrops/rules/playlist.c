// A packed level is the length of its name, the name, its theme, its seconds to sudden death,
// whether it is its own mirror image, and then its cells in runs of one byte each: a place in the
// legend and a length. Of a mirrored level, only the left half is kept. Most take about 60 bytes.
#include "game/caltrops/rules/playlist.h"

#include "base/random.h"
#include "game/caltrops/rules/layout.h"

#include <string.h>

#define LONGEST_RUN 16

static const char legend[] = CALTROPS_LEGEND;
_Static_assert((sizeof(legend) - 1) * LONGEST_RUN == UINT8_MAX + 1, "a run fills one byte");

static char reflect(char cell) {
    static const char pairs[] = "1234<>";
    const char *found = strchr(pairs, cell);
    if (!found) {
        return cell;
    }
    return pairs[(found - pairs) ^ 1];
}

static bool is_mirrored(const Level *level) {
    for (u32 i = 0; i < FIELD_TILES; i++) {
        const char *row = level->cells[i / FIELD_COLUMNS];
        if (row[i % FIELD_COLUMNS] != reflect(row[FIELD_COLUMNS - 1 - i % FIELD_COLUMNS])) {
            return false;
        }
    }
    return true;
}

static void pack(Writer *writer, const Level *level, i32 sudden_death) {
    u32 width = is_mirrored(level) ? FIELD_COLUMNS / 2 : FIELD_COLUMNS;
    write_u8(writer, (u8)strlen(level->name));
    write_bytes(writer, level->name, (u32)strlen(level->name));
    write_u8(writer, (u8)level->theme);
    write_u16(writer, (u16)sudden_death);
    write_u8(writer, width < FIELD_COLUMNS);
    for (u32 at = 0; at < width * FIELD_ROWS;) {
        char cell = level->cells[at / width][at % width];
        u32 run = 0;
        for (; at < width * FIELD_ROWS && run < LONGEST_RUN &&
               level->cells[at / width][at % width] == cell;
             at++) {
            run++;
        }
        write_u8(writer, (u8)((u32)(strchr(legend, cell) - legend) * LONGEST_RUN + run - 1));
    }
}

// Any bytes give a level of known characters, which the layout may still refuse.
static bool unpack(Reader *reader, Level *level, u16 *sudden_death) {
    *level = (Level){0};
    for (u32 row = 0; row < FIELD_ROWS; row++) {
        level->row_lines[row] = row + 1; // the layout takes a mark with no line for a missing one
    }
    u32 name_length = read_u8(reader) % GAME_LEVEL_NAME_CAPACITY;
    for (u32 i = 0; i < name_length; i++) {
        level->name[i] = (char)read_u8(reader);
    }
    level->theme = read_u8(reader) % THEME_COUNT;
    *sudden_death = read_u16(reader);
    u32 width = read_u8(reader) ? FIELD_COLUMNS / 2 : FIELD_COLUMNS;
    for (u32 at = 0; at < width * FIELD_ROWS;) {
        u32 run = read_u8(reader);
        for (u32 i = 0; i <= run % LONGEST_RUN && at < width * FIELD_ROWS; i++, at++) {
            char *row = level->cells[at / width];
            row[at % width] = legend[run / LONGEST_RUN];
            if (width < FIELD_COLUMNS) {
                row[FIELD_COLUMNS - 1 - at % width] = reflect(row[at % width]);
            }
        }
    }
    return !reader->failed;
}

// Of a level's own rules, only sudden death goes with it. The others are about the whole match.
static void add_level(GameState *state, const Level *level, const GameSetup *setup) {
    Playlist *playlist = &state->caltrops.playlist;
    GameState trial = *state;
    CaltropsTuning *tuning = &trial.caltrops.tuning;
    TuningList rules = caltrops_level_format.tuning;
    GameSetupError ignored;
    tuning_reset(rules, tuning);
    if (!tuning_apply(rules, tuning, level->rules, level->rule_count, &ignored) ||
        !tuning_apply_setup(rules, tuning, setup, &ignored) ||
        !layout_build(&trial, level, &ignored)) {
        return;
    }
    u8 packed[CALTROPS_PLAYLIST_BYTES];
    Writer writer = writer_make(packed, (u32)sizeof(packed) - playlist->size);
    pack(&writer, level, tuning->sudden_death);
    if (!writer.failed) {
        memcpy(playlist->bytes + playlist->size, packed, writer.size);
        playlist->size = (u16)(playlist->size + writer.size);
    }
}

void playlist_load(GameState *state, const Level *chosen, const GameSetup *setup) {
    if (state->caltrops.tuning.rotation == ROTATION_OFF) {
        return;
    }
    u32 others = MIN(setup->other_level_count, GAME_MAX_OTHER_LEVELS);
    u8 left[GAME_MAX_OTHER_LEVELS + 1];
    for (u32 i = 0; i <= others; i++) {
        left[i] = (u8)i;
    }
    for (u32 count = others + 1; count > 0; count--) {
        u32 place = random_below(&state->random, count);
        u32 index = left[place];
        left[place] = left[count - 1];
        if (index == others) {
            add_level(state, chosen, setup);
            continue;
        }
        Bytes file = {setup->other_levels[index].bytes, setup->other_levels[index].size};
        Level level;
        GameSetupError ignored;
        if (level_read(&level, &caltrops_level_format, file, &ignored)) {
            add_level(state, &level, setup);
        }
    }
}

void playlist_advance(GameState *state) {
    Playlist *playlist = &state->caltrops.playlist;
    i32 rotation = state->caltrops.tuning.rotation;
    if (!playlist->size || rotation == ROTATION_OFF ||
        (rotation == ROTATION_EACH_MATCH && state->match.round != 1)) {
        return;
    }
    u32 at = playlist->next < playlist->size ? playlist->next : 0;
    Reader reader = reader_make((Bytes){playlist->bytes + at, playlist->size - at});
    Level level;
    u16 sudden_death = 0;
    bool is_whole = unpack(&reader, &level, &sudden_death);
    playlist->next = is_whole ? (u16)(playlist->size - reader_left(&reader)) : 0;

    // Only a forged level is refused here, and the present one then stays.
    GameState next = *state;
    GameSetupError ignored;
    if (is_whole && layout_build(&next, &level, &ignored)) {
        next.theme = (u8)level.theme;
        memcpy(next.level_name, level.name, sizeof(next.level_name));
        next.caltrops.sudden_death_tick = (u16)MIN(sudden_death * TICKS_PER_SECOND, UINT16_MAX);
        memset(next.caltrops.stars, 0, sizeof(next.caltrops.stars)); // even lasting ones
        *state = next;
    }
}
