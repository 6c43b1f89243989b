// The ground of Handoff: the painted court, and what lives in the gardens beside it.
#include "game/handoff/view/view.h"

#include "base/random.h"
#include "game/view/scenery.h"

// Where every court's picture has its ponds and its lanterns, mirrored on the right.
#define POND_X 52
#define POND_Y 196
#define LANTERN_X 114
static const f32 lantern_heights[] = {26, 122, 218};

#define KOI_EACH 2
#define KOI_FRAMES 4
#define EMBERS 14

static f32 on_side(u32 side, f32 x) {
    return side == 0 ? x : (f32)FIELD_WIDTH - x;
}

static void draw_koi(Scene *scene, u32 index) {
    f32 laps = scene->clock * (0.05f + 0.011f * (f32)index) + 0.37f * (f32)index;
    Point place = {on_side(index % 2, POND_X) + 20 * curve_wave(laps),
                   POND_Y + 14 * curve_wave(laps * 0.6f + 0.3f * (f32)index)};
    i32 stroke = (i32)(scene->clock * 5 + (f32)index) % KOI_FRAMES;
    art_draw(&scene->canvas, scene->sheets[SHEET_COURT_PROPS], place,
             (Cell){.column = stroke + (index < KOI_EACH ? 0 : KOI_FRAMES),
                    .row = COURT_PROP_KOI,
                    .flash = art_fade(PALETTE_DEEP, 0.35f),
                    .flip_x = curve_wave(laps + 0.25f) < 0});
}

static void draw_ember(Scene *scene, u32 index) {
    f32 rises = scene->clock * 0.45f + (f32)index / EMBERS;
    f32 height = curve_fraction(rises);
    u32 across = random_mix(index + EMBERS * (u32)rises) % (COURT_LANE_WIDTH - 8);
    i32 x = handoff_lane_left(index % 2) + 4 + (i32)across + curve_round(2 * curve_wave(rises * 2));
    canvas_fill(&scene->canvas, (Rect){x, FIELD_HEIGHT - 6 - (i32)(30 * height), 1, 1},
                art_fade(height < 0.4f ? PALETTE_GOLD : PALETTE_EMBER, 2 * (1 - height)));
}

// The ledge of a lane throbs as a wall nears it.
static void draw_danger(Scene *scene) {
    const HandoffWall *wall = barriers_next(&scene->state->handoff);
    if (!wall || scene->state->match.phase != PHASE_PLAY) {
        return;
    }
    f32 nearness = CLAMP(((f32)wall->y / FIXED_ONE - 140) / 50, 0.0f, 1.0f);
    f32 strength = nearness * (0.14f + 0.07f * curve_wave(scene->clock * 3));
    for (i32 depth = 6; depth <= 24; depth += 6) {
        Rect band = {handoff_lane_left(wall->lane), COURT_LEDGE - depth, COURT_LANE_WIDTH, depth};
        canvas_fill(&scene->canvas, band, art_fade(PALETTE_CRIMSON, strength));
    }
}

void court_draw(Scene *scene) {
    // A still copy first, so that a shake uncovers no edge.
    Canvas still = {.list = scene->canvas.list, .atlas = scene->canvas.atlas};
    Point middle = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f};
    art_draw(&still, scene->sheets[SHEET_COURT], middle, (Cell){0});
    art_draw(&scene->canvas, scene->sheets[SHEET_COURT], point_moved(middle, 0, -HUD_HEIGHT),
             (Cell){0});
    for (u32 i = 0; i < 2 * KOI_EACH; i++) {
        draw_koi(scene, i);
    }
    for (u32 i = 0; i < 2 * COUNT_OF(lantern_heights); i++) {
        Point place = {on_side(i % 2, LANTERN_X), lantern_heights[i / 2]};
        art_draw(&scene->canvas, scene->art.props, place, (Cell){.row = PROP_FIXTURE});
        scenery_draw_light(scene, place);
    }
    for (u32 i = 0; i < EMBERS; i++) {
        draw_ember(scene, i);
    }
    draw_danger(scene);
}
