#include "game/caltrops/view/variants.h"

#include "game/caltrops/rules/variants.h"
#include "game/caltrops/view/view.h"
#include "game/view/palette.h"

#define LIST_MARGIN 12
#define LIST_GAP 8
#define PICKUP_WARNING_TICKS 90

// VARIANT(rule, title, help), in the order of the icons in variants.png.
#define VARIANTS(VARIANT)                                                                         \
    VARIANT(dodge, "Catch",                                                                       \
            "Dodge into a falling star to catch it, leap, and throw back at once. Miss, and you " \
            "stumble.")                                                                           \
    VARIANT(triple_throw, "Triple throw", "Each throw is a fan of three stars.")                  \
    VARIANT(homing_stars, "Homing stars",                                                         \
            "Stars curve toward the nearest rival below. Take cover, or catch them.")             \
    VARIANT(bouncing_stars, "Bouncing stars",                                                     \
            "Stars bounce off the floor twice, and hit on the way up too.")                       \
    VARIANT(drill_stars, "Drill stars",                                                           \
            "Stars bore through the first floor that they meet, so no roof is shelter.")          \
    VARIANT(feather_stars, "Feather stars", "Stars drift down slowly, and fill the air.")         \
    VARIANT(two_stars, "Two stars",                                                               \
            "You have two throws. Walk over your own landed stars to take them back.")            \
    VARIANT(bombs, "Bombs", "A landed star explodes as it arms. The blast goes through floors.")  \
    VARIANT(crawling_caltrops, "Crawlers", "Caltrops walk up and down their ledges.")             \
    VARIANT(loyal_caltrops, "Loyal caltrops",                                                     \
            "Your side's caltrops spare you, so ground can be claimed.")                          \
    VARIANT(fading_caltrops, "Fading traps",                                                      \
            "Caltrops vanish after a few seconds, so only aim wins.")                             \
    VARIANT(lasting_caltrops, "Lasting traps",                                                    \
            "Caltrops stay from round to round, except near the starts.")                         \
    VARIANT(double_jump, "Double jump", "Jump once more in the air.")                             \
    VARIANT(stomp, "Stomp", "Landing on a rival's head knocks them out.")                         \
    VARIANT(low_gravity, "Low gravity",                                                           \
            "Ninjas leap higher and fall slowly. Stars fall as fast as ever.")                    \
    VARIANT(ice, "Ice", "Every floor is slippery, so plan where you will stop.")                  \
    VARIANT(wind, "Wind", "Gusts push stars and leaping ninjas one way, and then the other.")     \
    VARIANT(darkness, "Darkness",                                                                 \
            "You see only what is near a ninja. Remember where the caltrops lie.")                \
    VARIANT(shields, "Shields", "Everyone starts each round in a bubble that takes one hit.")     \
    VARIANT(head_start, "Head start", "Whoever is last starts the round with a shield.")          \
    VARIANT(pickups, "Pickups",                                                                   \
            "Prizes appear: a shield, or a triple throw or double jump for the round.")

#define NUMBER(rule, title, help) VARIANT_##rule,
enum {
    VARIANTS(NUMBER) VARIANT_COUNT
};

#define ROW(rule, title, help) {#rule, title, help, VARIANT_##rule == VARIANT_dodge},
static const MenuVariant variants[VARIANT_COUNT] = {VARIANTS(ROW)};

static const char *const rotations[ROTATION_COUNT] = {"The chosen one", "Random", "New each round"};

const MenuRules caltrops_menu_rules = {
    .variants = variants,
    .variant_count = VARIANT_COUNT,
    .icon_sheet = "variants",
    .numbers = {{"lives", "Lives", "Each ninja's, in a duel.", 5, 1, CALTROPS_MAX_LIVES, NULL},
                {"wins", "Wins", "The rounds that win a match of three or four.", 4, 1,
                 CALTROPS_MAX_LIVES, NULL},
                {GAME_ROTATION_RULE, "Level",
                 "One level, one drawn by lot for each match, or a new one each round.", 0, 0,
                 ROTATION_COUNT - 1, rotations}},
};

void variants_draw_pickup(Scene *scene) {
    static const i32 icons[PICKUP_KIND_COUNT] = {[PICKUP_SHIELD] = VARIANT_shields,
                                                 [PICKUP_FAN] = VARIANT_triple_throw,
                                                 [PICKUP_WINGS] = VARIANT_double_jump};
    const Pickup *pickup = &scene->state->caltrops.pickup;
    if (!pickup->kind) {
        return;
    }
    Point place = point_moved(point_at(pickup->x, pickup->y), 0, 2 * curve_wave(scene->clock) - 2);
    f32 alpha = MIN(0.3f + (f32)(PICKUP_STAY_TICKS - pickup->age) / PICKUP_WARNING_TICKS, 1.0f);
    art_glow(&scene->canvas, &scene->art, place, 23, art_fade(PALETTE_GOLD, 0.12f * alpha));
    art_draw(&scene->canvas, scene->sheets[SHEET_VARIANTS], place,
             (Cell){.column = icons[pickup->kind], .tint = art_fade(COLOUR_WHITE, alpha)});
}

// A bit for each that is on, but for the dodge, which the card explains.
static u32 variants_in_play(const CaltropsTuning *tuning) {
#define BIT(rule, title, help) | (u32)(tuning->rule != 0) << VARIANT_##rule
    return (0 VARIANTS(BIT)) & ~(1u << VARIANT_dodge);
}

static i32 entry_width(const TextStyle *style, u32 variant) {
    return VARIANT_ICON_SIZE + 2 + canvas_measure(style, variants[variant].title).width + LIST_GAP;
}

// Draws as many as fit on one centred line, and returns the others.
static u32 draw_line(Scene *scene, u32 left, i32 top) {
    TextStyle style = {.font = scene->art.font, .colour = PALETTE_PAPER};
    u32 line = 0;
    i32 width = 0;
    for (u32 i = 0; i < VARIANT_COUNT; i++) {
        if ((left >> i & 1) &&
            (!line || width + entry_width(&style, i) <= FIELD_WIDTH - 2 * LIST_MARGIN)) {
            line |= 1u << i;
            width += entry_width(&style, i);
        }
    }
    i32 x = (FIELD_WIDTH - width + LIST_GAP) / 2;
    canvas_fill(&scene->canvas, (Rect){x - LIST_GAP / 2, top, width, VARIANT_ICON_SIZE + 2},
                art_fade(PALETTE_INK, 0.8f));
    for (u32 i = 0; i < VARIANT_COUNT; i++) {
        if (line >> i & 1) {
            art_draw(&scene->canvas, scene->sheets[SHEET_VARIANTS],
                     point_at(x + VARIANT_ICON_SIZE / 2, top + 1 + VARIANT_ICON_SIZE / 2),
                     (Cell){.column = (i32)i});
            canvas_text(&scene->canvas, &style, x + VARIANT_ICON_SIZE + 2, top + 4,
                        variants[i].title);
            x += entry_width(&style, i);
        }
    }
    return left & ~line;
}

// While the first round of a match is counted down.
void variants_draw_list(Scene *scene) {
    const MatchFlow *match = &scene->state->match;
    if (match->phase != PHASE_COUNTDOWN || match->round != 1 || match_shows_card(match) ||
        scene->is_scenery) {
        return;
    }
    u32 left = variants_in_play(&scene->state->caltrops.tuning);
    for (i32 top = 4; left; top += VARIANT_ICON_SIZE + 2) {
        left = draw_line(scene, left, top);
    }
}
