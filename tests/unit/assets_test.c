#include "api/canvas.h"
#include "base/random.h"
#include "base/text.h"
#include "engine/assets/assets.h"
#include "support/check.h"
#include "support/world.h"

#include <string.h>

#define WALKER "art/sprites/walker.png"
#define BACKDROP "art/sprites/backdrop.png"

// The made-up machine's "PNG" is its width and height, in decimal.
typedef struct Rig {
    Machine *machine;
    Assets assets;
    Banners banners;
    Problem problem;
} Rig;

static Rig *make_rig(void) {
    Rig *rig = ARENA_NEW(check_arena(), Rig);
    rig->machine = world_add(world_create(check_arena(), 1), "toy");
    rig->banners.platform = rig->machine;
    rig->assets.platform = rig->machine;
    rig->assets.folder = "art";
    rig->assets.buffer = writer_make(arena_reserve(check_arena(), MEGABYTES(16)), MEGABYTES(16));
    return rig;
}

static void put(Rig *rig, const char *path, const char *text) {
    machine_put_text(rig->machine, path, text);
}

static void remove_file(Rig *rig, const char *path) {
    TEXT_COPY(machine_file(rig->machine, path)->path, "bin");
}

static Rig *make_rig_with_art(void) {
    Rig *rig = make_rig();
    put(rig, "art/required.txt", "sprites/backdrop.png\nsprites/font.png\nSprites/Walker.png\n");
    put(rig, BACKDROP, "480 800");
    put(rig, "art/sprites/font.png", "128 154");
    put(rig, WALKER, "2000 900");
    return rig;
}

static bool load(Rig *rig) {
    return assets_load(&rig->assets, check_arena(), &rig->problem);
}

// Looks at each folder twice, and gives the banner.
static const char *poll(Rig *rig) {
    for (u32 i = 0; i < 2 * ASSET_KIND_COUNT; i++) {
        assets_poll(&rig->assets, &rig->banners);
    }
    return rig->banners.topics[TOPIC_ASSET].text;
}

static u32 width_of(Rig *rig, const char *name) {
    const Sheet *sheet = canvas_sheet(&(Canvas){.atlas = &rig->assets.sprites.atlas}, name);
    return sheet ? sheet->width : 0;
}

static void with_no_folder_there_are_the_built_in_fonts(void) {
    Rig *rig = make_rig();
    GameDescription game = {0};
    CHECK(load(rig) && assets_check_required(&rig->assets, &game, "", &rig->problem));
    Canvas canvas = {.atlas = &rig->assets.sprites.atlas};
    CHECK_EQUAL(
        canvas_measure(&(TextStyle){.font = canvas_font(&canvas, BUILT_IN_FONT)}, "Hi").height, 7);
    CHECK_EQUAL(canvas_font(&canvas, BUILT_IN_MENU_FONT)->widths['H' - FONT_FIRST], 5);
    CHECK_TEXT(poll(rig), "");

    game.needs_assets = 1;
    CHECK(!assets_check_required(&rig->assets, &game, "", &rig->problem));
    CHECK_CONTAINS(rig->problem.text, "art/required.txt");
}

static void a_sheet_that_does_not_fit_is_named_and_harms_no_other(void) {
    Rig *rig = make_rig_with_art();
    REQUIRE(load(rig));
    put(rig, BACKDROP, "1920 1080");
    const char *banner = poll(rig);
    CHECK_CONTAINS(banner, "Keeping the last good one. " BACKDROP ": at 1920 by 1080");
    CHECK(!strstr(banner, "more"));
    CHECK(width_of(rig, "backdrop") == 480 && width_of(rig, "walker") == 2000);

    put(rig, WALKER, "64 64");
    CHECK_TEXT(poll(rig), "");
    CHECK(width_of(rig, "backdrop") == 1920 && width_of(rig, "font") == 128);
}

static void a_banner_goes_when_its_file_is_mended_or_deleted(void) {
    Rig *rig = make_rig_with_art();
    REQUIRE(load(rig));
    put(rig, WALKER, "junk");
    put(rig, "art/sounds/new.wav", "junk");
    CHECK_CONTAINS(poll(rig), "walker.png: it is not a PNG (and 1 more)");
    put(rig, WALKER, "8 8");
    CHECK_CONTAINS(poll(rig), "Leaving a file out. art/sounds/new.wav");
    remove_file(rig, "art/sounds/new.wav");
    CHECK_TEXT(poll(rig), "");

    put(rig, WALKER, "junk");
    CHECK_CONTAINS(poll(rig), "walker.png");
    remove_file(rig, WALKER);
    CHECK_TEXT(poll(rig), "");
    CHECK_EQUAL(width_of(rig, "walker"), 8);
}

static void only_a_required_file_can_stop_the_start(void) {
    Rig *rig = make_rig();
    put(rig, "art/sprites/._walker.png", "junk");
    put(rig, "art/sounds/._tune.wav", "junk");
    put(rig, "art/shaders/old sprites.hlsl", "");
    put(rig, "art/sprites/a_photo.png", "2000 1900");
    put(rig, WALKER, "2000 900");
    put(rig, "art/required.txt", "sprites/walker.png\n");
    CHECK(load(rig));
    CHECK_EQUAL(width_of(rig, "walker"), 2000);
    CHECK_CONTAINS(poll(rig), "a_photo.png");
    remove_file(rig, "art/sprites/a_photo.png");
    CHECK_TEXT(poll(rig), "");

    rig = make_rig_with_art();
    put(rig, WALKER, "junk");
    CHECK(!load(rig));
    CHECK_CONTAINS(rig->problem.text, WALKER);
}

static void more_unused_sheets_than_the_limit_leave_the_required_one_its_place(void) {
    Rig *rig = make_rig();
    for (u32 i = 0; i < ATLAS_SHEET_CAPACITY; i++) {
        char path[64];
        TEXT_FORMAT(path, "art/sprites/a%u.png", i);
        put(rig, path, "4 4");
    }
    put(rig, WALKER, "8 8");
    put(rig, "art/required.txt", "sprites/walker.png\n");
    CHECK(load(rig));
    CHECK_EQUAL(width_of(rig, "walker"), 8);
    CHECK_CONTAINS(poll(rig), "the limits are 128 sheets");
}

// Gives what the frame has to complain of, or "" if it drew the cell.
static const char *draw_cell(Rig *rig, Rect cell) {
    Quad quad;
    DrawList list = {.size = sizeof(list), .capacity = 1, .quads = &quad};
    Canvas canvas = {.list = &list, .atlas = &rig->assets.sprites.atlas};
    canvas_sprite(&canvas, &(Sprite){.sheet = canvas_sheet(&canvas, "walker"), .source = cell});
    bool is_well = assets_check_frame(&rig->assets, &list, &(SoundList){0}, &rig->problem);
    CHECK_EQUAL(list.count, is_well);
    return is_well ? "" : rig->problem.text;
}

static void a_sheet_that_is_too_small_is_named_with_the_size_needed(void) {
    Rig *rig = make_rig();
    put(rig, WALKER, "64 32");
    REQUIRE(load(rig));
    CHECK_TEXT(draw_cell(rig, (Rect){32, 0, 32, 32}), "");
    CHECK_TEXT(draw_cell(rig, (Rect){0, 32, 32, 32}),
               WALKER " is 64 by 32 pixels, and the game needs at least 64 by 64.");
    CHECK_CONTAINS(draw_cell(rig, (Rect){96, 0, 32, 32}), "at least 128 by 64");
    put(rig, WALKER, "128 64");
    poll(rig);
    CHECK_TEXT(draw_cell(rig, (Rect){96, 32, 32, 32}), "");
}

static Colour pattern(u32 version, u32 x, u32 y) {
    return version << 22 | y << 11 | x;
}

static bool holds_pattern(const AtlasBuilder *builder, const Sheet *sheet, u32 version) {
    bool holds = true;
    for (u32 y = 0; y < sheet->height; y++) {
        const Colour *row = builder->pixels + (size_t)(sheet->y + y) * ATLAS_SIZE + sheet->x;
        for (u32 x = 0; x < sheet->width; x += sheet->width - 1u) {
            holds &= row[x] == pattern(version, x, y);
        }
    }
    return holds;
}

static void sheets_keep_their_pixels_however_the_others_change(void) {
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "font"};
    AtlasBuilder *builder = ARENA_NEW(check_arena(), AtlasBuilder);
    atlas_create(builder, check_arena());
    Canvas canvas = {.atlas = &builder->atlas};
    Image image = {.pixels = ARENA_ARRAY(check_arena(), Colour, ATLAS_SIZE * ATLAS_SIZE)};
    u32 versions[COUNT_OF(names)] = {0};
    u32 random = 1;
    u32 refused = 0;
    for (u32 round = 1; round <= 150; round++) {
        check_context("round %u", round);
        u32 chosen = random_below(&random, COUNT_OF(names));
        u32 most = chosen == COUNT_OF(names) - 1 ? 8 : 70;
        image.width = FONT_COLUMNS * (1 + random_below(&random, most));
        image.height = FONT_ROWS * (1 + random_below(&random, most));
        for (u32 y = 0; y < image.height; y++) {
            for (u32 x = 0; x < image.width; x += image.width - 1) {
                image.pixels[y * image.width + x] = pattern(round, x, y);
            }
        }
        Problem problem;
        bool fitted = atlas_put(builder, names[chosen], &image, &problem);
        versions[chosen] = fitted ? round : versions[chosen];
        refused += !fitted;
        for (u32 i = 0; i < COUNT_OF(names); i++) {
            REQUIRE(!versions[i] ||
                    holds_pattern(builder, canvas_sheet(&canvas, names[i]), versions[i]));
        }
        const Font *font = canvas_font(&canvas, "font");
        REQUIRE(!font || holds_pattern(builder, &font->sheet, versions[COUNT_OF(names) - 1]));
        REQUIRE(builder->pixels[0] == COLOUR_WHITE);
    }
    CHECK(refused > 0 && refused < 75);
}

static void short_sheets_stack_beside_a_tall_one(void) {
    AtlasBuilder *builder = ARENA_NEW(check_arena(), AtlasBuilder);
    atlas_create(builder, check_arena());
    Image image = {480, 810, ARENA_ARRAY(check_arena(), Colour, 480 * 810)};
    for (u32 i = 0; i < 5 + 12; i++) {
        char name[16];
        Problem problem;
        TEXT_FORMAT(name, "sheet%u", i);
        image.height = i < 5 ? 810 : 270;
        CHECK(atlas_put(builder, name, &image, &problem));
    }
    CHECK(builder->rows <= ATLAS_SIZE);
}

int main(void) {
    RUN(with_no_folder_there_are_the_built_in_fonts);
    RUN(a_sheet_that_does_not_fit_is_named_and_harms_no_other);
    RUN(a_banner_goes_when_its_file_is_mended_or_deleted);
    RUN(only_a_required_file_can_stop_the_start);
    RUN(more_unused_sheets_than_the_limit_leave_the_required_one_its_place);
    RUN(a_sheet_that_is_too_small_is_named_with_the_size_needed);
    RUN(sheets_keep_their_pixels_however_the_others_change);
    RUN(short_sheets_stack_beside_a_tall_one);
    return check_finish();
}
