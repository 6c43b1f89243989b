// What matters to play must stand out by lightness and shape, with any colour vision. These tests
// measure the real sheets, so they are here, where WIC can decode them.
#include "game/view/palette.h"
#include "support/view_rig.h"
#include "win32/rig.h"

#include <math.h>
#include <stdio.h>

// Lightness is CIE L*, from 0 for black to 100 for white.
#define LEAST_NINJA_CONTRAST 25
#define LEAST_GLOW_CONTRAST 20
#define LEAST_ARMING_CONTRAST 12  // of an armed caltrop and its glow, over one that is not
#define LEAST_SHAPE_DIFFERENCE 32 // pixels that only one of two ninjas covers
#define GROUND_SHARE 0.9          // of a backdrop; the rest is its moon, blossom and windows
#define SAMPLE_STEP 7             // pixels; no dither has this period
#define COURT_THEMES (THEME_ROOFTOPS + 1) // the later ones borrow a court
#define NINJA_CELL 32
#define PROP_CELL 16
#define MOST_PIXELS (3 * SCREEN_WIDTH * SCREEN_HEIGHT)

// How much linear red, green and blue add to luminance. The last three are the usual weights
// times the matrices of Machado, Oliveira and Fernandes (2009), at full severity.
typedef struct Vision {
    const char *name;
    double weights[3];
} Vision;

static const Vision visions[] = {
    {"typical vision", {0.2126, 0.7152, 0.0722}},
    {"protanopia", {0.1140, 0.7827, 0.1034}},
    {"deuteranopia", {0.2776, 0.6670, 0.0554}},
    {"tritanopia", {0.2112, 0.6993, 0.0895}},
};

static const char *const ninjas[] = {"fox", "heron", "frog", "hare"};

static const Rect whole_screen = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
static const Rect court_lanes = {120, 46, 240, 188};

static Image load(const char *kind, const char *name) {
    char path[PATH_CAPACITY];
    TEXT_FORMAT(path, "assets/sprites/%s%s.png", kind, name);
    Image image = {.pixels = arena_push(check_arena(), sizeof(Colour) * (size_t)MOST_PIXELS)};
    Writer file = writer_make(arena_push(check_arena(), KILOBYTES(256)), KILOBYTES(256));
    ASSERT(platform_read_file(platform, path, &file, &problem));
    ASSERT(platform_decode_png(platform, writer_bytes(&file), &image, MOST_PIXELS, &problem));
    return image;
}

static double channel(Colour colour, u32 index) {
    return (double)(colour >> 8 * index & 0xff) / 255;
}

static double lightness(Colour colour, const Vision *vision) {
    double luminance = 0;
    for (u32 i = 0; i < 3; i++) {
        double value = channel(colour, i);
        luminance += vision->weights[i] *
                     (value < 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return luminance < 0.008856 ? 903.3 * luminance : 116 * cbrt(luminance) - 16;
}

static Colour blend(Colour below, Colour above) {
    Colour result = COLOUR(0);
    for (u32 i = 0; i < 3; i++) {
        double value =
            channel(below, i) + (channel(above, i) - channel(below, i)) * channel(above, 3);
        result |= (u32)lround(255 * value) << 8 * i;
    }
    return result;
}

// The colour that GROUND_SHARE of `field` is no lighter than. The image has a row for each layer.
static Colour lightest_ground(Image image, Rect field, const Vision *vision) {
    const u32 area = SCREEN_WIDTH * SCREEN_HEIGHT;
    u32 counts[101] = {0};
    Colour colours[COUNT_OF(counts)] = {0};
    u32 left = 0;
    for (i32 i = 0; i < field.width * field.height; i += SAMPLE_STEP) {
        i32 first = (field.y + i / field.width) * SCREEN_WIDTH + field.x + i % field.width;
        Colour colour = COLOUR(0);
        for (u32 at = (u32)first; at < image.width * image.height; at += area) {
            colour = blend(colour, image.pixels[at]);
        }
        u32 level = (u32)lightness(colour, vision);
        counts[level]++;
        colours[level] = colour;
        left++;
    }
    left = (u32)(left * GROUND_SHARE);
    u32 level = 0;
    for (; counts[level] < left; level++) {
        left -= counts[level];
    }
    return colours[level];
}

static Colour pixel_at(Image image, u32 x, u32 y) {
    ASSERT(x < image.width && y < image.height);
    return image.pixels[y * image.width + x];
}

static bool covers(Image image, u32 x, u32 y) {
    return channel(pixel_at(image, x, y), 3) > 0;
}

// What is inside the outline in one cell.
typedef struct Figure {
    u32 area;
    double lightness; // the mean
} Figure;

static Figure measure(Image image, u32 size, u32 column, u32 row, const Vision *vision) {
    Figure figure = {0};
    for (u32 y = row * size; y < (row + 1) * size; y++) {
        for (u32 x = column * size; x < (column + 1) * size; x++) {
            if (covers(image, x, y) && pixel_at(image, x, y) != PALETTE_INK) {
                figure.area++;
                figure.lightness += lightness(pixel_at(image, x, y), vision);
            }
        }
    }
    figure.lightness /= MAX(1, figure.area);
    return figure;
}

static double darkest_frame(Image sheet, const Vision *vision) {
    double darkest = 100;
    for (u32 row = 0; row < sheet.height / NINJA_CELL; row++) {
        for (u32 column = 0; column < sheet.width / NINJA_CELL; column++) {
            Figure figure = measure(sheet, NINJA_CELL, column, row, vision);
            darkest = figure.area ? MIN(darkest, figure.lightness) : darkest;
        }
    }
    return darkest;
}

static void check_at_least(double value, double least, const char *what, const char *where,
                           const char *how) {
    if (value < least) {
        printf("%s, %s, %s: %.1f is under %.0f\n", what, where, how, value, least);
    }
    CHECK(value >= least);
}

static void check_stands_out(const char *kind, u32 count, const char *ground_kind, u32 themes,
                             Rect field) {
    Image sheets[COUNT_OF(ninjas)];
    for (u32 i = 0; i < count; i++) {
        sheets[i] = load(kind, ninjas[i]);
    }
    for (u32 theme = 0; theme < themes; theme++) {
        Image picture = load(ground_kind, theme_names[theme]);
        for (const Vision *vision = visions; vision < visions + COUNT_OF(visions); vision++) {
            double ground = lightness(lightest_ground(picture, field, vision), vision);
            for (u32 i = 0; i < count; i++) {
                check_at_least(darkest_frame(sheets[i], vision) - ground, LEAST_NINJA_CONTRAST,
                               ninjas[i], theme_names[theme], vision->name);
            }
        }
    }
}

static void every_frame_of_a_ninja_is_lighter_than_every_backdrop(void) {
    check_stands_out("ninja_", COUNT_OF(ninjas), "backdrop_", THEME_COUNT, whole_screen);
}

static void every_frame_of_a_runner_is_lighter_than_every_court(void) {
    check_stands_out("runner_", 2, "court_", COURT_THEMES, court_lanes);
}

static u32 shape_difference(Image one, Image other, u32 column, u32 row) {
    u32 count = 0;
    for (u32 y = row * NINJA_CELL; y < (row + 1) * NINJA_CELL; y++) {
        for (u32 x = column * NINJA_CELL; x < (column + 1) * NINJA_CELL; x++) {
            count += covers(one, x, y) != covers(other, x, y);
        }
    }
    return count;
}

static void no_two_ninjas_share_a_silhouette_in_any_frame(void) {
    static const u32 frames[] = {7, 8, 6, 3, 6, 4}; // in each row
    Image sheets[COUNT_OF(ninjas)];
    for (u32 i = 0; i < COUNT_OF(ninjas); i++) {
        sheets[i] = load("ninja_", ninjas[i]);
        for (u32 j = 0; j < i; j++) {
            u32 least = NINJA_CELL * NINJA_CELL;
            for (u32 row = 0; row < COUNT_OF(frames); row++) {
                for (u32 column = 0; column < frames[row]; column++) {
                    least = MIN(least, shape_difference(sheets[i], sheets[j], column, row));
                }
            }
            check_at_least(least, LEAST_SHAPE_DIFFERENCE, ninjas[i], ninjas[j], "silhouettes");
        }
    }
}

// The middle of what is covered in some lines of the cell of a ninja who is down.
static double middle_when_down(Image sheet, u32 top, u32 bottom) {
    double sum = 0;
    u32 count = 0;
    for (u32 y = top; y < bottom; y++) {
        for (u32 x = 0; x < NINJA_CELL; x++) {
            if (covers(sheet, 5 * NINJA_CELL + x, 4 * NINJA_CELL + y)) {
                sum += x;
                count++;
            }
        }
    }
    return sum / MAX(1, count);
}

// A head at one end of a long, low body reads as a dog.
static void a_beaten_ninja_has_its_head_over_its_body(void) {
    for (u32 i = 0; i < COUNT_OF(ninjas); i++) {
        Image sheet = load("ninja_", ninjas[i]);
        CHECK(fabs(middle_when_down(sheet, 12, 24) - middle_when_down(sheet, 24, NINJA_CELL)) < 3);
    }
}

static void an_armed_caltrop_is_bigger_and_lighter_than_one_that_is_not(void) {
    Image props = load("props", "");
    for (const Vision *vision = visions; vision < visions + COUNT_OF(visions); vision++) {
        for (u32 arming = 0; arming < 3; arming++) {
            for (u32 armed = 3; armed < 5; armed++) {
                Figure harmless = measure(props, PROP_CELL, arming, PROP_CALTROP, vision);
                Figure deadly = measure(props, PROP_CELL, armed, PROP_CALTROP, vision);
                CHECK(deadly.area >= 2 * harmless.area);
                check_at_least(deadly.lightness - harmless.lightness, LEAST_ARMING_CONTRAST,
                               "caltrop", "armed over arming", vision->name);
            }
        }
    }
}

// The lightness of `ground` under the rings of light that the view centres on a caltrop.
static double glow_lightness(ViewRig *rig, Star star, Colour ground, const Vision *vision) {
    const i32 x = 240;
    const i32 y = 40; // far from the ninjas and the lanterns
    star.motion.x = FIXED(x);
    star.motion.y = FIXED(y);
    view_rig_state(rig)->caltrops.stars[0] = star;
    view_rig_next(rig);
    rig->frame.time_jumped = 1;
    view_rig_render(rig);
    for (u32 i = 0; i < rig->draw.count; i++) {
        const Quad *quad = &rig->quads[i];
        const char *sheet = view_rig_sheet_of(rig, quad);
        if (sheet && strcmp(sheet, "glow") == 0 && quad->x + quad->width / 2 == x &&
            quad->y + quad->height / 2 == y + HUD_HEIGHT) {
            ground = blend(ground, quad->tint);
        }
    }
    return lightness(ground, vision);
}

static void an_armed_caltrop_lights_up_every_backdrop_more_than_one_that_is_not(void) {
    GameState state;
    REQUIRE(matches_start(&state, MODE_CALTROPS, NULL, 1, NULL));
    matches_run_until(&state, PHASE_PLAY);
    ViewRig *rig = view_rig_open(check_arena(), &state);
    Star almost = {.phase = STAR_ARMING, .age = (u16)(state.caltrops.tuning.arming_ticks - 1)};
    for (u32 theme = 0; theme < THEME_COUNT; theme++) {
        Image backdrop = load("backdrop_", theme_names[theme]);
        for (const Vision *vision = visions; vision < visions + COUNT_OF(visions); vision++) {
            Colour ground = lightest_ground(backdrop, whole_screen, vision);
            double armed = glow_lightness(rig, (Star){.phase = STAR_ARMED}, ground, vision);
            check_at_least(armed - lightness(ground, vision), LEAST_GLOW_CONTRAST, "glow",
                           theme_names[theme], vision->name);
            check_at_least(armed - glow_lightness(rig, almost, ground, vision),
                           LEAST_ARMING_CONTRAST, "armed glow over arming", theme_names[theme],
                           vision->name);
        }
    }
}

int main(void) {
    rig_start();
    RUN(every_frame_of_a_ninja_is_lighter_than_every_backdrop);
    RUN(every_frame_of_a_runner_is_lighter_than_every_court);
    RUN(no_two_ninjas_share_a_silhouette_in_any_frame);
    RUN(a_beaten_ninja_has_its_head_over_its_body);
    RUN(an_armed_caltrop_is_bigger_and_lighter_than_one_that_is_not);
    RUN(an_armed_caltrop_lights_up_every_backdrop_more_than_one_that_is_not);
    return check_finish();
}
