// What the state holds of a level besides its tiles: its moving parts, and the levels to come.
#ifndef GAME_CALTROPS_RULES_LEVEL_STATE_H
#define GAME_CALTROPS_RULES_LEVEL_STATE_H

#include "game/sim/field.h"
#include "kit/record.h"

#define CALTROPS_MAX_SHUTTLES 6
#define CALTROPS_PLAYLIST_BYTES 1024

// What a tile does. A crumbling block counts up through its stages, and then starts again.
typedef u8 Part;
enum {
    PART_NONE,
    PART_BELT_LEFT,
    PART_BELT_RIGHT,
    PART_UPDRAFT,
    PART_FIRST_TURN, // two sets of platforms, which take turns to be there
    PART_SECOND_TURN,
    PART_BLOCK,
    PART_BLOCK_CRACKED,
    PART_BLOCK_FALLEN = PART_BLOCK_CRACKED + 9,
    PART_BLOCK_DUE = PART_BLOCK_FALLEN + 60,
};

// A platform that goes to the end of its track and back. Its place follows from the clock.
#define SHUTTLE_FIELDS(VALUE, ARRAY, RECORD, RECORDS)                               \
    VALUE(u16, length, 0, FIELD_COLUMNS) /* in tiles; zero for an unused one */     \
    VALUE(u8, column, 0, FIELD_COLUMNS - 1)                                         \
    VALUE(u8, row, 0, FIELD_ROWS - 1)                                               \
    VALUE(i8, across, -FIELD_COLUMNS, FIELD_COLUMNS) /* to the far end, in tiles */ \
    VALUE(i8, down, -FIELD_ROWS, FIELD_ROWS)
DECLARE_RECORD(Shuttle, SHUTTLE_FIELDS);

#define PARTS_FIELDS(VALUE, ARRAY, RECORD, RECORDS)            \
    VALUE(u16, any, 0, 1)                                      \
    VALUE(u16, clock, 0, UINT16_MAX) /* ticks of this round */ \
    RECORDS(Shuttle, shuttles, CALTROPS_MAX_SHUTTLES)          \
    ARRAY(u8, cells, FIELD_TILES, 0, PART_BLOCK_DUE) /* a Part for each tile */
DECLARE_RECORD(Parts, PARTS_FIELDS);

// Levels one after another, packed as playlist.c describes.
#define PLAYLIST_FIELDS(VALUE, ARRAY, RECORD, RECORDS)                             \
    VALUE(u16, size, 0, CALTROPS_PLAYLIST_BYTES)                                   \
    VALUE(u16, next, 0, CALTROPS_PLAYLIST_BYTES) /* where the next level begins */ \
    ARRAY(u8, bytes, CALTROPS_PLAYLIST_BYTES, 0, UINT8_MAX)
DECLARE_RECORD(Playlist, PLAYLIST_FIELDS);

#endif
