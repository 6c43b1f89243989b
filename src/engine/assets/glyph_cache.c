#include "engine/assets/glyph_cache.h"

#include "api/canvas.h"

#include <string.h>

#define SHEET_WIDTH (GLYPHS_IN_A_ROW * GLYPH_MOST_SIDE)
#define SHEET_HEIGHT (GLYPH_ROWS * GLYPH_MOST_SIDE)
#define LAST_CHARACTER 0x10ffff
#define FIRST_DENSE_CHARACTER 0x2190 // symbols, East Asian scripts and emoji follow
// Below these sizes, in pixels to the em, nothing can be made out.
#define LEAST_EM 8
#define LEAST_DENSE_EM 11

// A font's proportions, from its capital H.
typedef struct Metrics {
    i32 baseline; // rows of the cell above it
    i32 cap_height;
    bool is_bold;
} Metrics;

static Colour *pixel_of(const AtlasBuilder *builder, const Sheet *sheet, i32 x, i32 y) {
    return builder->pixels + (size_t)(sheet->y + y) * ATLAS_SIZE + sheet->x + x;
}

static Metrics measure(const AtlasBuilder *builder, const Font *font) {
    i32 width = font->sheet.width / FONT_COLUMNS;
    i32 height = font->sheet.height / FONT_ROWS;
    i32 cell = 'H' - FONT_FIRST;
    Metrics metrics = {0};
    for (i32 y = 0; y < height; y++) {
        const Colour *row = pixel_of(builder, &font->sheet, cell % FONT_COLUMNS * width,
                                     cell / FONT_COLUMNS * height + y);
        bool is_thick = width > 1 && row[1] >> 24;
        if (row[0] >> 24 || is_thick) {
            metrics = (Metrics){y + 1, metrics.cap_height + 1, is_thick};
        }
    }
    return metrics.cap_height ? metrics : (Metrics){height, height, false};
}

// A capital is about seven tenths of the em. Dense characters would clot in bold.
static GlyphRequest request_for(Metrics metrics, u32 character) {
    bool is_dense = character >= FIRST_DENSE_CHARACTER;
    i32 em = CLAMP(metrics.cap_height * 10 / 7, is_dense ? LEAST_DENSE_EM : LEAST_EM,
                   GLYPH_MOST_SIDE - 2);
    return (GlyphRequest){character, (u32)em, metrics.is_bold && (!is_dense || em > 16)};
}

// An empty box as tall as a capital.
static GlyphImage missing_mark(Metrics metrics) {
    i32 height = CLAMP(metrics.cap_height, 3, GLYPH_MOST_SIDE);
    u64 right = (u64)1 << (height * 2 / 3);
    GlyphImage image = {{0}};
    for (i32 y = 1; y <= height; y++) {
        image.rows[GLYPH_IMAGE_BASELINE - y] = y == 1 || y == height ? 2 * right - 1 : right | 1;
    }
    return image;
}

static Rect find_ink(const GlyphImage *image) {
    i32 left = GLYPH_IMAGE_SIZE, top = GLYPH_IMAGE_SIZE, right = 0, bottom = 0;
    for (i32 y = 0; y < GLYPH_IMAGE_SIZE; y++) {
        for (i32 x = 0; x < GLYPH_IMAGE_SIZE; x++) {
            if (image->rows[y] >> x & 1) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return (Rect){left, top, CLAMP(right - left, 0, GLYPH_MOST_SIDE),
                  CLAMP(bottom - top, 0, GLYPH_MOST_SIDE)};
}

static Glyph draw_glyph(Platform *platform, AtlasBuilder *builder, u32 key, u32 slot) {
    const Font *font = &builder->fonts[key >> GLYPH_CHARACTER_BITS];
    Metrics metrics = measure(builder, font);
    GlyphRequest request = request_for(metrics, key % (1u << GLYPH_CHARACTER_BITS));
    GlyphImage image;
    i32 drop = 0;
    if (!platform_draw_glyph(platform, request, &image)) {
        image = missing_mark(metrics);
    } else if (request.character >= FIRST_DENSE_CHARACTER) {
        drop = MAX(((i32)request.em_pixels * 3 / 4 - metrics.cap_height + 1) / 2, 0); // centres it
    }
    Rect ink = find_ink(&image);
    Glyph glyph = {.key = key,
                   .x = (u16)(slot % GLYPHS_IN_A_ROW * GLYPH_MOST_SIDE),
                   .y = (u16)(slot / GLYPHS_IN_A_ROW * GLYPH_MOST_SIDE),
                   .width = (u16)ink.width,
                   .height = (u16)ink.height,
                   .top = metrics.baseline + ink.y - GLYPH_IMAGE_BASELINE + drop};
    for (i32 y = 0; y < ink.height; y++) {
        Colour *row = pixel_of(builder, &font->glyph_sheet, glyph.x, glyph.y + y);
        for (i32 x = 0; x < ink.width; x++) {
            row[x] = image.rows[ink.y + y] >> (ink.x + x) & 1 ? COLOUR_WHITE : 0;
        }
    }
    return glyph;
}

// The key comes from the DLL, and may be any number.
static bool add(GlyphCache *cache, Platform *platform, AtlasBuilder *builder, u32 key) {
    u32 index = glyph_search(LIST_OF(cache->glyphs, cache->count), key);
    if (key >> GLYPH_CHARACTER_BITS >= builder->atlas.fonts.count ||
        key % (1u << GLYPH_CHARACTER_BITS) > LAST_CHARACTER || cache->count == GLYPH_CAPACITY ||
        (index < cache->count && cache->glyphs[index].key == key)) {
        return false;
    }
    Glyph *place = cache->glyphs + index;
    memmove(place + 1, place, (cache->count - index) * sizeof(Glyph));
    *place = draw_glyph(platform, builder, key, cache->count++);
    return true;
}

// Any sheet may have moved since the last frame, and a font may be new.
static void tell_fonts(const GlyphCache *cache, AtlasBuilder *builder) {
    const Sheet *sheet = canvas_sheet(&(Canvas){.atlas = &builder->atlas}, GLYPH_SHEET);
    bool is_whole = sheet && sheet->width == SHEET_WIDTH && sheet->height == SHEET_HEIGHT;
    for (u32 i = 0; i < builder->atlas.fonts.count; i++) {
        builder->fonts[i].number = i;
        builder->fonts[i].glyph_sheet = is_whole ? *sheet : (Sheet){0};
        builder->fonts[i].glyphs = LIST_OF(cache->glyphs, cache->count);
    }
}

void glyph_cache_reserve(AtlasBuilder *builder) {
    Problem problem;
    Image blank = {SHEET_WIDTH, SHEET_HEIGHT, NULL};
    bool has_room = atlas_put(builder, GLYPH_SHEET, &blank, &problem);
    ASSERT(has_room);
}

bool glyph_cache_update(GlyphCache *cache, Platform *platform, AtlasBuilder *builder,
                        const DrawList *last_frame) {
    tell_fonts(cache, builder);
    u32 wanted = MIN(last_frame->wanted_count, DRAW_LIST_WANTED_GLYPHS);
    cache->frames_to_wait -= cache->frames_to_wait > 0;
    if (wanted == 0 || !builder->fonts[0].glyph_sheet.width) {
        return false;
    }
    if (cache->count == GLYPH_CAPACITY && cache->frames_to_wait == 0) {
        cache->count = 0;
        cache->frames_to_wait = GLYPH_RESTART_FRAMES;
    }
    bool has_changed = false;
    for (u32 i = 0; i < wanted; i++) {
        has_changed |= add(cache, platform, builder, last_frame->wanted[i]);
    }
    tell_fonts(cache, builder);
    return has_changed;
}
