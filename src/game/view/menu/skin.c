// The look and sound of Retcon's menus. ui.png has a row of boxes and a row of icons, each in the
// order of the kit's enum.
#include "game/view/menu/game_menus.h"

#define ART_GRID 16
#define BOX_CORNER 5
#define STAR_FRAMES 4 // they come before the other icons
#define STAR_FRAMES_PER_SECOND 12
#define NINJA_CELL 32
#define NINJA_FRAMES_PER_SECOND 8

static void draw_box(Canvas *canvas, UiBox box, Rect rect, Colour tint) {
    const Sheet *art = canvas_sheet(canvas, "ui");
    i32 xs[] = {0, BOX_CORNER, rect.width - BOX_CORNER, rect.width};
    i32 ys[] = {0, BOX_CORNER, rect.height - BOX_CORNER, rect.height};
    for (i32 y = 0; y < 3; y++) {
        for (i32 x = 0; x < 3; x++) {
            Rect source = {(i32)box * ART_GRID + x * BOX_CORNER, y * BOX_CORNER, BOX_CORNER,
                           BOX_CORNER};
            Rect place = {rect.x + xs[x], rect.y + ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]};
            if (place.width > 0 && place.height > 0) {
                canvas_sprite(
                    canvas,
                    &(Sprite){.sheet = art, .source = source, .place = place, .tint = tint});
            }
        }
    }
}

static void draw_icon(Canvas *canvas, UiIcon icon, i32 x, i32 y, f32 clock) {
    bool is_star = icon == ICON_FOCUS || icon == ICON_SPINNER;
    i32 cell =
        is_star ? (i32)(clock * STAR_FRAMES_PER_SECOND) % STAR_FRAMES : STAR_FRAMES + (i32)icon;
    canvas_sprite(canvas,
                  &(Sprite){.sheet = canvas_sheet(canvas, "ui"),
                            .source = {cell * ART_GRID, ART_GRID, UI_ICON_SIZE, UI_ICON_SIZE},
                            .place = {x, y, 0, 0}});
}

// At twice its size.
static void draw_ninja(Canvas *canvas, u32 ninja, UiPose pose, Rect rect, f32 clock) {
    static const char *const sheets[] = {"ninja_fox", "ninja_heron", "ninja_frog", "ninja_hare"};
    static const struct {
        i32 row, column, frames;
    } strips[] = {
        [POSE_WAITING] = {0, 0, 6},
        [POSE_CHEERING] = {5, 0, 4},
        [POSE_BEATEN] = {4, 5, 1},
    };
    i32 frame = (i32)(clock * NINJA_FRAMES_PER_SECOND) % strips[pose].frames;
    Sprite sprite = {
        .sheet = canvas_sheet(canvas, sheets[ninja]),
        .source = {(strips[pose].column + frame) * NINJA_CELL, strips[pose].row * NINJA_CELL,
                   NINJA_CELL, NINJA_CELL},
        .place = {rect.x + rect.width / 2 - NINJA_CELL, rect.y + rect.height + 2 - 2 * NINJA_CELL,
                  2 * NINJA_CELL, 2 * NINJA_CELL},
        .flip_x = ninja % 2 != 0,
    };
    canvas_sprite(canvas, &sprite);
}

const UiSkin game_skin = {
    .colours = {.text = PALETTE_MOON,
                .soft = PALETTE_MIST,
                .faint = PALETTE_STEEL,
                .dim = PALETTE_SLATE,
                .line = PALETTE_INDIGO,
                .track = PALETTE_DUSK,
                .shade = PALETTE_INK,
                .accent = PALETTE_GOLD,
                .good = PALETTE_LIME,
                .warning = PALETTE_AMBER,
                .bad = PALETTE_EMBER,
                .cool = PALETTE_SKY,
                .selection = PALETTE_DEEP,
                .focus_text = PALETTE_INK,
                .focus_soft = PALETTE_WINE,
                .focus_bad = PALETTE_CRIMSON,
                .focus_line = PALETTE_TAN,
                .seats = {{PALETTE_EMBER, PALETTE_AMBER, PALETTE_WINE},
                          {PALETTE_SKY, PALETTE_ICE, PALETTE_DEEP},
                          {PALETTE_LIME, PALETTE_SPROUT, PALETTE_MOSS},
                          {PALETTE_BLOSSOM, PALETTE_PETAL, PALETTE_VIOLET}}},
    .fonts = {{"font"}, {"font_bold"}, {"font_small"}, {"font_big"}},
    .sounds = {"menu_move", "menu_accept", "menu_back", "menu_type", "menu_error"},
    .draw_box = draw_box,
    .draw_icon = draw_icon,
    .draw_avatar = draw_ninja,
};
