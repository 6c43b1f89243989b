#include "game/view/feedback.h"

#include "base/random.h"
#include "game/view/palette.h"
#include "game/view/scene.h"
#include "kit/cue.h"

#define WIDEST_PAN 0.7f

static const Feedback of_the_match[EVENT_FIRST_OF_MODE] = {
    [EVENT_COUNT_BEAT] = {.sound = "countdown", .is_centred = true},
    [EVENT_GO] = {.sound = "go", .is_centred = true},
    [EVENT_ROUND_OVER] = {.is_final = true},
    [EVENT_RESULTS] = {.is_final = true},
    [EVENT_REMATCH_ASKED] = {.sound = "ready", .is_final = true, .is_centred = true},

};

static const Feedback footfall = {
    .sound = "step", .wobble = 0.12f, .bursts = {{PARTICLE_PUFF, PALETTE_STEEL, 1, 0, 0, 0}}};

// For each value of a climbing event's detail, a note in the key of the music.
static const f32 scale[] = {0.75f, 0.75f, 0.75f, 0.84f, 1, 1.125f, 1.25f, 1.5f, 1.68f, 2};

static void play_sound(const Feedback *feedback, u32 detail, Point place, SoundList *sounds) {
    if (!sounds || !feedback->sound) {
        return;
    }
    f32 side = CLAMP(place.x / (f32)FIELD_WIDTH * 2 - 1, -1.0f, 1.0f);
    f32 chance = (f32)(random_mix((u32)curve_floor(place.x)) % 201) / 100 - 1;
    SoundCue cue = {
        .volume = feedback->volume,
        .pan = feedback->is_centred ? 0 : side * WIDEST_PAN,
        .pitch = (feedback->pitch > 0 ? feedback->pitch : 1) + feedback->wobble * chance,
    };
    if (feedback->climbs) {
        cue.pitch = scale[MIN(detail, COUNT_OF(scale) - 1)];
    }
    TEXT_COPY(cue.name, feedback->sound);
    cue_play(sounds, cue);
}

static void play_effects(const Feedback *feedback, Colour seat_colour, Point place,
                         Effects *effects) {
    effects->shake = MAX(effects->shake, feedback->shake);
    effects->flash = MAX(effects->flash, feedback->flash);
    for (u32 i = 0; i < COUNT_OF(feedback->bursts); i++) {
        Burst burst = feedback->bursts[i];
        if (burst.colour == SEAT_COLOUR) {
            burst.colour = seat_colour;
        }
        effects_burst(effects, place, burst);
    }
}

// In the winner's colours, or in both players'.
static void throw_confetti(Effects *effects, const GameState *state, u32 seat) {
    bool is_shared = !state_has_seat(state, seat);
    u32 colour = is_shared ? 0 : costume_of(state, seat).colour;
    const Colour colours[] = {palette_seat(colour), palette_seat_light(is_shared ? 1 : colour),
                              is_shared ? PALETTE_GOLD : PALETTE_MOON};
    for (u32 i = 0; i < COUNT_OF(colours); i++) {
        effects_burst(effects, (Point){(f32)FIELD_WIDTH / 2, (f32)FIELD_HEIGHT / 4},
                      (Burst){PARTICLE_CONFETTI, colours[i], 40, 260, (f32)FIELD_WIDTH / 2.2f, 0});
    }
}

static const Feedback *feedback_of(const Event *event, u32 mode) {
    return event->kind < EVENT_FIRST_OF_MODE ? &of_the_match[event->kind]
                                             : &(*mode_view(mode)->feedback)[event->kind];
}

bool feedback_is_final(const Event *event, u32 mode) {
    return feedback_of(event, mode)->is_final;
}

void feedback_play(const Event *event, const GameState *state, Effects *effects,
                   SoundList *sounds) {
    const Feedback *feedback = feedback_of(event, state->mode);
    Colour colour = state_has_seat(state, event->seat)
                        ? palette_seat(costume_of(state, event->seat).colour)
                        : PALETTE_GOLD;
    Point place = point_at(event->x, event->y);
    if (feedback->more_effects) {
        feedback->more_effects(event, effects);
    }
    play_sound(feedback, event->detail, place, sounds);
    play_effects(feedback, colour, place, effects);
    play_sound(&(Feedback){.sound = feedback->second_sound}, 0, place, sounds);
}

void feedback_celebrate(const Event *event, const GameState *confirmed, bool is_best_score,
                        Effects *effects, SoundList *sounds) {
    const RunView *run = mode_view(confirmed->mode)->run;
    bool is_won = run ? run->progress(confirmed).is_won : state_has_seat(confirmed, event->seat);
    Feedback fanfare = {.is_centred = true};
    if (event->kind == EVENT_ROUND_OVER) {
        const char *sound_of_no_win = run ? "run_over" : "draw";
        fanfare.sound = is_won ? "round_win" : sound_of_no_win;
    } else if (event->kind == EVENT_RESULTS && (is_won || is_best_score)) {
        fanfare.sound = is_won ? "match_win" : "best_score";
        throw_confetti(effects, confirmed, event->seat);
    }
    play_sound(&fanfare, 0, (Point){0}, sounds);
}

void feedback_step(Point feet, Effects *effects, SoundList *sounds) {
    play_sound(&footfall, 0, feet, sounds);
    play_effects(&footfall, 0, feet, effects);
}
