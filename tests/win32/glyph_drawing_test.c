#include "win32/rig.h"

static u32 count_rows(const GlyphImage *image) {
    u32 count = 0;
    for (u32 y = 0; y < GLYPH_IMAGE_SIZE; y++) {
        count += image->rows[y] != 0;
    }
    return count;
}

static void polish_greek_cyrillic_japanese_and_an_emoji_each_get_a_glyph_of_their_own(void) {
    static const u32 characters[] = {0x141, 0x3a9, 0x416, 0x5fcd, 0x3055, 0x1f600};
    GlyphImage last = {{0}};
    for (u32 i = 0; i < COUNT_OF(characters); i++) {
        GlyphImage image;
        REQUIRE(platform_draw_glyph(platform, (GlyphRequest){characters[i], 11, false}, &image));
        CHECK(count_rows(&image) >= 6 && count_rows(&image) <= 13);
        CHECK(image.rows[GLYPH_IMAGE_BASELINE - 2] != 0);
        CHECK(memcmp(&image, &last, sizeof(image)) != 0);
        last = image;
    }
}

static void an_unassigned_character_has_none(void) {
    GlyphImage image;
    CHECK(!platform_draw_glyph(platform, (GlyphRequest){0x379, 11, false}, &image));
    CHECK(!platform_draw_glyph(platform, (GlyphRequest){0x5fff0, 11, false}, &image));
}

int main(void) {
    rig_start();
    RUN(polish_greek_cyrillic_japanese_and_an_emoji_each_get_a_glyph_of_their_own);
    RUN(an_unassigned_character_has_none);
    return check_finish();
}
