#include "engine/assets/atlas.h"

#include "base/text.h"

#include <string.h>

void atlas_create(AtlasBuilder *builder, Arena *arena) {
    builder->pixels = arena_reserve(arena, sizeof(Colour) * ATLAS_SIZE * ATLAS_SIZE);
    atlas_empty(builder);
}

static u32 shelf_height(u32 sheet_height) {
    return (sheet_height + 7u) / 8 * 8;
}

// NULL when there is none.
static Shelf *find_shelf(AtlasBuilder *builder, const Sheet *sheet, u32 tallest) {
    for (Shelf *shelf = builder->shelves; shelf < builder->shelves + builder->shelf_count;
         shelf++) {
        if (shelf->height >= sheet->height && shelf->height <= tallest &&
            shelf->used + sheet->width <= ATLAS_SIZE) {
            return shelf;
        }
    }
    return NULL;
}

// A shelf that is much too tall for the sheet is the last resort.
static bool find_room(AtlasBuilder *builder, Sheet *sheet) {
    Shelf *shelf = find_shelf(builder, sheet, sheet->height * 2u + 8);
    u32 height = shelf_height(sheet->height);
    if (!shelf && builder->rows + height <= ATLAS_SIZE) {
        shelf = &builder->shelves[builder->shelf_count++];
        *shelf = (Shelf){.y = builder->rows, .height = height};
        builder->rows += height;
    }
    shelf = shelf ? shelf : find_shelf(builder, sheet, ATLAS_SIZE);
    if (!shelf) {
        return false;
    }
    sheet->x = (u16)shelf->used;
    sheet->y = (u16)shelf->y;
    shelf->used += sheet->width;
    return true;
}

static Colour *row_of(Colour *pixels, const Sheet *sheet, u32 y) {
    return pixels + (size_t)(sheet->y + y) * ATLAS_SIZE + sheet->x;
}

// The leftmost sheet of the shelf at `y` that starts at `x` or later, or NULL.
static Sheet *next_on_shelf(AtlasBuilder *builder, u32 y, u32 x) {
    Sheet *next = NULL;
    for (u32 i = 0; i < builder->atlas.sheets.count; i++) {
        Sheet *sheet = &builder->sheets[i];
        if (sheet->width > 0 && sheet->y == y && sheet->x >= x && (!next || sheet->x < next->x)) {
            next = sheet;
        }
    }
    return next;
}

// Closes the holes that resized sheets have left. Sheets move only up and left, and in order, so
// none is overwritten before it has moved. With no `pixels` it only works out the places.
static void compact(AtlasBuilder *builder, Colour *pixels) {
    u32 old_count = builder->shelf_count;
    builder->shelf_count = 1; // the white texel's
    builder->rows = 0;
    for (u32 i = 0; i < old_count; i++) {
        u32 old_y = builder->shelves[i].y;
        Shelf shelf = {.y = builder->rows, .height = i == 0 ? shelf_height(1) : 0, .used = i == 0};
        Sheet *sheet = NULL;
        for (u32 x = 0; (sheet = next_on_shelf(builder, old_y, x)) != NULL;) {
            Sheet old = *sheet;
            x = old.x + old.width;
            sheet->x = (u16)shelf.used;
            sheet->y = (u16)shelf.y;
            for (u32 y = 0; pixels && y < old.height; y++) {
                memmove(row_of(pixels, sheet, y), row_of(pixels, &old, y),
                        sizeof(Colour) * old.width);
            }
            shelf.used += old.width;
            shelf.height = MAX(shelf.height, shelf_height(old.height));
        }
        if (shelf.height > 0) {
            builder->shelves[i == 0 ? 0 : builder->shelf_count++] = shelf;
            builder->rows += shelf.height;
        }
    }
}

// Takes the room of the sheet at `index` too, which `sheet` replaces.
static bool compact_and_find_room(AtlasBuilder *builder, u32 index, Sheet *sheet, Colour *pixels) {
    builder->sheets[index].width = 0;
    compact(builder, pixels);
    return find_room(builder, sheet);
}

static bool place(AtlasBuilder *builder, u32 index, Sheet *sheet) {
    const Sheet *old = &builder->sheets[index];
    if (index < builder->atlas.sheets.count && old->width >= sheet->width &&
        old->height >= sheet->height) {
        sheet->x = old->x;
        sheet->y = old->y;
        return true;
    }
    if (find_room(builder, sheet)) {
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
    builder->rows = 0;
    builder->shelf_count = 0;
    find_room(builder, &(Sheet){.width = 1, .height = 1});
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
                           ATLAS_SHEET_CAPACITY - ATLAS_BUILT_IN_FONTS,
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
    for (u32 y = 0; y < image->height; y++) {
        memcpy(row_of(builder->pixels, &sheet, y), image->pixels + (size_t)y * image->width,
               sizeof(Colour) * image->width);
    }
    builder->sheets[index] = sheet;
    atlas->sheets.count = MAX(atlas->sheets.count, index + 1);
    if (is_font) {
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
