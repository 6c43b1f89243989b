// A frame's picture is a list of quads cut from one atlas, drawn in order onto a black screen.
#ifndef API_DRAW_H
#define API_DRAW_H

#include "api/list.h"

#define SCREEN_WIDTH 480
#define SCREEN_HEIGHT 270
#define ATLAS_SIZE 2048
#define DRAW_LIST_CAPACITY 16384

// Bytes in memory: red, green, blue, alpha. Not premultiplied.
typedef u32 Colour;
#define COLOUR(hex) \
    (0xff000000u | (0xffu & (hex)) << 16 | (0xff00u & (hex)) | (0xff0000u & (hex)) >> 16)
#define COLOUR_WHITE 0xffffffffu

// The GPU reads this as it is, so it is frozen. A negative width or height flips the quad about
// (x, y). Texels are never filtered.
typedef struct Quad {
    i16 x, y, width, height;
    u16 source_x, source_y, source_width, source_height;
    Colour tint;  // multiplies the texel
    Colour flash; // then replaces its colour, by as much as this alpha
} Quad;

typedef struct DrawList {
    u32 size;
    u32 count;
    u32 capacity;
    Quad *quads;
    char missing[32]; // a sheet that was asked for in vain, for the exe to report
} DrawList;

// Where assets/sprites/NAME.png lies in the atlas.
typedef struct Sheet {
    char name[32];
    u16 x, y, width, height;
} Sheet;

// A sheet whose name starts with "font" holds the characters 32 to 255 of Latin-1 in 16 columns
// and 14 rows of equal cells. A glyph is as wide as its pixels reach from its cell's left edge.
#define FONT_FIRST 32
#define FONT_COLUMNS 16
#define FONT_ROWS 14

typedef struct Font {
    Sheet sheet;
    u8 widths[FONT_COLUMNS * FONT_ROWS];
} Font;

// The texel at (0, 0) is white, for plain rectangles.
typedef struct Atlas {
    u32 size;
    List sheets; // of Sheet
    List fonts;  // of Font
} Atlas;

#endif
