// Draws single characters with GDI, for the letters that the game's own fonts lack.
//
// GDI takes a character that a face lacks from the faces linked to it, which GetGlyphIndicesW does
// not report. So a character counts as missing when it looks the same as one that no font has.
#include "base/text.h"
#include "win32/platform.h"

#include <string.h>
#include <usp10.h>

#define PEN_X 16
#define MOST_GLYPHS 19 // of a surrogate pair, as ScriptShape asks
// Unassigned, one in each half of UTF-16: a surrogate pair that is missing may be drawn as two
// boxes.
#define NO_CHARACTER 0x0378
#define NO_WIDE_CHARACTER 0x1fff0

// Tahoma is hinted for small sizes, and is linked to the East Asian faces. The last three are for
// Wine. For a face that is not installed, GDI picks another.
static const WCHAR *const faces[] = {
    L"Tahoma",     L"Segoe UI",    L"Segoe UI Emoji", L"Segoe UI Symbol",
    L"Nirmala UI", L"DejaVu Sans", L"IPAGothic",      L"Noto Sans CJK JP",
};

typedef struct Surface {
    HDC context;
    u32 *pixels;
} Surface;

// GDI does not always look up a surrogate pair, such as an emoji, so Uniscribe does. False when the
// font does not have it as one glyph.
static bool find_pair(HDC context, const WCHAR pair[2], WCHAR *index) {
    SCRIPT_ITEM items[3];
    SCRIPT_CACHE cache = NULL;
    WORD glyphs[MOST_GLYPHS];
    SCRIPT_VISATTR attributes[MOST_GLYPHS];
    WORD clusters[2];
    int count = 0;
    bool is_found = ScriptItemize(pair, 2, 2, NULL, NULL, items, &count) == S_OK && count == 1 &&
                    ScriptShape(context, &cache, pair, 2, MOST_GLYPHS, &items[0].a, glyphs,
                                clusters, attributes, &count) == S_OK &&
                    !items[0].a.fNoGlyphIndex && count == 1 && glyphs[0] != 0;
    ScriptFreeCache(&cache);
    *index = is_found ? glyphs[0] : 0;
    return is_found;
}

// False when it leaves no ink.
static bool draw(Surface surface, u32 character, GlyphImage *image) {
    char text[5] = "";
    WCHAR wide[3];
    text_encode(text, character);
    system_widen(wide, COUNT_OF(wide), text);
    UINT options = ETO_OPAQUE;
    WCHAR index = 0;
    if (wide[1] && find_pair(surface.context, wide, &index)) {
        options |= ETO_GLYPH_INDEX;
        wide[0] = index;
        wide[1] = 0;
    }
    RECT all = {0, 0, GLYPH_IMAGE_SIZE, GLYPH_IMAGE_SIZE};
    bool is_drawn = ExtTextOutW(surface.context, PEN_X, GLYPH_IMAGE_BASELINE, options, &all, wide,
                                wide[1] ? 2 : 1, NULL) != 0;
    GdiFlush();
    u64 ink = 0;
    for (u32 y = 0; y < GLYPH_IMAGE_SIZE; y++) {
        image->rows[y] = 0;
        for (u32 x = 0; x < GLYPH_IMAGE_SIZE; x++) {
            u32 green = surface.pixels[y * GLYPH_IMAGE_SIZE + x] >> 8 & 0xff;
            image->rows[y] |= (u64)(green >= 0x80) << x;
        }
        ink |= image->rows[y];
    }
    return is_drawn && ink;
}

static bool draw_in_face(Surface surface, const WCHAR *face, GlyphRequest request,
                         GlyphImage *image) {
    HFONT font =
        CreateFontW(-(int)request.em_pixels, 0, 0, 0, request.is_bold ? FW_BOLD : FW_NORMAL, FALSE,
                    FALSE, FALSE, DEFAULT_CHARSET, OUT_TT_PRECIS, CLIP_DEFAULT_PRECIS,
                    NONANTIALIASED_QUALITY, DEFAULT_PITCH, face);
    if (!font) {
        return false;
    }
    HGDIOBJ old_font = SelectObject(surface.context, font);
    GlyphImage missing;
    draw(surface, request.character > 0xffff ? NO_WIDE_CHARACTER : NO_CHARACTER, &missing);
    bool is_found =
        draw(surface, request.character, image) && memcmp(image, &missing, sizeof(missing)) != 0;
    SelectObject(surface.context, old_font);
    DeleteObject(font);
    return is_found;
}

bool platform_draw_glyph(Platform *platform, GlyphRequest request, GlyphImage *image) {
    (void)platform;
    BITMAPINFO format = {.bmiHeader = {.biSize = sizeof(BITMAPINFOHEADER),
                                       .biWidth = GLYPH_IMAGE_SIZE,
                                       .biHeight = -GLYPH_IMAGE_SIZE, // top row first
                                       .biPlanes = 1,
                                       .biBitCount = 32,
                                       .biCompression = BI_RGB}};
    HDC context = CreateCompatibleDC(NULL);
    if (!context) {
        return false;
    }
    void *pixels = NULL;
    HBITMAP bitmap = CreateDIBSection(context, &format, DIB_RGB_COLORS, &pixels, NULL, 0);
    bool is_found = false;
    if (bitmap) {
        HGDIOBJ old_bitmap = SelectObject(context, bitmap);
        SetTextColor(context, RGB(255, 255, 255));
        SetBkColor(context, RGB(0, 0, 0));
        SetTextAlign(context, TA_LEFT | TA_BASELINE);
        for (u32 i = 0; i < COUNT_OF(faces) && !is_found; i++) {
            is_found = draw_in_face((Surface){context, pixels}, faces[i], request, image);
        }
        SelectObject(context, old_bitmap);
        DeleteObject(bitmap);
    }
    DeleteDC(context);
    return is_found;
}
