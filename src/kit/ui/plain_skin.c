#include "kit/ui/skin.h"

#define SHADE COLOUR(0x0d1017)
#define ACCENT COLOUR(0x6ee0c0)
#define WARNING COLOUR(0xffb454)
#define SOFT COLOUR(0xb4becd)
#define ICON_ROWS 9
#define SPINNER_STEPS_PER_SECOND 10
#define HOPS_PER_SECOND 3
#define AVATAR_SIZE 28

// Without its four corner pixels.
static void fill_rounded(Canvas *canvas, Rect rect, Colour colour) {
    canvas_fill(canvas, (Rect){rect.x + 1, rect.y, rect.width - 2, rect.height}, colour);
    canvas_fill(canvas, (Rect){rect.x, rect.y + 1, rect.width, rect.height - 2}, colour);
}

static void draw_box(Canvas *canvas, UiBox box, Rect rect, Colour tint) {
    static const struct {
        Colour edge, face;
    } boxes[] = {
        [BOX_PANEL] = {COLOUR(0x465168), COLOUR(0x181d28)},
        [BOX_WELL] = {COLOUR(0x333c50), SHADE},
        [BOX_BUTTON] = {COLOUR(0x465168), COLOUR(0x2c3446)},
        [BOX_FOCUS] = {COLOUR(0xc8fff0), ACCENT},
        [BOX_KEY] = {COLOUR(0x7c889e), COLOUR(0xd8dee8)},
        [BOX_PAD_BUTTON] = {SHADE, COLOUR_WHITE},
        [BOX_PLATE] = {COLOUR(0x222938), COLOUR(0x222938)},
    };
    fill_rounded(canvas, rect, boxes[box].edge);
    canvas_fill(canvas, (Rect){rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 2},
                tint == COLOUR_WHITE ? boxes[box].face : tint);
}

// Four dots in a square, lit in turn.
static void draw_spinner(Canvas *canvas, i32 x, i32 y, f32 clock) {
    i32 lit = (i32)(clock * SPINNER_STEPS_PER_SECOND) % 4;
    for (i32 i = 0; i < 4; i++) {
        Rect dot = {x + (i == 1 || i == 2 ? 7 : 2), y + (i >= 2 ? 7 : 2), 4, 4};
        canvas_fill(canvas, dot, colour_with_alpha(ACCENT, i == lit ? 255 : 80));
    }
}

static void draw_icon(Canvas *canvas, UiIcon icon, i32 x, i32 y, f32 clock) {
    // Nine rows of nine pixels, a bit each. The focus needs no pointer here.
    static const struct {
        Colour colour;
        u16 rows[ICON_ROWS];
    } icons[ICON_COUNT] = {
        [ICON_LOCK] = {WARNING, {0x038, 0x044, 0x044, 0x044, 0x0fe, 0x0ee, 0x0ee, 0x0fe, 0x0fe}},
        [ICON_CROWN] = {WARNING, {0, 0x111, 0x1bb, 0x1ff, 0x1ff, 0x1ff, 0, 0x1ff, 0}},
        [ICON_EYE] = {SOFT, {0, 0x038, 0x0c6, 0x139, 0x139, 0x139, 0x0c6, 0x038, 0}},
        [ICON_WARNING] = {WARNING, {0x010, 0x038, 0x028, 0x06c, 0x06c, 0x0fe, 0x0ee, 0x1ff, 0x1ff}},
        [ICON_TROPHY] = {WARNING, {0x1ff, 0x17d, 0x17d, 0x0fe, 0x038, 0x010, 0x010, 0x07c, 0x07c}},
    };
    if (icon == ICON_SPINNER) {
        draw_spinner(canvas, x, y, clock);
    }
    for (i32 row = 0; row < ICON_ROWS; row++) {
        for (i32 column = 0; icons[icon].rows[row] >> column; column++) {
            if (icons[icon].rows[row] >> column & 1) {
                canvas_fill(canvas, (Rect){x + 2 + column, y + 2 + row, 1, 1}, icons[icon].colour);
            }
        }
    }
}

// A block with two eyes, which hops when it cheers and lies flat when it is beaten.
static void draw_avatar(Canvas *canvas, u32 seat, UiPose pose, Rect rect, f32 clock) {
    i32 hop = pose == POSE_CHEERING ? (i32)(clock * 2 * HOPS_PER_SECOND) % 2 * 4 : 0;
    i32 height = pose == POSE_BEATEN ? AVATAR_SIZE / 2 : AVATAR_SIZE;
    Rect body = {rect.x + (rect.width - AVATAR_SIZE) / 2, rect.y + rect.height - height - hop,
                 AVATAR_SIZE, height};
    fill_rounded(canvas, body, plain_skin.colours.seats[seat].main);
    for (i32 eye = 0; eye < 2; eye++) {
        canvas_fill(canvas, (Rect){body.x + 7 + 10 * eye, body.y + 7, 4, height / 4 - 1}, SHADE);
    }
}

const UiSkin plain_skin = {
    .colours = {.text = COLOUR(0xf2f5f8),
                .soft = SOFT,
                .faint = COLOUR(0x8592a8),
                .dim = COLOUR(0x64708a),
                .line = COLOUR(0x3a4459),
                .track = COLOUR(0x262e3e),
                .shade = SHADE,
                .accent = ACCENT,
                .good = COLOUR(0x8ee070),
                .warning = WARNING,
                .bad = COLOUR(0xff6b5e),
                .cool = COLOUR(0x58b8ff),
                .selection = COLOUR(0x1f5f6e),
                .focus_text = SHADE,
                .focus_soft = COLOUR(0x14524a),
                .focus_bad = COLOUR(0xa01c28),
                .focus_line = COLOUR(0x44a890),
                .seats = {{COLOUR(0xff7a4d), COLOUR(0xffb48f), COLOUR(0x74301c)},
                          {COLOUR(0x4db8ff), COLOUR(0xb0e0ff), COLOUR(0x1b4874)},
                          {COLOUR(0xf5dc4b), COLOUR(0xfff2a8), COLOUR(0x665a14)},
                          {COLOUR(0xd27cf0), COLOUR(0xecc4fa), COLOUR(0x582a6c)}}},
    .fonts = {{BUILT_IN_MENU_FONT},
              {BUILT_IN_MENU_FONT},
              {BUILT_IN_FONT},
              {BUILT_IN_MENU_FONT, .scale = 2}},
    .draw_box = draw_box,
    .draw_icon = draw_icon,
    .draw_avatar = draw_avatar,
};
