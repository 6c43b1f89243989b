#include "api/canvas.h"

#include "base/text.h"

#include <string.h>

typedef struct Line {
    const char *start;
    const char *end;
    const char *next;
    i32 width;
} Line;

// A Font starts with its Sheet, so one search serves both lists.
static const void *find_named(const Canvas *canvas, List list, const char *name) {
    for (u32 i = 0; i < list.count; i++) {
        const Sheet *sheet = list_at(list, i);
        if (strcmp(sheet->name, name) == 0) {
            return sheet;
        }
    }
    if (canvas->list) {
        TEXT_COPY(canvas->list->missing, name);
    }
    return NULL;
}

const Sheet *canvas_sheet(const Canvas *canvas, const char *name) {
    return find_named(canvas, canvas->atlas->sheets, name);
}

const Font *canvas_font(const Canvas *canvas, const char *name) {
    return find_named(canvas, canvas->atlas->fonts, name);
}

// Beyond a sheet's edge lie its neighbours in the atlas.
static bool check_source(DrawList *list, const Sheet *sheet, Rect source) {
    i32 right = source.x + source.width;
    i32 bottom = source.y + source.height;
    if (right <= sheet->width && bottom <= sheet->height) {
        return true;
    }
    bool has_room = list->size >= offsetof(DrawList, needed_height) + sizeof(u32);
    if (has_room && (!list->too_small[0] || strcmp(list->too_small, sheet->name) == 0)) {
        TEXT_COPY(list->too_small, sheet->name);
        list->needed_width = MAX(list->needed_width, (u32)MAX(right, 0));
        list->needed_height = MAX(list->needed_height, (u32)MAX(bottom, 0));
    }
    return false;
}

void canvas_sprite(Canvas *canvas, const Sprite *sprite) {
    DrawList *list = canvas->list;
    i32 x = sprite->place.x + canvas->offset_x;
    i32 y = sprite->place.y + canvas->offset_y;
    i32 width = sprite->place.width ? sprite->place.width : sprite->source.width;
    i32 height = sprite->place.height ? sprite->place.height : sprite->source.height;
    bool visible =
        x < SCREEN_MOST_WIDTH && y < SCREEN_MOST_HEIGHT && x + width > 0 && y + height > 0;
    if (!sprite->sheet || !visible || list->count == list->capacity ||
        !check_source(list, sprite->sheet, sprite->source)) {
        return;
    }
    list->quads[list->count++] = (Quad){
        .x = (i16)(sprite->flip_x ? x + width : x),
        .y = (i16)(sprite->flip_y ? y + height : y),
        .width = (i16)(sprite->flip_x ? -width : width),
        .height = (i16)(sprite->flip_y ? -height : height),
        .source_x = (u16)(sprite->sheet->x + sprite->source.x),
        .source_y = (u16)(sprite->sheet->y + sprite->source.y),
        .source_width = (u16)sprite->source.width,
        .source_height = (u16)sprite->source.height,
        .tint = sprite->tint ? sprite->tint : COLOUR_WHITE,
        .flash = sprite->flash,
    };
}

void canvas_fill(Canvas *canvas, Rect rect, Colour colour) {
    static const Sheet white = {.width = 1, .height = 1};
    if (rect.width > 0 && rect.height > 0 && colour >> 24) {
        canvas_sprite(
            canvas,
            &(Sprite){.sheet = &white, .source = {0, 0, 1, 1}, .place = rect, .tint = colour});
    }
}

void canvas_outline(Canvas *canvas, Rect rect, Colour colour) {
    canvas_fill(canvas, (Rect){rect.x, rect.y, rect.width, 1}, colour);
    canvas_fill(canvas, (Rect){rect.x, rect.y + rect.height - 1, rect.width, 1}, colour);
    canvas_fill(canvas, (Rect){rect.x, rect.y + 1, 1, rect.height - 2}, colour);
    canvas_fill(canvas, (Rect){rect.x + rect.width - 1, rect.y + 1, 1, rect.height - 2}, colour);
}

static i32 glyph_of(const Font *font, u32 character) {
    u32 glyph = character - FONT_FIRST;
    bool known = glyph < COUNT_OF(font->widths) && (font->widths[glyph] || character == ' ');
    return known ? (i32)glyph : '?' - FONT_FIRST;
}

static i32 advance_of(const Font *font, i32 glyph) {
    return glyph == 0 ? font->widths['n' - FONT_FIRST] * 2 / 3 + 1 : font->widths[glyph] + 1;
}

// Breaks at the last space that fits, or inside a word that is wider than the line.
static Line take_line(const TextStyle *style, const char *text) {
    Line line = {.start = text, .end = text};
    Line at_space = {0};
    for (;;) {
        line.next = line.end;
        u32 character = text_next(&line.next);
        if (character == 0 || character == '\n') {
            return line;
        }
        if (character == ' ') {
            at_space = line;
        }
        i32 width = line.width + advance_of(style->font, glyph_of(style->font, character));
        if (style->wrap_width > 0 && width - 1 > style->wrap_width && line.end != text) {
            line.next = line.end;
            return at_space.start ? at_space : line;
        }
        line.width = width;
        line.end = line.next;
    }
}

static void draw_line(Canvas *canvas, const Font *font, Line line, Sprite sprite) {
    i32 cell_width = font->sheet.width / FONT_COLUMNS;
    i32 cell_height = font->sheet.height / FONT_ROWS;
    sprite.sheet = &font->sheet;
    for (const char *at = line.start; at < line.end;) {
        i32 glyph = glyph_of(font, text_next(&at));
        sprite.source =
            (Rect){glyph % FONT_COLUMNS * cell_width, glyph / FONT_COLUMNS * cell_height,
                   font->widths[glyph], cell_height};
        if (sprite.source.width > 0) {
            canvas_sprite(canvas, &sprite);
        }
        sprite.place.x += advance_of(font, glyph);
    }
}

i32 canvas_text(Canvas *canvas, const TextStyle *style, i32 x, i32 y, const char *text) {
    i32 height = 0;
    while (style->font && *text) {
        Line line = take_line(style, text);
        i32 left = x - (line.width - 1) * (i32)style->align / 2;
        if (style->shadow) {
            draw_line(canvas, style->font, line,
                      (Sprite){.place = {left + 1, y + height + 1, 0, 0}, .tint = style->shadow});
        }
        draw_line(canvas, style->font, line,
                  (Sprite){.place = {left, y + height, 0, 0}, .tint = style->colour});
        height += style->font->sheet.height / FONT_ROWS;
        text = line.next;
    }
    return height;
}

Rect canvas_measure(const TextStyle *style, const char *text) {
    Rect size = {0};
    while (style->font && *text) {
        Line line = take_line(style, text);
        size.width = MAX(size.width, line.width - 1);
        size.height += style->font->sheet.height / FONT_ROWS;
        text = line.next;
    }
    return size;
}
