// Packs sprite sheets into the one texture, and measures the fonts among them.
#ifndef ENGINE_ASSETS_ATLAS_H
#define ENGINE_ASSETS_ATLAS_H

#include "base/arena.h"
#include "engine/platform.h"

#define ATLAS_BUILT_IN_FONTS 2
#define ATLAS_BUILT_IN_SHEETS (ATLAS_BUILT_IN_FONTS + 1) // and the glyph cache's
#define ATLAS_SHEET_CAPACITY (128 + ATLAS_BUILT_IN_SHEETS)
#define ATLAS_FONT_CAPACITY (8 + ATLAS_BUILT_IN_FONTS)

typedef struct AtlasBuilder {
    Atlas atlas;
    Colour *pixels;
    u32 rows; // in use
    Sheet sheets[ATLAS_SHEET_CAPACITY];
    Font fonts[ATLAS_FONT_CAPACITY];
} AtlasBuilder;

void atlas_create(AtlasBuilder *builder, Arena *arena);
void atlas_empty(AtlasBuilder *builder);

// Adds or replaces a sheet. Others may move to make room. On failure nothing changes, and
// PROBLEM_TOO_BIG means that there is no room. An image with no pixels only reserves its room,
// and must be no font.
bool atlas_put(AtlasBuilder *builder, const char *name, const Image *image, Problem *problem);

#endif
