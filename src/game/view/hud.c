#include "game/view/hud.h"

#include "base/text.h"
#include "game/view/palette.h"
#include "game/view/people.h"
#include "game/view/slow_motion.h"

#include <string.h>

#define NAME_START 24
#define NAME_WIDTH (HUD_NAME_END - NAME_START)
#define PLATE_WIDTH 110
#define PLATE_PITCH (PLATE_WIDTH + 2)
#define PLATE_NAME_START 19
#define COUNTDOWN_Y 84
#define GO_COLUMN 3
#define GO_TICKS 28
#define TAG_TICKS 50 // name tags stay this long into a round
#define ANNOUNCEMENT_HIGH_Y 44.0f
#define ANNOUNCEMENT_LOW_Y 176.0f
#define ANNOUNCEMENT_CLEARANCE 48.0f
#define ANNOUNCEMENT_ENTRY_TICKS 10
#define ANNOUNCEMENT_EXIT_TICKS 6

f32 hud_side(u32 seat, f32 inset) {
    return seat == 0 ? inset : SCREEN_WIDTH - inset;
}

static void copy_fitted(char *out, size_t capacity, const char *text, const Font *font, i32 width) {
    do {
        text_copy(out, capacity, text);
        capacity = strlen(out);
    } while (capacity > 1 && canvas_measure(&(TextStyle){.font = font}, out).width > width);
}

static ShownName fitted_name(const Scene *scene, u32 seat, i32 width) {
    ShownName whole = people_name(scene->shell, scene->seats, seat);
    ShownName name;
    copy_fitted(name.text, sizeof(name.text), whole.text, scene->art.font, width);
    return name;
}

void hud_draw_level_name(Scene *scene, i32 width) {
    char whole[GAME_LEVEL_NAME_CAPACITY];
    char name[GAME_LEVEL_NAME_CAPACITY];
    state_level_name(scene->confirmed, whole);
    copy_fitted(name, sizeof(name), whole, scene->art.font, width);
    TextStyle style = {.font = scene->art.font, .colour = PALETTE_PAPER, .align = ALIGN_CENTRE};
    canvas_text(&scene->canvas, &style, SCREEN_WIDTH / 2, HUD_TEXT_TOP, name);
}

static void draw_name(Scene *scene, u32 seat) {
    Costume costume = scene->costumes[seat];
    // A slanted plate in the player's colour.
    for (i32 row = 0; row < HUD_HEIGHT - 2; row++) {
        i32 width = HUD_NAME_END + 8 - row / 2;
        Rect line = {seat == 0 ? 0 : SCREEN_WIDTH - width, row - HUD_HEIGHT, width, 1};
        canvas_fill(&scene->canvas, line, palette_seat_dark(costume.colour));
        canvas_fill(&scene->canvas, (Rect){seat == 0 ? width : line.x - 2, line.y, 2, 1},
                    palette_seat(costume.colour));
    }
    art_draw(&scene->canvas, scene->art.props, (Point){hud_side(seat, 12), HUD_MIDDLE - 1},
             costume_face(costume));
    ShownName name = fitted_name(scene, seat, NAME_WIDTH);
    TextStyle style = {.font = scene->art.font,
                       .colour = PALETTE_MOON,
                       .shadow = PALETTE_INK,
                       .align = seat == 0 ? ALIGN_LEFT : ALIGN_RIGHT};
    canvas_text(&scene->canvas, &style, (i32)hud_side(seat, NAME_START), HUD_TEXT_TOP, name.text);
}

Rect hud_plate(const Scene *scene, u32 seat) {
    Costume costume = scene->costumes[seat];
    u32 slot = seat;
    if (costume.has_team) {
        slot = 2 * costume.colour;
        for (u32 other = 0; other < seat; other++) {
            slot += scene->costumes[other].colour == costume.colour;
        }
    }
    i32 x = (i32)slot * PLATE_PITCH + (slot < 2 ? 0 : SCREEN_WIDTH + 2 - 4 * PLATE_PITCH);
    return (Rect){x, -HUD_HEIGHT, PLATE_WIDTH, HUD_HEIGHT - 2};
}

static void draw_plate(Scene *scene, u32 seat) {
    Costume costume = scene->costumes[seat];
    Rect plate = hud_plate(scene, seat);
    canvas_fill(&scene->canvas, plate, palette_seat_dark(costume.colour));
    canvas_fill(&scene->canvas, (Rect){plate.x, -2, plate.width, 1}, palette_seat(costume.colour));
    art_draw(&scene->canvas, scene->art.props, (Point){(f32)plate.x + 9, HUD_MIDDLE - 1},
             costume_face(costume));
    ShownName name = fitted_name(scene, seat, PLATE_WIDTH - PLATE_NAME_START - HUD_SCORE_WIDTH);
    TextStyle style = {.font = scene->art.font, .colour = PALETTE_MOON, .shadow = PALETTE_INK};
    canvas_text(&scene->canvas, &style, plate.x + PLATE_NAME_START, HUD_TEXT_TOP, name.text);
}

void hud_draw_strip(Scene *scene) {
    canvas_fill(&scene->canvas, (Rect){0, -HUD_HEIGHT, SCREEN_WIDTH, HUD_HEIGHT}, PALETTE_INK);
    canvas_fill(&scene->canvas, (Rect){0, -2, SCREEN_WIDTH, 1}, PALETTE_INDIGO);
    for (u32 seat = 0; seat < scene->seats; seat++) {
        (scene->seats > 2 ? draw_plate : draw_name)(scene, seat);
    }
}

static void draw_tag(Scene *scene, u32 seat, f32 headroom) {
    Costume costume = scene->costumes[seat];
    bool is_you = people_here(scene->shell, scene->seats) == 1u << seat;
    ShownName name = fitted_name(scene, seat, NAME_WIDTH);
    const char *text = is_you ? "YOU" : name.text;
    TextStyle style = {.font = scene->art.font,
                       .colour = palette_seat_light(costume.colour),
                       .align = ALIGN_CENTRE};
    f32 margin = (f32)canvas_measure(&style, text).width / 2 + 2;
    Point place =
        point_moved(scene->places[seat], 0,
                    1.4f * curve_wave(scene->clock * 2) - headroom - costume_extra_height(costume));
    art_draw(
        &scene->canvas, scene->art.props, place,
        (Cell){.column = ICON_POINTER, .row = PROP_ICON, .tint = palette_seat(costume.colour)});
    art_label(&scene->canvas, style,
              (Point){CLAMP(place.x, margin, SCREEN_WIDTH - margin), MAX(place.y - 14, 0)}, text);
}

// A number shrinks into place, and fades at its end.
static void draw_number(Scene *scene, i32 column, f32 age, f32 ticks) {
    f32 grow = 0.8f * (1 - curve_ease(age, 7));
    art_draw(&scene->canvas, scene->art.countdown, (Point){(f32)FIELD_WIDTH / 2, COUNTDOWN_Y},
             (Cell){.column = column,
                    .tint = art_fade(COLOUR_WHITE, (ticks - age) / 6),
                    .flash = art_fade(PALETTE_MOON, grow),
                    .grow_x = grow,
                    .grow_y = grow});
}

void hud_draw_countdown(Scene *scene, f32 headroom) {
    const MatchFlow *match = &scene->state->match;
    f32 ticks = (f32)match->phase_ticks + scene->moment.blend;
    bool is_counting = match->phase == PHASE_COUNTDOWN && !match_shows_card(match);
    bool is_starting = match->phase == PHASE_PLAY && ticks < TAG_TICKS;
    for (u32 seat = 0; seat < scene->seats && (is_counting || is_starting); seat++) {
        draw_tag(scene, seat, headroom);
    }
    if (is_starting && ticks < GO_TICKS) {
        draw_number(scene, GO_COLUMN, ticks, GO_TICKS);
    }
    i32 left = match_countdown_ticks(match) - match->phase_ticks;
    i32 beat = (left + MATCH_BEAT_TICKS - 1) / MATCH_BEAT_TICKS;
    // A short countdown begins part of the way through a beat, which is neither heard nor shown.
    if (is_counting && beat >= 1 && beat <= GO_COLUMN &&
        beat * MATCH_BEAT_TICKS <= match_countdown_ticks(match)) {
        draw_number(scene, beat - 1, (f32)(beat * MATCH_BEAT_TICKS - left) + scene->moment.blend,
                    MATCH_BEAT_TICKS);
    }
}

// A stroke of ink, painted from the left and wiped the same way.
static void draw_stroke(Scene *scene, const Announcement *announcement, Point centre,
                        Colour colour) {
    Grid stroke = scene->art.banner;
    f32 leaving = announcement->age - (announcement->ticks - ANNOUNCEMENT_EXIT_TICKS);
    i32 start = (i32)((f32)stroke.width * CLAMP(leaving / ANNOUNCEMENT_EXIT_TICKS, 0.0f, 1.0f));
    i32 end = (i32)((f32)stroke.width * curve_ease(announcement->age, ANNOUNCEMENT_ENTRY_TICKS));
    if (end > start) {
        Rect place = {(i32)centre.x - stroke.width / 2 + start, (i32)centre.y - stroke.height / 2,
                      0, 0};
        canvas_sprite(&scene->canvas, &(Sprite){.sheet = stroke.sheet,
                                                .source = {start, 0, end - start, stroke.height},
                                                .place = place,
                                                .tint = colour});
    }
}

// How far the nearest player is from this height.
static f32 clearance(const Scene *scene, f32 y) {
    f32 least = FIELD_HEIGHT;
    for (u32 seat = 0; seat < scene->seats; seat++) {
        least = MIN(least, ABS(scene->places[seat].y - y));
    }
    return least;
}

void hud_draw_announcement(Scene *scene, const Announcement *announcement, bool *is_low) {
    if (!announcement_is_shown(announcement)) {
        *is_low = clearance(scene, ANNOUNCEMENT_HIGH_Y) <
                  MIN(ANNOUNCEMENT_CLEARANCE, clearance(scene, ANNOUNCEMENT_LOW_Y));
        return;
    }
    Point centre = {(f32)FIELD_WIDTH / 2 + 8, *is_low ? ANNOUNCEMENT_LOW_Y : ANNOUNCEMENT_HIGH_Y};
    if (!announcement->is_bare) {
        draw_stroke(scene, announcement, point_moved(centre, 3, 2), announcement->colour);
        draw_stroke(scene, announcement, centre, PALETTE_INK);
    }
    if (announcement->age < 3 ||
        announcement->age > announcement->ticks - ANNOUNCEMENT_EXIT_TICKS + 2) {
        return;
    }
    TextStyle style = {
        .font = scene->art.font_big, .colour = announcement->colour, .align = ALIGN_CENTRE};
    if (canvas_measure(&style, announcement->heading).width > scene->art.banner.width * 3 / 4) {
        style.font = scene->art.font;
    }
    i32 x = FIELD_WIDTH / 2 -
            (i32)(40 * (1 - curve_ease(announcement->age, ANNOUNCEMENT_ENTRY_TICKS + 4)));
    i32 y = (i32)centre.y - (announcement->note ? 6 : 0);
    art_label(&scene->canvas, style, point_at(x, y - canvas_measure(&style, "A").height / 2),
              announcement->heading);
    if (announcement->note) {
        style = (TextStyle){.font = scene->art.font, .colour = PALETTE_MIST, .align = ALIGN_CENTRE};
        canvas_text(&scene->canvas, &style, FIELD_WIDTH - x, y + 11, announcement->note);
    }
}

void hud_draw_slow_motion(Scene *scene, const char *caption) {
    Canvas *canvas = &scene->canvas;
    i32 bar = SLOW_MOTION_BAR_HEIGHT;
    canvas_fill(canvas, (Rect){0, -HUD_HEIGHT, SCREEN_WIDTH, bar}, PALETTE_INK);
    canvas_fill(canvas, (Rect){0, FIELD_HEIGHT - bar, SCREEN_WIDTH, bar}, PALETTE_INK);
    TextStyle style = {.font = scene->art.font_big, .colour = PALETTE_GOLD, .align = ALIGN_CENTRE};
    canvas_text(canvas, &style, SCREEN_WIDTH / 2, 1 - HUD_HEIGHT, caption);
}
