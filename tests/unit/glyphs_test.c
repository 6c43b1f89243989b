#include "api/canvas.h"
#include "base/text.h"
#include "engine/assets/assets.h"
#include "kit/ui/names.h"
#include "support/check.h"
#include "support/world.h"

#define NINJA "\xe5\xbf\x8d\xe8\x80\x85"
#define ZHE "\xd0\x96"

typedef struct Rig {
    Assets assets;
    DrawList list;
    Quad quads[2 * GLYPH_CAPACITY];
    TextStyle style;
} Rig;

static Rig *make_rig(void) {
    Rig *rig = ARENA_NEW(check_arena(), Rig);
    rig->assets.platform = world_add(world_create(check_arena(), 1), "toy");
    rig->assets.folder = "art";
    rig->assets.buffer = writer_make(arena_reserve(check_arena(), 1024), 1024);
    Problem problem;
    CHECK(assets_load(&rig->assets, check_arena(), &problem));
    rig->style.font =
        canvas_font(&(Canvas){.atlas = &rig->assets.sprites.atlas}, BUILT_IN_MENU_FONT);
    return rig;
}

// Returns how many letters the frame shows.
static u32 draw_frame(Rig *rig, const char *text) {
    assets_add_glyphs(&rig->assets, &rig->list);
    rig->list = (DrawList){sizeof(DrawList), .capacity = COUNT_OF(rig->quads), rig->quads};
    canvas_text(&(Canvas){&rig->list, &rig->assets.sprites.atlas}, &rig->style, 0, 20, text);
    return rig->list.count;
}

static Colour texel(const Rig *rig, const Quad *quad, u32 x, u32 y) {
    return rig->assets.sprites.pixels[(quad->source_y + y) * ATLAS_SIZE + quad->source_x + x];
}

static void names_stay_as_typed(void) {
    static const char *const names[][2] = {
        {"\xc5\x81ukasz", "\xc5\x81ukasz"},
        {ZHE NINJA "\xf0\x9f\x98\x80", ZHE NINJA "\xf0\x9f\x98\x80"},
        {"Bo\xc2\x84\n", "Bo"},
        {" ", "Player 2"},
    };
    for (u32 i = 0; i < COUNT_OF(names); i++) {
        ShownName shown = names_show(names[i][0], 1);
        CHECK_TEXT(shown.text, names[i][1]);
    }
}

static void a_missing_letter_is_there_by_the_next_frame_on_the_same_baseline(void) {
    Rig *rig = make_rig();
    CHECK_EQUAL(draw_frame(rig, "H" ZHE ZHE NINJA), 1);
    CHECK_EQUAL(rig->list.wanted_count, 3);
    CHECK_EQUAL(draw_frame(rig, "H" ZHE ZHE NINJA), 5);
    CHECK_EQUAL(rig->list.wanted_count, 0);
    CHECK_EQUAL(rig->quads[1].y + rig->quads[1].height, 20 + 9);
    CHECK_EQUAL(texel(rig, &rig->quads[1], 1, 1), COLOUR_WHITE);
    CHECK_EQUAL(rig->quads[1].source_x, rig->quads[2].source_x);
    CHECK_EQUAL(canvas_measure(&rig->style, "H" ZHE ZHE NINJA).width,
                rig->quads[4].x + rig->quads[4].width);
}

static void a_character_that_the_system_lacks_is_an_empty_box(void) {
    Rig *rig = make_rig();
    draw_frame(rig, "\xee\x80\x80");
    CHECK_EQUAL(draw_frame(rig, "\xee\x80\x80"), 1);
    CHECK_EQUAL(rig->quads[0].height, 7);
    CHECK_EQUAL(texel(rig, &rig->quads[0], 0, 1), COLOUR_WHITE);
    CHECK_EQUAL(texel(rig, &rig->quads[0], 1, 1), 0);
}

static void a_full_cache_starts_again_for_new_text(void) {
    Rig *rig = make_rig();
    for (u32 i = 0; i < 3 * GLYPH_CAPACITY; i++) {
        char text[5] = "";
        text_encode(text, 0x4e00 + i * 7919 % 5000);
        draw_frame(rig, text);
        CHECK_EQUAL(draw_frame(rig, text), 1);
    }
}

static void keys_that_name_no_font_or_character_are_ignored(void) {
    Rig *rig = make_rig();
    rig->list = (DrawList){.wanted_count = UINT32_MAX};
    for (u32 i = 0; i < DRAW_LIST_WANTED_GLYPHS; i++) {
        rig->list.wanted[i] = i % 2 ? UINT32_MAX - i : 0x110000 + i;
    }
    draw_frame(rig, "");
    CHECK_EQUAL(rig->assets.glyphs.count, 0);
}

int main(void) {
    RUN(names_stay_as_typed);
    RUN(a_missing_letter_is_there_by_the_next_frame_on_the_same_baseline);
    RUN(a_character_that_the_system_lacks_is_an_empty_box);
    RUN(a_full_cache_starts_again_for_new_text);
    RUN(keys_that_name_no_font_or_character_are_ignored);
    return check_finish();
}
