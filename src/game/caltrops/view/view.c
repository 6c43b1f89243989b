#include "game/caltrops/view/view.h"

#include "base/text.h"
#include "game/view/hud.h"
#include "game/view/palette.h"
#include "game/view/scenery.h"
#include "game/view/shapes.h"
#include "kit/ui/names.h"

#define ANNOUNCEMENT_DELAY_TICKS 14 // lets the players see the hit first
#define SUDDEN_DEATH_ANNOUNCEMENT_TICKS 70
#define HURRY_SECONDS 5
#define FIRST_HEART (HUD_NAME_END + 18)
#define HEART_SPACING 9
#define HEART_FALL_TICKS 40.0f

_Static_assert(GAME_SEATS + CALTROPS_MAX_STARS <= MOVER_CAPACITY, "Caltrops has too many movers");

static Mover mover(const GameState *state, u32 index) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    // `life` differs between a flying star and a caltrop, so a reused slot is not interpolated.
    u32 life = state->match.rounds_started * 2 + 1;
    if (index < GAME_SEATS && stands_for_results(state)) {
        i32 x = state->caltrops.start_columns[index] * TILE_SIZE + TILE_SIZE / 2;
        i32 y = (state->caltrops.start_rows[index] + 1) * TILE_SIZE - tuning->ninja_half_height;
        return (Mover){point_at(x, y), life + 1};
    }
    if (index < GAME_SEATS) {
        const Motion *motion = &state->caltrops.ninjas[index].motion;
        return (Mover){point_from_fixed(motion->x, motion->y), life};
    }
    if (index >= GAME_SEATS + CALTROPS_MAX_STARS) {
        return (Mover){0};
    }
    const Star *star = &state->caltrops.stars[index - GAME_SEATS];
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
    scenery_draw_flakes(scene, (Theme)scene->state->theme);
    terrain_draw(scene);
    if (!stands_for_results(scene->state)) {
        hazards_draw_light(scene);
    }
}

static void draw_actors(Scene *scene) {
    ninjas_draw(scene);
    if (!stands_for_results(scene->state)) {
        hazards_draw(scene);
    }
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
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        shapes_box(canvas, mover(scene->state, seat).place, tuning->ninja_half_width,
                   tuning->ninja_half_height, PALETTE_MOON);
    }
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        u32 phase = caltrops->stars[i].phase;
        if (phase != STAR_UNUSED) {
            shapes_circle(canvas, mover(scene->state, GAME_SEATS + i).place,
                          phase == STAR_FLYING ? tuning->star_radius : tuning->caltrop_radius,
                          phase == STAR_ARMING ? PALETTE_LIME : PALETTE_CRIMSON);
        }
    }
    i32 blades = caltrops->blades / FIXED_ONE;
    if (blades > 0) {
        canvas_outline(canvas, (Rect){blades, 0, FIELD_WIDTH - 2 * blades, FIELD_HEIGHT},
                       PALETTE_CRIMSON);
    }
}

static void draw_lives(Scene *scene, u32 seat) {
    const GameState *confirmed = scene->confirmed;
    const Ninja *ninja = &confirmed->caltrops.ninjas[seat];
    for (i32 i = 0; i < confirmed->caltrops.match_lives; i++) {
        Point place = {hud_side(seat, (f32)(FIRST_HEART + i * HEART_SPACING)) - (f32)seat,
                       HUD_MIDDLE - 1};
        Cell heart = {.column = ICON_HEART + (i32)seat, .row = PROP_ICON};
        Cell shown = i < ninja->lives ? heart : (Cell){.column = ICON_HEART_LOST, .row = PROP_ICON};
        if (i == 0 && ninja->lives == 1) {
            shown.flash = art_fade(PALETTE_MOON, 0.7f * curve_wave(scene->clock * 1.5f));
        }
        art_draw(&scene->canvas, scene->art.props, place, shown);

        f32 fall = (f32)confirmed->match.phase_ticks / HEART_FALL_TICKS;
        if (i == ninja->lives && ninja->knockout && confirmed->match.phase == PHASE_KNOCKOUT &&
            confirmed->match.winner != SEAT_NOBODY && fall < 1) {
            heart.tint = art_fade(COLOUR_WHITE, 3 * (1 - fall));
            heart.grow_x = heart.grow_y = 1;
            art_draw(&scene->canvas, scene->art.props, point_moved(place, 0, 40 * fall * fall),
                     heart);
        }
    }
}

// The seconds until sudden death.
static void draw_timer(Scene *scene) {
    const Caltrops *caltrops = &scene->confirmed->caltrops;
    i32 ticks = MAX(0, caltrops->sudden_death_tick - caltrops->round_ticks);
    i32 seconds = (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    bool is_lit = curve_fraction(scene->clock * 2) < 0.5f;
    TextStyle style = {.font = scene->art.font, .colour = PALETTE_PAPER, .align = ALIGN_CENTRE};
    if (seconds <= HURRY_SECONDS) {
        style.colour = is_lit ? PALETTE_GOLD : PALETTE_EMBER;
    }
    char text[16];
    TEXT_FORMAT(text, "%d:%02d", (int)(seconds / 60), (int)(seconds % 60));
    canvas_text(&scene->canvas, &style, SCREEN_WIDTH / 2, HUD_TEXT_TOP, text);
}

static void draw_hud(Scene *scene) {
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        draw_lives(scene, seat);
    }
    if (stands_for_results(scene->confirmed)) {
        i32 taken = FIRST_HEART + scene->confirmed->caltrops.match_lives * HEART_SPACING;
        hud_draw_level_name(scene, SCREEN_WIDTH - 2 * taken);
    } else {
        draw_timer(scene);
    }
}

static const char *cause_of(const Ninja *loser) {
    static const char *const causes[HIT_CAUSE_COUNT] = {
        [HIT_STAR] = "A star from above",
        [HIT_CALTROP] = "A landed star kills either of you",
        [HIT_BLADES] = "Caught by the blades",
    };
    return causes[loser->hit_cause];
}

static Announcement knockout_announcement(const GameState *confirmed, const Shell *shell) {
    const MatchFlow *match = &confirmed->match;
    Announcement announcement = {.age = (f32)match->phase_ticks - ANNOUNCEMENT_DELAY_TICKS,
                                 .ticks = MATCH_KNOCKOUT_TICKS - ANNOUNCEMENT_DELAY_TICKS};
    if (match->winner == SEAT_NOBODY) {
        TEXT_COPY(announcement.heading, "DOUBLE HIT");
        announcement.colour = PALETTE_BLOSSOM;
        return announcement;
    }
    ShownName name = names_show(shell->names[match->winner], match->winner);
    TEXT_FORMAT(announcement.heading, "%s %s", name.text, match->decided ? "wins!" : "scores");
    announcement.note = cause_of(&confirmed->caltrops.ninjas[1 - match->winner]);
    announcement.colour = palette_seat(match->winner);
    return announcement;
}

static Announcement choose_announcement(const Scene *scene) {
    const GameState *confirmed = scene->confirmed;
    const Caltrops *caltrops = &confirmed->caltrops;
    if (confirmed->match.phase == PHASE_KNOCKOUT) {
        return knockout_announcement(confirmed, scene->shell);
    }
    if (confirmed->match.phase == PHASE_PLAY && caltrops->blades > 0) {
        return (Announcement){.heading = "SUDDEN DEATH",
                              .colour = PALETTE_EMBER,
                              .is_bare = true,
                              .age = (f32)(caltrops->round_ticks - caltrops->sudden_death_tick),
                              .ticks = SUDDEN_DEATH_ANNOUNCEMENT_TICKS};
    }
    return (Announcement){0};
}

// The camera keeps to the loser, and leans toward a winner who is near.
static CloseUp close_up(const Scene *scene) {
    u32 seat = scene->confirmed->match.winner % GAME_SEATS;
    Point winner = scene->places[seat];
    Point loser = scene->places[1 - seat];
    return (CloseUp){point_moved(loser, CLAMP((winner.x - loser.x) / 2, -60.0f, 60.0f),
                                 CLAMP((winner.y - loser.y) / 2, -28.0f, 28.0f)),
                     "FINAL BLOW"};
}

const ModeView caltrops_view = {
    .music = "music_caltrops",
    .sheets =
        {
            [SHEET_TILES] = {"tiles", TILE_SIZE, TILE_SIZE, true},
            [SHEET_BLADES] = {"blades", 32, 32, false},
            [SHEET_NINJA] = {"ninja_fox", 32, 32, false},
            [SHEET_NINJA + 1] = {"ninja_heron", 32, 32, false},
        },
    .feedback = &caltrops_feedback,
    .headroom = 22,
    .mover = mover,
    .is_walking = is_walking,
    .draw_ground = draw_ground,
    .draw_actors = draw_actors,
    .draw_players = ninjas_draw,
    .draw_shapes = draw_shapes,
    .draw_hud = draw_hud,
    .announcement = choose_announcement,
    .close_up = close_up,
};
