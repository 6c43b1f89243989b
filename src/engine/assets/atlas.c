#include "engine/assets/atlas.h"

#include "base/text.h"

#include <string.h>

void atlas_create(AtlasBuilder *builder, Arena *arena) {
    builder->pixels = arena_reserve(arena, sizeof(Colour) * ATLAS_SIZE * ATLAS_SIZE);
    atlas_empty(builder);
}

// The first sheet, other than `skipped`, that `place` would overlap. NULL when there is none.
static const Sheet *find_blocker(const AtlasBuilder *builder, const Sheet *place, u32 skipped) {
    static const Sheet white_texel = {.width = 1, .height = 1};
    for (u32 i = 0; i < builder->atlas.sheets.count; i++) {
        const Sheet *other = &builder->sheets[i];
        if (i != skipped && other->width > 0 && place->x < other->x + other->width &&
            other->x < place->x + place->width && place->y < other->y + other->height &&
            other->y < place->y + place->height) {
            return other;
        }
    }
    return place->x == 0 && place->y == 0 ? &white_texel : NULL;
}

// The highest free place, and of those the leftmost. The sheet at `index` is not in the way.
static bool find_room(const AtlasBuilder *builder, u32 index, Sheet *sheet) {
    Sheet place = *sheet;
    for (u32 y = 0; y + sheet->height <= ATLAS_SIZE;) {
        u32 next_y = ATLAS_SIZE; // nothing opens up before one of this row's blockers ends
        for (u32 x = 0; x + sheet->width <= ATLAS_SIZE;) {
            place.x = (u16)x;
            place.y = (u16)y;
            const Sheet *blocker = find_blocker(builder, &place, index);
            if (!blocker) {
                *sheet = place;
                return true;
            }
            x = (u32)blocker->x + blocker->width;
            next_y = MIN(next_y, (u32)blocker->y + blocker->height);
        }
        y = next_y;
    }
    return false;
}

static Colour *row_of(Colour *pixels, const Sheet *sheet, u32 y) {
    return pixels + (size_t)(sheet->y + y) * ATLAS_SIZE + sheet->x;
}

// Closes the holes that resized sheets have left. A sheet moves only up, or left along its row, so
// it never overwrites a line of its own that has yet to move. With no `pixels` it only works out
// the places.
static void compact(AtlasBuilder *builder, Colour *pixels) {
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        for (u32 i = 0; i < builder->atlas.sheets.count; i++) {
            Sheet *sheet = &builder->sheets[i];
            Sheet old = *sheet;
            if (old.width == 0 || !find_room(builder, i, sheet) ||
                (sheet->x == old.x && sheet->y == old.y)) {
                continue;
            }
            has_moved = true;
            for (u32 y = 0; pixels && y < old.height; y++) {
                memmove(row_of(pixels, sheet, y), row_of(pixels, &old, y),
                        sizeof(Colour) * old.width);
            }
        }
    }
}

// Takes the room of the sheet at `index` too, which `sheet` replaces.
static bool compact_and_find_room(AtlasBuilder *builder, u32 index, Sheet *sheet, Colour *pixels) {
    builder->sheets[index].width = 0;
    compact(builder, pixels);
    return find_room(builder, index, sheet);
}

static bool place(AtlasBuilder *builder, u32 index, Sheet *sheet) {
    const Sheet *old = &builder->sheets[index];
    if (index < builder->atlas.sheets.count && old->width >= sheet->width &&
        old->height >= sheet->height) {
        sheet->x = old->x;
        sheet->y = old->y;
        return true;
    }
    if (find_room(builder, index, sheet)) {
        return true;
    }
    AtlasBuilder rehearsal = *builder;
    return compact_and_find_room(&rehearsal, index, sheet, NULL) &&
           compact_and_find_room(builder, index, sheet, builder->pixels);
}

void atlas_empty(AtlasBuilder *builder) {
    builder->atlas = (Atlas){
        .size = sizeof(Atlas),
        .sheets = LIST_OF(builder->sheets, 0),
        .fonts = LIST_OF(builder->fonts, 0),
    };
    builder->rows = 1;
    builder->pixels[0] = COLOUR_WHITE;
}

static void measure_font(Font *font, const Image *image) {
    u32 cell_width = image->width / FONT_COLUMNS;
    u32 cell_height = image->height / FONT_ROWS;
    memset(font->widths, 0, sizeof(font->widths));
    for (u32 y = 0; y < image->height; y++) {
        for (u32 x = 0; x < image->width; x++) {
            u8 *width = &font->widths[y / cell_height * FONT_COLUMNS + x / cell_width];
            if (image->pixels[y * image->width + x] >> 24) {
                *width = (u8)MAX(*width, x % cell_width + 1);
            }
        }
    }
}

// A Font starts with its Sheet, so this serves both lists. Gives the count for a new name.
static u32 find_name(List list, const char *name) {
    u32 index = 0;
    while (index < list.count && strcmp(((const Sheet *)list_at(list, index))->name, name) != 0) {
        index++;
    }
    return index;
}

bool atlas_put(AtlasBuilder *builder, const char *name, const Image *image, Problem *problem) {
    Atlas *atlas = &builder->atlas;
    bool is_font = strncmp(name, "font", 4) == 0;
    u32 index = find_name(atlas->sheets, name);
    u32 font = find_name(atlas->fonts, name);
    Sheet sheet = {.width = (u16)image->width, .height = (u16)image->height};
    if (!TEXT_COPY(sheet.name, name) || index == ATLAS_SHEET_CAPACITY ||
        (is_font && font == ATLAS_FONT_CAPACITY) || MAX(image->width, image->height) > ATLAS_SIZE) {
        return problem_set(problem, PROBLEM_INVALID,
                           "the limits are %u sheets, %u fonts, %u pixels a side and names of %u "
                           "characters",
                           ATLAS_SHEET_CAPACITY - ATLAS_BUILT_IN_SHEETS,
                           ATLAS_FONT_CAPACITY - ATLAS_BUILT_IN_FONTS, ATLAS_SIZE,
                           (u32)sizeof(sheet.name) - 1);
    }
    if (is_font && (image->width % FONT_COLUMNS || image->height % FONT_ROWS)) {
        return problem_set(problem, PROBLEM_INVALID,
                           "a font has %u by %u equal cells, and %u by %u pixels do not divide so",
                           FONT_COLUMNS, FONT_ROWS, image->width, image->height);
    }
    if (!place(builder, index, &sheet)) {
        return problem_set(problem, PROBLEM_TOO_BIG,
                           "at %u by %u pixels, it does not fit beside the other sprites in the "
                           "atlas of %u by %u",
                           image->width, image->height, ATLAS_SIZE, ATLAS_SIZE);
    }
    for (u32 y = 0; image->pixels && y < image->height; y++) {
        memcpy(row_of(builder->pixels, &sheet, y), image->pixels + (size_t)y * image->width,
               sizeof(Colour) * image->width);
    }
    builder->sheets[index] = sheet;
    builder->rows = MAX(builder->rows, (u32)sheet.y + sheet.height);
    atlas->sheets.count = MAX(atlas->sheets.count, index + 1);
    if (is_font && image->pixels) {
        builder->fonts[font].sheet = sheet;
        measure_font(&builder->fonts[font], image);
        atlas->fonts.count = MAX(atlas->fonts.count, font + 1);
    }
    // Their sheets may have moved.
    for (Font *each = builder->fonts; each < builder->fonts + atlas->fonts.count; each++) {
        each->sheet = builder->sheets[find_name(atlas->sheets, each->sheet.name)];
    }
    return true;
}
