// Loads the sprites, sounds and shaders, and loads each again when its file changes. A file that
// breaks or goes leaves its last good version in place, and affects no other asset.
#ifndef ENGINE_ASSETS_ASSETS_H
#define ENGINE_ASSETS_ASSETS_H

#include "engine/assets/glyph_cache.h"
#include "engine/audio/mixer.h"
#include "engine/banners.h"

#define ASSET_FILE_CAPACITY 320

typedef enum AssetKind {
    ASSET_SPRITE,
    ASSET_SOUND,
    ASSET_SHADER,
    ASSET_KIND_COUNT,
} AssetKind;

typedef struct AssetFile {
    AssetKind kind;
    char name[64];
    u64 stamp;
    bool is_required;
    bool is_present; // in the latest listing
    bool is_due;     // to be loaded
    bool was_loaded;
    u32 needed_width; // the farthest that the game has cut beyond this version of a sheet
    u32 needed_height;
    Problem problem; // PROBLEM_NONE unless the file is broken
} AssetFile;

typedef struct Assets {
    Platform *platform;
    const char *folder;
    Writer buffer; // borrowed for the length of a call
    AtlasBuilder sprites;
    GlyphCache glyphs;
    Mixer *mixer;
    AssetKind polled;
    char complaint[PROBLEM_TEXT_CAPACITY]; // about a broken file, as last shown
    u32 count;
    AssetFile files[ASSET_FILE_CAPACITY];
} Assets;

// The caller has set `platform`, `folder` and `buffer`. The folder need not exist. It fails for a
// broken file only if required.txt lists it; the first poll reports the others.
bool assets_load(Assets *assets, Arena *arena, Problem *problem);

// Names the first file that required.txt lists in `subfolder` ("" for all) and that is not there.
// The list itself may be missing, unless the game needs its assets.
bool assets_check_required(const Assets *assets, const GameDescription *game, const char *subfolder,
                           Problem *problem);

// Looks at one of the folders, each in turn.
void assets_poll(Assets *assets, Banners *banners);

// Before each frame: adds the glyphs that the last one wanted.
void assets_add_glyphs(Assets *assets, const DrawList *last_frame);

// Names the first sheet or sound that a frame asked for and that is missing or too small. It has
// nothing to say while a broken file's banner is up.
bool assets_check_frame(Assets *assets, const DrawList *draw, const SoundList *sound,
                        Problem *problem);

#endif
