#include "win32/png.h"
#include "win32/rig.h"

#define RED COLOUR(0xff0000)
#define GREEN COLOUR(0x00ff00)
#define BLUE COLOUR(0x0000ff)
#define YELLOW COLOUR(0xffff00)
#define BLACK COLOUR(0)
#define ATLAS_ROWS 12

static Colour atlas[ATLAS_ROWS][ATLAS_SIZE];
static u8 picture[SCREEN_HEIGHT][SCREEN_WIDTH][4];
static Renderer *renderer;

// Red and green above blue and yellow, at the atlas's far edge.
static Quad chequer(i16 x, i16 y, i16 width, i16 height) {
    return (Quad){x, y, width, height, ATLAS_SIZE - 2, 10, 2, 2, COLOUR_WHITE, 0};
}

static Quad box(i16 x, i16 y, i16 width, i16 height, Colour colour) {
    return (Quad){x, y, width, height, 0, 0, 1, 1, colour, 0};
}

static void capture(Quad *quads, u32 count) {
    DrawList list = {.count = count, .quads = quads};
    CHECK(renderer_capture(renderer, &list, picture[0][0], &problem));
}

static Colour at(u32 x, u32 y) {
    const u8 *pixel = picture[y][x];
    return (Colour)pixel[3] << 24 | (Colour)pixel[0] << 16 | (Colour)pixel[1] << 8 | pixel[2];
}

static u32 pixels_of(Colour colour) {
    u32 count = 0;
    for (u32 i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
        count += at(i % SCREEN_WIDTH, i / SCREEN_WIDTH) == colour;
    }
    return count;
}

static void an_empty_list_is_a_black_screen(void) {
    capture(NULL, 0);
    CHECK_EQUAL(pixels_of(BLACK), SCREEN_WIDTH * SCREEN_HEIGHT);
}

static void sprites_land_on_their_pixels_unfiltered(void) {
    Quad quads[] = {chequer(100, 50, 2, 2), chequer(200, 60, 14, 6)};
    capture(quads, COUNT_OF(quads));
    CHECK(at(100, 50) == RED && at(101, 50) == GREEN);
    CHECK(at(100, 51) == BLUE && at(101, 51) == YELLOW);
    CHECK(at(206, 62) == RED && at(207, 62) == GREEN && at(213, 65) == YELLOW);
    CHECK_EQUAL(pixels_of(RED), 1 + 21);
    CHECK_EQUAL(pixels_of(BLACK), SCREEN_WIDTH * SCREEN_HEIGHT - 4 - 84);
}

static void a_negative_size_flips_about_the_corner(void) {
    Quad quads[] = {chequer(10, 10, -2, 2), chequer(20, 10, 2, -2)};
    capture(quads, COUNT_OF(quads));
    CHECK(at(9, 10) == RED && at(8, 10) == GREEN);
    CHECK(at(20, 9) == RED && at(20, 8) == BLUE);
}

static void sprites_are_cut_at_the_edges(void) {
    Quad quads[] = {chequer(-1, -1, 2, 2), chequer(SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1, 2, 2)};
    capture(quads, COUNT_OF(quads));
    CHECK(at(0, 0) == YELLOW && at(SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1) == RED);
    CHECK_EQUAL(pixels_of(BLACK), SCREEN_WIDTH * SCREEN_HEIGHT - 2);
}

static void tint_flash_and_alpha_apply_in_order(void) {
    Quad quads[] = {box(0, 0, 10, 10, BLUE), chequer(0, 0, 2, 2), chequer(2, 0, 2, 2),
                    box(4, 0, 1, 1, RED & 0x80ffffffu), box(5, 0, 1, 1, RED)};
    quads[1].tint = GREEN;
    quads[2].flash = COLOUR(0x123456);
    quads[4].source_x = 1; // a clear texel
    quads[4].flash = COLOUR_WHITE;
    capture(quads, COUNT_OF(quads));
    CHECK(at(0, 0) == BLACK && at(1, 1) == GREEN);
    CHECK_EQUAL(pixels_of(COLOUR(0x123456)), 4);
    CHECK(ABS(picture[0][4][2] - 128) <= 1 && ABS(picture[0][4][0] - 127) <= 1);
    CHECK_EQUAL(picture[0][4][3], 255);
    CHECK_EQUAL(at(5, 0), BLUE);
}

static void a_full_list_is_drawn_to_its_end(void) {
    Quad *quads = ARENA_ARRAY(check_arena(), Quad, DRAW_LIST_CAPACITY);
    for (i32 i = 0; i < DRAW_LIST_CAPACITY; i++) {
        quads[i] = box((i16)(i % SCREEN_WIDTH), (i16)(i / SCREEN_WIDTH), 1, 1, GREEN);
    }
    capture(quads, DRAW_LIST_CAPACITY);
    CHECK_EQUAL(pixels_of(GREEN), DRAW_LIST_CAPACITY);
}

static Colour colour_of_first_texel(void) {
    Quad quad = box(0, 0, 1, 1, COLOUR_WHITE);
    capture(&quad, 1);
    return at(0, 0);
}

static void a_new_atlas_shows_in_the_next_frame(void) {
    atlas[0][0] = YELLOW;
    platform_set_atlas(platform, atlas[0], ATLAS_ROWS);
    CHECK_EQUAL(colour_of_first_texel(), YELLOW);
    atlas[0][0] = COLOUR_WHITE;
    platform_set_atlas(platform, atlas[0], ATLAS_ROWS);
}

// Saved with a byte order mark, as Notepad may.
static bool set_edited_shaders(const char *before, const char *after) {
    const char *text = rig_read_text(RIG_SHADERS);
    const char *place = strstr(text, before);
    ASSERT(place);
    Writer source = writer_make(arena_push(check_arena(), KILOBYTES(16)), KILOBYTES(16));
    write_text(&source, "\xef\xbb\xbf%.*s%s%s", (int)(place - text), text, after,
               place + strlen(before));
    return platform_set_shaders(platform, writer_bytes(&source), &problem);
}

static void shaders_reload_and_a_broken_one_keeps_the_last(void) {
    CHECK(set_edited_shaders("lerp(colour.rgb, ", "lerp(0.2*colour.rgb,"));
    CHECK_EQUAL(colour_of_first_texel(), COLOUR(0x333333));
    CHECK(!set_edited_shaders("* at.tint;", "* at.paint;"));
    CHECK_CONTAINS(problem.text, "sprites.hlsl");
    CHECK_CONTAINS(problem.text, "paint");
    CHECK(!set_edited_shaders("screen_pixel", "other_pixel"));
    CHECK_CONTAINS(problem.text, "screen_pixel");
    CHECK(!platform_set_shaders(platform, rig_text(""), &problem));
    CHECK_EQUAL(colour_of_first_texel(), COLOUR(0x333333));
    CHECK(platform_set_shaders(platform, rig_read(RIG_SHADERS), &problem));
    CHECK_EQUAL(colour_of_first_texel(), COLOUR_WHITE);
}

static void a_screenshot_decodes_to_the_same_pixels(void) {
    Quad quad = chequer(30, 40, 200, 100);
    capture(&quad, 1);
    Writer file = writer_make(arena_push(check_arena(), MEGABYTES(1)), MEGABYTES(1));
    Image image = {.pixels = arena_push(check_arena(), SCREEN_BYTES)};
    const u32 all = SCREEN_WIDTH * SCREEN_HEIGHT;
    REQUIRE(png_encode(picture[0][0], SCREEN_WIDTH, SCREEN_HEIGHT, &file, &problem));
    REQUIRE(platform_decode_png(platform, writer_bytes(&file), &image, all, &problem));
    u32 same = 0;
    for (u32 i = 0; i < all; i++) {
        same += image.pixels[i] == at(i % image.width, i / image.width);
    }
    CHECK_EQUAL(same, all);

    CHECK(!platform_decode_png(platform, writer_bytes(&file), &image, all - 1, &problem));
    CHECK_CONTAINS(problem.text, "480 by 270");
    CHECK(!platform_decode_png(platform, (Bytes){file.data, file.size - 1}, &image, all, &problem));
    CHECK_CONTAINS(problem.text, "cut off");
    CHECK(!platform_decode_png(platform, rig_text("GIF89a, and more"), &image, all, &problem));
    CHECK_CONTAINS(problem.text, "not a PNG");
}

static void the_built_in_shaders_are_those_of_the_assets(void) {
    Writer code = writer_make(arena_push(check_arena(), KILOBYTES(16)), KILOBYTES(16) - 1);
    for (Span rest = span_of(rig_read_text(RIG_SHADERS)); rest.length > 0;) {
        Span line = span_take(&rest, '\n');
        if (span_trim(line).length > 0 && line.text[0] != '/') {
            write_text(&code, "%.*s\n", (int)strcspn(line.text, "\r\n"), line.text);
        }
    }
    CHECK_TEXT((const char *)shaders_built_in().data, (const char *)code.data);
}

static void a_new_device_gets_the_atlas_and_shaders_back(void) {
    renderer_close(renderer);
    REQUIRE(renderer_open(renderer, platform->display.window.handle, &platform->log, &problem));
    sprites_land_on_their_pixels_unfiltered();
}

static void the_renderer_opens(void) {
    atlas[0][0] = COLOUR_WHITE;
    atlas[10][ATLAS_SIZE - 2] = RED;
    atlas[10][ATLAS_SIZE - 1] = GREEN;
    atlas[11][ATLAS_SIZE - 2] = BLUE;
    atlas[11][ATLAS_SIZE - 1] = YELLOW;
    platform_set_atlas(platform, atlas[0], ATLAS_ROWS);
    bool opened =
        window_open(&platform->display.window, &problem) &&
        renderer_open(renderer, platform->display.window.handle, &platform->log, &problem);
    CHECK_TEXT(opened ? "" : problem.text, "");
}

int main(void) {
    rig_start();
    renderer = &platform->display.renderer;
    RUN(the_renderer_opens);
    if (renderer->open) {
        RUN(an_empty_list_is_a_black_screen);
        RUN(sprites_land_on_their_pixels_unfiltered);
        RUN(a_negative_size_flips_about_the_corner);
        RUN(sprites_are_cut_at_the_edges);
        RUN(tint_flash_and_alpha_apply_in_order);
        RUN(a_full_list_is_drawn_to_its_end);
        RUN(a_new_atlas_shows_in_the_next_frame);
        RUN(shaders_reload_and_a_broken_one_keeps_the_last);
        RUN(a_screenshot_decodes_to_the_same_pixels);
        RUN(the_built_in_shaders_are_those_of_the_assets);
        RUN(a_new_device_gets_the_atlas_and_shaders_back);
    }
    renderer_close(renderer);
    return check_finish();
}
