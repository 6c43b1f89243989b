#include "game/caltrops/view/view.h"

#include "game/caltrops/rules/bodies.h"
#include "game/caltrops/rules/parts.h"
#include "game/view/palette.h"
#include "game/view/scenery.h"
#include "game/view/shapes.h"

_Static_assert(MOVER_FIRST_STAR + CALTROPS_MAX_STARS <= MOVER_CAPACITY,
               "Caltrops has too many movers");

static Mover mover(const GameState *state, u32 index) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    // `life` differs between a flying star and a caltrop, so a reused slot is not interpolated.
    u32 life = state->match.rounds_started * 2 + 1;
    if (index >= MOVER_FIRST_STAR + CALTROPS_MAX_STARS ||
        (index < MOVER_FIRST_STAR && !state_has_seat(state, index))) {
        return (Mover){0};
    }
    if (index < MOVER_FIRST_STAR && stands_for_results(state)) {
        u32 start = sides_start(state, index);
        i32 x = state->caltrops.start_columns[start] * TILE_SIZE + TILE_SIZE / 2;
        i32 y = (state->caltrops.start_rows[start] + 1) * TILE_SIZE - tuning->ninja_half_height;
        return (Mover){point_at(x, y), life + 1};
    }
    if (index < MOVER_FIRST_STAR) {
        const Ninja *ninja = &state->caltrops.ninjas[index];
        return (Mover){point_from_fixed(ninja->motion.x, ninja->motion.y), life + ninja->ghost};
    }
    const Star *star = &state->caltrops.stars[index - MOVER_FIRST_STAR];
    if (star->phase == STAR_UNUSED) {
        return (Mover){0};
    }
    return (Mover){point_from_fixed(star->motion.x, star->motion.y),
                   life + (star->phase != STAR_FLYING)};
}

static bool is_walking(const GameState *state, u32 seat, f32 *feet) {
    *feet = (f32)state->caltrops.tuning.ninja_half_height;
    const Ninja *ninja = &state->caltrops.ninjas[seat];
    return ninja->grounded && !ninja->knockout && ninja->motion.speed_x != 0;
}

static void draw_ground(Scene *scene) {
    scenery_draw_backdrop(scene);
    scenery_draw_flakes(scene);
    parts_draw_behind(scene);
    terrain_draw(scene);
    parts_draw(scene);
    if (!stands_for_results(scene->state)) {
        hazards_draw_light(scene);
    }
}

static void draw_actors(Scene *scene) {
    weather_draw(scene);
    ninjas_draw(scene);
    if (!stands_for_results(scene->state)) {
        hazards_draw(scene);
        darkness_draw(scene);
        variants_draw_pickup(scene);
        hazards_draw_blades(scene);
    }
}

static void draw_hud(Scene *scene) {
    scores_draw(scene);
    variants_draw_list(scene);
}

static void draw_shapes(Scene *scene) {
    const CaltropsTuning *tuning = &scene->state->caltrops.tuning;
    const Caltrops *caltrops = &scene->state->caltrops;
    Canvas *canvas = &scene->canvas;
    for (i32 i = 0; i < FIELD_TILES; i++) {
        Rect tile = {i % FIELD_COLUMNS * TILE_SIZE, i / FIELD_COLUMNS * TILE_SIZE, TILE_SIZE, 1};
        if (caltrops->tiles[i] == TILE_SOLID) {
            tile.height = TILE_SIZE;
            canvas_outline(canvas, tile, art_fade(PALETTE_LIME, 0.5f));
        } else if (caltrops->tiles[i] != TILE_EMPTY) {
            canvas_fill(canvas, tile, PALETTE_LIME);
        }
    }
    for (u32 i = 0; i < CALTROPS_MAX_SHUTTLES && caltrops->parts.shuttles[i].length; i++) {
        Body edge = parts_shuttle_at(&caltrops->parts.shuttles[i], caltrops->parts.clock);
        shapes_box(canvas, point_from_fixed(edge.x, edge.y), edge.half_width / FIXED_ONE, 1,
                   PALETTE_LIME);
    }
    for (u32 seat = 0; seat < scene->seats; seat++) {
        shapes_box(canvas, mover(scene->state, seat).place, tuning->ninja_half_width,
                   tuning->ninja_half_height, PALETTE_MOON);
    }
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        u32 phase = caltrops->stars[i].phase;
        if (phase != STAR_UNUSED) {
            shapes_circle(canvas, mover(scene->state, MOVER_FIRST_STAR + i).place,
                          star_body(&caltrops->stars[i], tuning).half_width / FIXED_ONE,
                          phase == STAR_ARMING ? PALETTE_LIME : PALETTE_CRIMSON);
        }
    }
    i32 blades = caltrops->blades / FIXED_ONE;
    if (blades > 0) {
        canvas_outline(canvas, (Rect){blades, 0, FIELD_WIDTH - 2 * blades, FIELD_HEIGHT},
                       PALETTE_CRIMSON);
    }
}

// The camera keeps to the last to fall, and leans toward a winner who is near.
static CloseUp close_up(const Scene *scene) {
    const GameState *confirmed = scene->confirmed;
    Point loser = scene->places[scores_last_fallen(confirmed)];
    Point winner = scene->places[confirmed->match.winner % scene->seats];
    return (CloseUp){point_moved(loser, CLAMP((winner.x - loser.x) / 2, -60.0f, 60.0f),
                                 CLAMP((winner.y - loser.y) / 2, -28.0f, 28.0f)),
                     "FINAL BLOW"};
}

const ModeView caltrops_view = {
    .music = "music_caltrops",
    .sheets =
        {
            [SHEET_TILES] = {"tiles", TILE_SIZE, TILE_SIZE, true},
            [SHEET_PARTS] = {"parts", TILE_SIZE, TILE_SIZE, false},
            [SHEET_BLADES] = {"blades", 32, 32, false},
            [SHEET_VARIANTS] = {"variants", 16, 16, false},
            [SHEET_AURAS] = {"auras", 32, 32, false},
            [SHEET_NINJA] = {"ninja_fox", 32, 32, false},
            [SHEET_NINJA + 1] = {"ninja_heron", 32, 32, false},
            [SHEET_NINJA + 2] = {"ninja_frog", 32, 32, false},
            [SHEET_NINJA + 3] = {"ninja_hare", 32, 32, false},
        },
    .feedback = &caltrops_feedback,
    .headroom = 22,
    .mover = mover,
    .costume = caltrops_costume,
    .is_walking = is_walking,
    .draw_ground = draw_ground,
    .draw_actors = draw_actors,
    .draw_players = ninjas_draw,
    .draw_shapes = draw_shapes,
    .draw_hud = draw_hud,
    .announcement = scores_announcement,
    .close_up = close_up,
};
