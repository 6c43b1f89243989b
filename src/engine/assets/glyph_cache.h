// The characters that the fonts' sheets lack. Each is drawn by the system when a frame first asks
// for it, to match its font's size and weight, and is kept in one sheet of the atlas.
#ifndef ENGINE_ASSETS_GLYPH_CACHE_H
#define ENGINE_ASSETS_GLYPH_CACHE_H

#include "engine/assets/atlas.h"

#define GLYPH_SHEET "system_glyphs"
#define GLYPH_MOST_SIDE 24 // pixels; a larger one is cut
// In this shape the sheet fits beside the built-in fonts, on a shelf that they need anyway.
#define GLYPHS_IN_A_ROW 72
#define GLYPH_ROWS 6
#define GLYPH_CAPACITY (GLYPH_ROWS * GLYPHS_IN_A_ROW)

// A full cache starts again, but no more often than this: a screen may want more than it holds.
#define GLYPH_RESTART_FRAMES 300

typedef struct GlyphCache {
    u32 count;
    u32 frames_to_wait; // until it may start again
    Glyph glyphs[GLYPH_CAPACITY];
} GlyphCache;

// Takes the sheet's room in an empty atlas.
void glyph_cache_reserve(AtlasBuilder *builder);

// Before each frame, with the one before. Returns true when the atlas's pixels have changed.
bool glyph_cache_update(GlyphCache *cache, Platform *platform, AtlasBuilder *builder,
                        const DrawList *last_frame);

#endif
