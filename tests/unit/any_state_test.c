// States come from peers and from files, checked only against the ranges of the field table. The
// sanitizers judge most of what is here.
#include "api/game.h"
#include "base/random.h"
#include "engine/timeline/fields.h"
#include "support/check.h"
#include "support/states.h"

#include <string.h>

#define SEEDS 250

static GameState state;
static Problem problem;

static void start_playing(u32 seed) {
    if (seed % MODE_COUNT == MODE_CALTROPS) {
        u32 turn = seed / MODE_COUNT;
        matches_start_shipped_lineup(&state, lineups[turn % LINEUP_COUNT],
                                     turn % CALTROPS_LEVEL_COUNT, seed);
    } else {
        matches_start(&state, (ModeId)(seed % MODE_COUNT), NULL, seed, NULL);
    }
    matches_run_until(&state, PHASE_PLAY);
}

static void play_on(u32 ticks, u32 seed) {
    check_context("seed %u", seed);
    if (!states_play_on(&state, ticks, random_mix(seed), &problem)) {
        CHECK_TEXT(problem.text, "");
    }
}

static void the_field_table_covers_the_state_exactly(void) {
    CHECK(fields_check_table(states_fields(), sizeof(GameState), &problem));
}

static void real_play_stays_in_range(void) {
    for (u32 seed = 0; seed < MODE_COUNT * CALTROPS_LEVEL_COUNT; seed++) {
        start_playing(seed);
        play_on(1200, seed);
    }
}

static void a_match_under_any_rules_stays_in_range(void) {
    for (u32 seed = 0; seed < 40 * MODE_COUNT; seed++) {
        states_start_with_odd_rules(&state, seed % MODE_COUNT, seed % 3 ? 100 : 10, seed);
        play_on(300, seed);
    }
}

static void a_match_with_a_few_values_changed_stays_in_range(void) {
    for (u32 seed = 0; seed < SEEDS; seed++) {
        u32 random = seed;
        start_playing(seed);
        matches_run(&state, 200, BUTTON_RIGHT | BUTTON_JUMP, BUTTON_LEFT);
        states_scramble(&state, 1 + seed % 20, &random);
        play_on(40, seed);
    }
}

static void a_state_of_nothing_but_noise_stays_in_range(void) {
    for (u32 seed = 0; seed < 2 * SEEDS; seed++) {
        u32 random = seed;
        states_scramble(&state, 100, &random);
        if (seed % 2) { // or else few would reach the rules
            state.match.phase = PHASE_PLAY;
            state.caltrops.hit_stop = 0;
        }
        play_on(6, seed);
    }
}

static void a_state_with_every_value_at_one_end_stays_in_range(void) {
    const FieldTable *table = states_fields();
    for (u32 variant = 0; variant < 2 * MODE_COUNT * PHASE_COUNT; variant++) {
        for (const Field *field = table->fields; field < table->fields + table->count; field++) {
            for (u32 index = 0; index < field->count; index++) {
                field_set(field, &state, index, variant % 2 ? field->high : field->low);
            }
        }
        state.mode = (u8)(variant / 2 % MODE_COUNT);
        state.match.phase = (u8)(variant / 2 / MODE_COUNT);
        play_on(UINT8_MAX + 30, variant);
    }
}

static void a_field_of_solid_rock_hangs_nothing(void) {
    start_playing(MODE_CALTROPS);
    memset(state.caltrops.tiles, TILE_SOLID, sizeof(state.caltrops.tiles));
    for (u32 i = 0; i < CALTROPS_MAX_STARS; i++) {
        state.caltrops.stars[i].phase = STAR_FLYING;
    }
    play_on(3, 0);
}

// A repair or a loaded save can swap the state under a bot, which then remembers the old one.
static void a_bot_survives_a_different_state_on_every_tick(void) {
    static Bot bot;
    u32 random = 1;
    for (u32 tick = 0; tick < SEEDS; tick++) {
        states_scramble(&state, 100, &random);
        state.tick = tick;
        state.mode = (u8)(tick / 50 % MODE_COUNT);
        state.match = (MatchFlow){.phase = PHASE_PLAY, .extra_seats = state.match.extra_seats};
        GameBotTurn turn = {.seat = tick / 10 % GAME_MAX_SEATS,
                            .strength = tick / 20 % 6,
                            .state = &state,
                            .memory = &bot};
        CHECK(GameBot(&turn) <= BUTTONS_KNOWN);
    }
}

int main(void) {
    RUN(the_field_table_covers_the_state_exactly);
    RUN(real_play_stays_in_range);
    RUN(a_match_under_any_rules_stays_in_range);
    RUN(a_match_with_a_few_values_changed_stays_in_range);
    RUN(a_state_of_nothing_but_noise_stays_in_range);
    RUN(a_state_with_every_value_at_one_end_stays_in_range);
    RUN(a_field_of_solid_rock_hangs_nothing);
    RUN(a_bot_survives_a_different_state_on_every_tick);
    return check_finish();
}
