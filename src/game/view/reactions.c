#include "game/view/reactions.h"

#include "base/random.h"
#include "game/view/palette.h"
#include "kit/cue.h"

#define WIDEST_PAN 0.7f
#define SEAT_COLOUR 0 // in a burst: the colour of the event's seat

typedef struct Reaction {
    const char *sound;
    f32 volume; // zero means 1
    f32 pitch;  // zero means 1
    f32 wobble; // the most that the pitch varies by, so that repeats do not tire the ear
    f32 shake;  // pixels
    f32 flash;
    bool is_final;
    bool is_centred; // it has no place in the field
    bool climbs;     // its pitch goes up the scale with the event's detail
    bool breaks_wall;
    Burst bursts[4];
} Reaction;

static const Reaction reactions[EVENT_KIND_COUNT] = {
    [EVENT_COUNT_BEAT] = {.sound = "countdown", .is_centred = true},
    [EVENT_GO] = {.sound = "go", .is_centred = true},
    [EVENT_ROUND_OVER] = {.is_final = true},
    [EVENT_RESULTS] = {.is_final = true},
    [EVENT_REMATCH_ASKED] = {.sound = "ready", .is_final = true, .is_centred = true},

    [EVENT_JUMP] = {.sound = "jump",
                    .wobble = 0.05f,
                    .bursts = {{PARTICLE_PUFF, PALETTE_MIST, 3, 40, 3, 0}}},
    [EVENT_LAND] = {.sound = "land",
                    .wobble = 0.08f,
                    .bursts = {{PARTICLE_DUST, PALETTE_MIST, 1, 0, 0, 0}}},
    [EVENT_DROP] = {.sound = "step",
                    .pitch = 0.7f,
                    .bursts = {{PARTICLE_PUFF, PALETTE_STEEL, 2, 30, 4, 0}}},
    [EVENT_ROPE_CATCH] = {.sound = "land", .volume = 0.5f, .pitch = 1.3f},
    [EVENT_ROPE_LAUNCH] = {.sound = "rope",
                           .wobble = 0.05f,
                           .bursts = {{PARTICLE_RING, PALETTE_PAPER, 1, 0, 0, 0},
                                      {PARTICLE_SPARK, PALETTE_TAN, 5, 110, 6, 0}}},
    [EVENT_WRAP] = {.sound = "dash",
                    .volume = 0.6f,
                    .pitch = 0.8f,
                    .bursts = {{PARTICLE_TWINKLE, SEAT_COLOUR, 4, 90, 6, 0}}},
    [EVENT_WIND_UP] = {.sound = "wind_up", .wobble = 0.06f},
    [EVENT_THROW] = {.sound = "throw",
                     .wobble = 0.06f,
                     .bursts = {{PARTICLE_RING, SEAT_COLOUR, 1, 0, 0, 0}}},
    [EVENT_THROW_READY] = {.sound = "star_arm", .volume = 0.3f, .pitch = 1.6f},
    [EVENT_STAR_BOUNCE] = {.sound = "star_clash",
                           .wobble = 0.08f,
                           .bursts = {{PARTICLE_SPARK, PALETTE_GOLD, 6, 150, 0, 0}}},
    [EVENT_STAR_LAND] = {.sound = "star_land",
                         .wobble = 0.08f,
                         .shake = 1,
                         .bursts = {{PARTICLE_SPARK, SEAT_COLOUR, 8, 170, 0, 0},
                                    {PARTICLE_TWINKLE, PALETTE_MOON, 1, 0, 0, 0}}},
    [EVENT_STAR_ARM] = {.sound = "star_arm",
                        .wobble = 0.04f,
                        .bursts = {{PARTICLE_TWINKLE, PALETTE_EMBER, 3, 60, 0, 0}}},
    [EVENT_STAR_VANISH] = {.sound = "star_vanish",
                           .bursts = {{PARTICLE_PUFF, PALETTE_STEEL, 3, 40, 0, 0}}},
    [EVENT_HIT] = {.sound = "hit",
                   .shake = 5,
                   .flash = 1,
                   .bursts = {{PARTICLE_IMPACT, PALETTE_GOLD, 1, 0, 0, 1},
                              {PARTICLE_RING, SEAT_COLOUR, 1, 0, 0, 0},
                              {PARTICLE_SPARK, SEAT_COLOUR, 22, 330, 0, 0},
                              {PARTICLE_CHIP, SEAT_COLOUR, 8, 150, 0, 0}}},
    [EVENT_SUDDEN_DEATH] = {.sound = "sudden_death",
                            .shake = 3,
                            .is_final = true,
                            .is_centred = true},

    [EVENT_DASH] = {.sound = "dash",
                    .wobble = 0.06f,
                    .bursts = {{PARTICLE_PUFF, PALETTE_MIST, 4, 50, 3, 0}}},
    [EVENT_PASS] = {.sound = "pass",
                    .wobble = 0.05f,
                    .bursts = {{PARTICLE_PUFF, PALETTE_GOLD, 2, 40, 0, 0}}},
    [EVENT_CATCH] = {.sound = "catch",
                     .wobble = 0.04f,
                     .bursts = {{PARTICLE_SPARK, PALETTE_GOLD, 6, 120, 0, 0}}},
    [EVENT_MULTIPLIER] = {.sound = "multiplier",
                          .climbs = true,
                          .is_final = true,
                          .bursts = {{PARTICLE_TWINKLE, PALETTE_GOLD, 5, 130, 0, 0}}},
    [EVENT_BALL_BOUNCE] = {.sound = "bounce",
                           .wobble = 0.06f,
                           .bursts = {{PARTICLE_RING, PALETTE_GOLD, 1, 0, 0, 0},
                                      {PARTICLE_SPARK, PALETTE_AMBER, 5, 130, 0, 0}}},
    [EVENT_FUMBLE] = {.sound = "fumble", .bursts = {{PARTICLE_PUFF, PALETTE_STEEL, 5, 60, 0, 0}}},
    [EVENT_BALL_RETURN] = {.sound = "ball_return",
                           .bursts = {{PARTICLE_TWINKLE, PALETTE_MIST, 3, 60, 0, 0}}},
    [EVENT_WALL_WARNING] = {.sound = "wall_warning"},
    [EVENT_BALL_DOOR_BREAK] = {.sound = "door_ball",
                               .shake = 2.5f,
                               .breaks_wall = true,
                               .bursts = {{PARTICLE_IMPACT, PALETTE_GOLD, 1, 0, 0, 0},
                                          {PARTICLE_SPARK, PALETTE_AMBER, 12, 240, 10, 0},
                                          {PARTICLE_CHIP, PALETTE_GOLD, 8, 130, 14, 0}}},
    [EVENT_EMPTY_DOOR_BREAK] = {.sound = "door_empty",
                                .shake = 2.5f,
                                .breaks_wall = true,
                                .bursts = {{PARTICLE_IMPACT, PALETTE_BLOSSOM, 1, 0, 0, 0},
                                           {PARTICLE_SPARK, PALETTE_ORCHID, 12, 240, 10, 0},
                                           {PARTICLE_CHIP, PALETTE_BLOSSOM, 8, 130, 14, 0}}},
    [EVENT_STUN] = {.sound = "stun",
                    .shake = 4,
                    .bursts = {{PARTICLE_IMPACT, PALETTE_CRIMSON, 1, 0, 0, 0},
                               {PARTICLE_SPARK, PALETTE_CRIMSON, 10, 190, 0, 0}}},
    [EVENT_WAVE] = {.sound = "pace_up", .is_final = true, .is_centred = true},
    [EVENT_FALL] = {.sound = "fall",
                    .shake = 5,
                    .flash = 1,
                    .bursts = {{PARTICLE_CHIP, PALETTE_TAN, 8, 110, 8, 0},
                               {PARTICLE_SPARK, SEAT_COLOUR, 16, 220, 0, 0}}},
};

static const Reaction footfall = {
    .sound = "step", .wobble = 0.12f, .bursts = {{PARTICLE_PUFF, PALETTE_STEEL, 1, 0, 0, 0}}};

// For each multiplier, a note in the key of the music.
static const f32 scale[] = {0.75f, 0.75f, 0.75f, 0.84f, 1, 1.125f, 1.25f, 1.5f, 1.68f, 2};

static void play_sound(const Reaction *reaction, u32 detail, Point place, SoundList *sounds) {
    if (!sounds || !reaction->sound) {
        return;
    }
    f32 side = CLAMP(place.x / (f32)FIELD_WIDTH * 2 - 1, -1.0f, 1.0f);
    f32 chance = (f32)(random_mix((u32)curve_floor(place.x)) % 201) / 100 - 1;
    SoundCue cue = {
        .volume = reaction->volume,
        .pan = reaction->is_centred ? 0 : side * WIDEST_PAN,
        .pitch = (reaction->pitch > 0 ? reaction->pitch : 1) + reaction->wobble * chance,
    };
    if (reaction->climbs) {
        cue.pitch = scale[MIN(detail, COUNT_OF(scale) - 1)];
    }
    TEXT_COPY(cue.name, reaction->sound);
    cue_play(sounds, cue);
}

static void play_effects(const Reaction *reaction, u32 seat, Point place, Effects *effects) {
    effects->shake = MAX(effects->shake, reaction->shake);
    effects->flash = MAX(effects->flash, reaction->flash);
    for (u32 i = 0; i < COUNT_OF(reaction->bursts); i++) {
        Burst burst = reaction->bursts[i];
        if (burst.colour == SEAT_COLOUR) {
            burst.colour = seat < GAME_SEATS ? palette_seat(seat) : PALETTE_GOLD;
        }
        effects_burst(effects, place, burst);
    }
}

static void crumble_wall(Effects *effects, u32 lane, f32 y) {
    f32 half = (f32)COURT_LANE_WIDTH / 2;
    Point middle = {(f32)handoff_lane_left(lane) + half, y};
    effects_burst(effects, middle, (Burst){PARTICLE_SMOKE, PALETTE_STEEL, 6, 25, half - 10, 0});
    effects_burst(effects, middle, (Burst){PARTICLE_CHIP, PALETTE_MIST, 20, 110, half, 0});
    effects_burst(effects, middle, (Burst){PARTICLE_CHIP, PALETTE_STEEL, 8, 90, half, 1});
}

// In the winner's colours, or in both players'.
static void throw_confetti(Effects *effects, u32 seat) {
    bool is_shared = seat == SEAT_NOBODY;
    const Colour colours[] = {palette_seat(is_shared ? 0 : seat), palette_seat_light(seat),
                              is_shared ? PALETTE_GOLD : PALETTE_MOON};
    for (u32 i = 0; i < COUNT_OF(colours); i++) {
        effects_burst(effects, (Point){(f32)FIELD_WIDTH / 2, (f32)FIELD_HEIGHT / 4},
                      (Burst){PARTICLE_CONFETTI, colours[i], 40, 260, (f32)FIELD_WIDTH / 2.2f, 0});
    }
}

bool reactions_is_final(const Event *event) {
    return reactions[event->kind].is_final;
}

void reactions_play(const Event *event, Effects *effects, SoundList *sounds) {
    const Reaction *reaction = &reactions[event->kind];
    Point place = point_at(event->x, event->y);
    if (reaction->breaks_wall) {
        crumble_wall(effects, event->seat, place.y);
    }
    play_sound(reaction, event->detail, place, sounds);
    play_effects(reaction, event->seat, place, effects);
    if (event->kind == EVENT_HIT) {
        play_sound(&(Reaction){.sound = "knockout"}, 0, place, sounds);
    }
}

void reactions_celebrate(const Event *event, const GameState *confirmed, bool is_best_score,
                         Effects *effects, SoundList *sounds) {
    bool is_run = confirmed->mode == MODE_HANDOFF;
    bool is_won = is_run ? confirmed->handoff.ending == RUN_WON : event->seat != SEAT_NOBODY;
    Reaction fanfare = {.is_centred = true};
    if (event->kind == EVENT_ROUND_OVER) {
        const char *not_won = is_run ? "run_over" : "draw";
        fanfare.sound = is_won ? "round_win" : not_won;
    } else if (event->kind == EVENT_RESULTS && (is_won || is_best_score)) {
        fanfare.sound = is_won ? "match_win" : "best_score";
        throw_confetti(effects, event->seat);
    }
    play_sound(&fanfare, 0, (Point){0}, sounds);
}

void reactions_step(Point feet, Effects *effects, SoundList *sounds) {
    play_sound(&footfall, 0, feet, sounds);
    play_effects(&footfall, SEAT_NOBODY, feet, effects);
}
