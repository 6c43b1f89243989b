// Fills a draw list. Both the view and the exe's overlay compile this in; it is no export.
// What does not fit the list is dropped, and a missing sheet or font draws nothing. Nor does a
// sprite whose source reaches beyond its sheet.
#ifndef API_CANVAS_H
#define API_CANVAS_H

#include "api/draw.h"

typedef struct Rect {
    i32 x, y, width, height;
} Rect;

typedef struct Canvas {
    DrawList *list;
    const Atlas *atlas;
    i32 offset_x; // added to all that is drawn
    i32 offset_y;
} Canvas;

typedef struct Sprite {
    const Sheet *sheet;
    Rect source; // within the sheet
    Rect place;  // a zero width or height means the source's
    Colour tint; // zero means white
    Colour flash;
    bool flip_x;
    bool flip_y;
} Sprite;

typedef enum Align {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} Align;

typedef struct TextStyle {
    const Font *font;
    Colour colour; // zero means white
    Colour shadow; // zero means none
    Align align;
    i32 wrap_width; // zero means that only '\n' breaks a line
} TextStyle;

const Sheet *canvas_sheet(const Canvas *canvas, const char *name);
const Font *canvas_font(const Canvas *canvas, const char *name);

void canvas_sprite(Canvas *canvas, const Sprite *sprite);
void canvas_fill(Canvas *canvas, Rect rect, Colour colour);
void canvas_outline(Canvas *canvas, Rect rect, Colour colour);

// (x, y) is the top of the first line. Returns the height of the text. A character that the font
// lacks is asked of the exe, and is blank until the next frame.
i32 canvas_text(Canvas *canvas, const TextStyle *style, i32 x, i32 y, const char *text);

// The size that canvas_text would cover.
Rect canvas_measure(const TextStyle *style, const char *text);

static inline Colour colour_with_alpha(Colour colour, u32 alpha) {
    return (colour & 0x00ffffffu) | MIN(alpha, 255u) << 24;
}

static inline bool rect_contains(Rect rect, i32 x, i32 y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

#endif
