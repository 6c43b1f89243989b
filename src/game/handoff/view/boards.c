// Handoff's figures, on a board at each side of the court. All come from the confirmed state.
#include "game/handoff/view/view.h"

#include "base/text.h"
#include "game/view/hud.h"

#define BOARD_X 54
#define BOARD_Y 76
#define MULTIPLIER_CELLS 9
#define PIPS_IN_A_ROW 8
#define PIP_SPACING 8
#define POINTS_TICKS 40.0f

static void write_line(Scene *scene, const Font *font, Colour colour, Point top, const char *text) {
    TextStyle style = {
        .font = font, .colour = colour, .shadow = PALETTE_INK, .align = ALIGN_CENTRE};
    if (canvas_measure(&style, text).width > scene->sheets[SHEET_BOARD].width - 16) {
        style.font = scene->art.font;
    }
    canvas_text(&scene->canvas, &style, curve_round(top.x), curve_round(top.y), text);
}

// Ticks since either seat's last such event.
static f32 since(const Scene *scene, EventKind kind) {
    Moment confirmed = {scene->confirmed, scene->confirmed, scene->moment.blend};
    f32 first = moment_since(confirmed, kind, 0);
    f32 second = moment_since(confirmed, kind, 1);
    return MIN(first, second);
}

static void draw_scores(Scene *scene, Point board) {
    const Handoff *handoff = &scene->confirmed->handoff;
    const Art *art = &scene->art;
    f32 scored = MIN(since(scene, EVENT_BALL_DOOR_BREAK), since(scene, EVENT_EMPTY_DOOR_BREAK));
    char text[16];
    write_line(scene, art->font, PALETTE_TAN, point_moved(board, 0, -39), "SCORE");
    TEXT_FORMAT(text, "%d", (int)handoff->score);
    write_line(scene, art->font_big, scored < 10 ? PALETTE_GOLD : PALETTE_MOON,
               point_moved(board, 0, -22 - 4 * (1 - curve_ease(scored, 10))), text);

    bool is_new = scene->best->is_new;
    write_line(scene, art->font, is_new ? PALETTE_GOLD : PALETTE_TAN, point_moved(board, 0, 18),
               is_new ? "NEW BEST!" : "BEST");
    TEXT_FORMAT(text, "%d", (int)MAX(scene->best->score, MAX(handoff->best_score, handoff->score)));
    write_line(scene, art->font, PALETTE_PAPER, point_moved(board, 0, 30), text);
}

static void draw_multiplier(Scene *scene, Point place) {
    i32 multiplier = CLAMP(scene->confirmed->handoff.multiplier, 1, MULTIPLIER_CELLS);
    f32 pop = 1 - curve_ease(since(scene, EVENT_MULTIPLIER), 12);
    f32 loss = 1 - curve_ease(MIN(since(scene, EVENT_STUN), since(scene, EVENT_FUMBLE)), 30);
    art_glow(&scene->canvas, &scene->art, place, 32,
             art_fade(PALETTE_AMBER, 0.008f * (f32)(multiplier - 1)));
    art_draw(
        &scene->canvas, scene->sheets[SHEET_MULTIPLIER],
        point_moved(place, 4 * loss * curve_wave(scene->clock * 12), 0),
        (Cell){.column = multiplier - 1,
               .flash = pop > loss ? art_fade(PALETTE_MOON, pop) : art_fade(PALETTE_CRIMSON, loss),
               .grow_x = pop / 2,
               .grow_y = pop / 2});
}

// A pip for each wall of the wave, lit once it is broken.
static void draw_wave(Scene *scene, Point board) {
    const Handoff *handoff = &scene->confirmed->handoff;
    char text[16];
    TEXT_FORMAT(text, "WAVE %d/%d", handoff->wave,
                handoff->wave + HANDOFF_MAX_PACE - handoff->pace);
    write_line(scene, scene->art.font, PALETTE_TAN, point_moved(board, 0, 18), text);
    i32 count = handoff->course.wave_walls;
    i32 columns = count > PIPS_IN_A_ROW ? (count + 1) / 2 : count;
    for (i32 i = 0; i < count; i++) {
        Rect pip = {(i32)board.x + (2 * (i % columns) - columns) * PIP_SPACING / 2 + 1,
                    (i32)board.y + (count > columns ? 32 : 35) + i / columns * 6, 6, 4};
        bool is_broken = handoff->walls[i].stage == WALL_GONE;
        canvas_fill(&scene->canvas, pip, is_broken ? PALETTE_AMBER : PALETTE_INDIGO);
        pip.height = 1;
        canvas_fill(&scene->canvas, pip, is_broken ? PALETTE_GOLD : PALETTE_SLATE);
    }
}

// What each door was worth, rising from where it broke.
static void draw_points(Scene *scene) {
    for (u32 i = 0; i < EVENT_RING_SIZE; i++) {
        const Event *event = &scene->confirmed->events.ring[i];
        f32 age = (f32)(scene->confirmed->tick - event->tick) + scene->moment.blend;
        bool has_ball = event->kind == EVENT_BALL_DOOR_BREAK;
        if ((has_ball || event->kind == EVENT_EMPTY_DOOR_BREAK) && age < POINTS_TICKS) {
            char text[16];
            TEXT_FORMAT(text, "+%d", scene->confirmed->handoff.tuning.wall_points * event->detail);
            TextStyle style = {.font = scene->art.font,
                               .colour = door_colour(has_ball ? DOOR_BALL : DOOR_EMPTY),
                               .align = ALIGN_CENTRE};
            f32 y = (f32)MAX(event->y, 40) - 26 - 12 * curve_ease(age, POINTS_TICKS);
            art_label(&scene->canvas, style, (Point){event->x, y}, text);
        }
    }
}

void boards_draw(Scene *scene) {
    hud_draw_level_name(scene, SCREEN_WIDTH - 2 * (HUD_NAME_END + 16));

    if (scene->confirmed->match.phase == PHASE_RESULTS ||
        match_shows_card(&scene->confirmed->match)) {
        return; // the menus have a panel there
    }

    Point left = {BOARD_X, BOARD_Y};
    Point right = {FIELD_WIDTH - BOARD_X, BOARD_Y};
    art_draw(&scene->canvas, scene->sheets[SHEET_BOARD], left, (Cell){0});
    art_draw(&scene->canvas, scene->sheets[SHEET_BOARD], right, (Cell){0});
    draw_scores(scene, left);
    write_line(scene, scene->art.font, PALETTE_TAN, point_moved(right, 0, -39), "MULTIPLIER");
    draw_multiplier(scene, point_moved(right, 0, -9));
    draw_wave(scene, right);
    draw_points(scene);
}
