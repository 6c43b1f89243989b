// What kills: stars in flight, caltrops, and the blades of sudden death.
#include "game/caltrops/view/view.h"

#include "game/caltrops/rules/hits.h"
#include "game/caltrops/rules/variants.h"
#include "game/view/palette.h"

enum {
    SPIN_FRAMES = 4,
    ARMING_FRAMES = 3,
    ARMED_COLUMN = 3,
    WARNING_COLUMN = 5,
    BLADE_FRAMES = 4
};

#define STREAK_TICKS 6
#define FADE_WARNING_TICKS 45
#define WARNING_REACH 56.0f // pixels to the side of a caltrop
#define WARNING_HEIGHT 44.0f
#define BLADE_RADIUS 14
#define BLADE_SPACING 26

static void draw_flying(Scene *scene, const Star *star, Point place) {
    u32 colour = scene->costumes[star->owner].colour;
    Point speed = point_from_fixed(star->motion.speed_x, star->motion.speed_y);
    art_streak(&scene->canvas, place, speed, MIN(star->age, STREAK_TICKS), palette_seat(colour));
    art_glow(&scene->canvas, &scene->art, place, 15, art_fade(palette_seat(colour), 0.12f));
    art_draw(&scene->canvas, scene->art.props, place,
             (Cell){.column = (i32)colour * SPIN_FRAMES + star->age / 2 % SPIN_FRAMES,
                    .row = PROP_STAR});
}

// A glint runs along the armed caltrops from left to right.
static f32 pulse_at(const Scene *scene, Point place) {
    return curve_wave(scene->clock * 1.5f - place.x / 160);
}

// Dull and low while it is harmless; tall, bright and red-tipped once it kills.
static void draw_caltrop(Scene *scene, const Star *star, Point place) {
    const CaltropsTuning *tuning = &scene->state->caltrops.tuning;
    Cell cell = {.row = PROP_CALTROP};
    if (star->phase == STAR_ARMING) {
        cell.column =
            MIN(star->age * ARMING_FRAMES / MAX(1, tuning->arming_ticks), ARMING_FRAMES - 1);
        cell.flash =
            art_fade(PALETTE_MOON, cell.column == ARMING_FRAMES - 1 && star->age & 2 ? 0.6f : 0);
    } else {
        cell.column = ARMED_COLUMN + (pulse_at(scene, place) > 0.7f);
    }
    if (tuning->loyal_caltrops || tuning->two_stars) { // then it matters whose it is
        cell.flash = art_fade(palette_seat(scene->costumes[star->owner].colour), 0.65f);
    }
    if (tuning->fading_caltrops && star->phase == STAR_ARMED) {
        cell.tint =
            art_fade(COLOUR_WHITE, 0.4f + (f32)(FADE_TICKS - star->age) / FADE_WARNING_TICKS);
    }
    place.y -= star->motion.speed_x && star->age & 8 ? 1.0f : 0.0f; // a crawler's gait
    art_draw(&scene->canvas, scene->art.props,
             point_moved(place, 0, (f32)tuning->caltrop_radius - 3), cell);
}

// A bomb shows how far it will reach, ever more brightly.
static void draw_bomb(Scene *scene, const Star *star, Point place) {
    f32 fuse = (f32)star->age / (f32)MAX(1, scene->state->caltrops.tuning.arming_ticks);
    bool has_burst = star->phase == STAR_BLAST;
    art_glow(&scene->canvas, &scene->art, place, 32,
             art_fade(has_burst ? PALETTE_GOLD : PALETTE_EMBER, has_burst ? 0.5f : 0.15f * fuse));
    art_draw(&scene->canvas, scene->sheets[SHEET_AURAS], place,
             (Cell){.tint = art_fade(PALETTE_EMBER, 0.3f + 0.6f * fuse),
                    .grow_x = 0.9f,
                    .grow_y = 0.9f});
}

// A sign comes up over a caltrop as someone who plays here nears it from its level or from above.
static void draw_warning(Scene *scene, const Star *star, Point place) {
    const CaltropsTuning *tuning = &scene->state->caltrops.tuning;
    f32 nearness = 0;
    for (u32 seat = 0; seat < scene->seats && scene->state->match.phase == PHASE_PLAY; seat++) {
        f32 height = place.y - scene->places[seat].y;
        bool cares = scene->shell->seats[seat] == SEAT_HUMAN &&
                     !scene->state->caltrops.ninjas[seat].knockout &&
                     hits_fears_caltrop(scene->state, seat, star) &&
                     !(tuning->two_stars && star->owner == seat);
        if (cares && height > (f32)-tuning->ninja_half_height) {
            f32 across = ABS(place.x - scene->places[seat].x) / WARNING_REACH;
            nearness = MAX(nearness, 1 - MAX(across, height / WARNING_HEIGHT));
        }
    }
    if (nearness > 0 && !scene->is_scenery) {
        art_draw(&scene->canvas, scene->art.props, point_moved(place, 0, -16),
                 (Cell){.column = WARNING_COLUMN,
                        .row = PROP_CALTROP,
                        .tint = art_fade(COLOUR_WHITE, 5 * nearness)});
    }
}

static void draw_blades(Scene *scene, bool on_right) {
    f32 reach = curve_mix((f32)scene->moment.previous->caltrops.blades,
                          (f32)scene->state->caltrops.blades, scene->moment.blend) /
                FIXED_ONE;
    i32 axle = curve_round(reach) - BLADE_RADIUS;
    i32 x = on_right ? FIELD_WIDTH - axle : axle;
    Rect lost = {on_right ? x : -TILE_SIZE, -HUD_HEIGHT, axle + TILE_SIZE, SCREEN_HEIGHT};
    canvas_fill(&scene->canvas, lost, art_fade(PALETTE_WINE, 0.55f));
    canvas_fill(&scene->canvas, lost, art_fade(PALETTE_INK, 0.35f));
    canvas_fill(&scene->canvas, (Rect){x - 3, -HUD_HEIGHT, 6, SCREEN_HEIGHT}, PALETTE_INK);
    canvas_fill(&scene->canvas, (Rect){x - 2, -HUD_HEIGHT, 4, SCREEN_HEIGHT}, PALETTE_CRIMSON);
    f32 climb = curve_fraction(scene->clock) * BLADE_SPACING;
    for (i32 y = -BLADE_SPACING; y < SCREEN_HEIGHT + BLADE_SPACING; y += BLADE_SPACING) {
        art_draw(&scene->canvas, scene->sheets[SHEET_BLADES], (Point){(f32)x, (f32)y - climb},
                 (Cell){.column = (i32)(scene->clock * 40) % BLADE_FRAMES, .flip_x = on_right});
    }
}

void hazards_draw_light(Scene *scene) {
    const CaltropsTuning *tuning = &scene->state->caltrops.tuning;
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        Point place = scene->places[MOVER_FIRST_STAR + i];
        const Star *star = &scene->state->caltrops.stars[i];
        if (star->phase == STAR_BLAST || (star->phase == STAR_ARMING && tuning->bombs)) {
            draw_bomb(scene, star, place);
        } else if (star->phase == STAR_ARMING) {
            f32 progress = (f32)star->age / (f32)MAX(1, tuning->arming_ticks);
            art_glow(&scene->canvas, &scene->art, place, 9,
                     art_fade(PALETTE_MIST, 0.1f + 0.08f * progress));
        } else if (star->phase == STAR_ARMED) {
            // Red alone is as dark as the night to some eyes, so the glow has a bright core.
            f32 strength = 0.26f + 0.05f * pulse_at(scene, place);
            art_glow(&scene->canvas, &scene->art, place, 15, art_fade(PALETTE_EMBER, strength));
            art_glow(&scene->canvas, &scene->art, place, 9,
                     art_fade(PALETTE_GOLD, 1.5f * strength));
            draw_warning(scene, star, place);
        }
    }
}

void hazards_draw(Scene *scene) {
    const Caltrops *caltrops = &scene->state->caltrops;
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        const Star *star = &caltrops->stars[i];
        if (star->phase == STAR_FLYING) {
            draw_flying(scene, star, scene->places[MOVER_FIRST_STAR + i]);
            draw_flying(scene, star, across_seam(scene->places[MOVER_FIRST_STAR + i]));
        } else if (star->phase != STAR_UNUSED) {
            draw_caltrop(scene, star, scene->places[MOVER_FIRST_STAR + i]);
        }
    }
}

void hazards_draw_blades(Scene *scene) {
    if (scene->state->caltrops.blades > 0) {
        draw_blades(scene, false);
        draw_blades(scene, true);
    }
}
