// Matches of Caltrops that change level.
#include "base/random.h"
#include "support/check.h"
#include "support/matches.h"
#include "support/states.h"

#include <string.h>

static char texts[CALTROPS_LEVEL_COUNT][GAME_LEVEL_CAPACITY + 1];
static GameState alone[CALTROPS_LEVEL_COUNT];
static GameState state;

static void start(u32 levels, u32 seed, const RuleValue *rules, u32 rule_count) {
    LevelFile files[CALTROPS_LEVEL_COUNT];
    for (u32 i = 0; i < levels; i++) {
        files[i] = (LevelFile){(const u8 *)texts[i], (u32)strlen(texts[i])};
    }
    GameSetup setup = {.mode = MODE_CALTROPS,
                       .seed = seed,
                       .seat_count = 4,
                       .level = files[0].bytes,
                       .level_size = files[0].size,
                       .rule_count = rule_count,
                       .rules = rules,
                       .other_level_count = levels - 1,
                       .other_levels = files + 1};
    GameSetupError error;
    memset(&state, 0, sizeof(state));
    ASSERT(sim_init(&state, &setup, &error));
}

static void start_rotating(u32 levels, u32 seed, i32 rotation) {
    start(levels, seed, &(RuleValue){GAME_ROTATION_RULE, rotation}, 1);
}

// Also checks that it is laid out just as when it is played alone.
static u32 level_in_play(void) {
    u32 level = 0;
    while (memcmp(alone[level].level_name, state.level_name, sizeof(state.level_name)) != 0) {
        level++;
        ASSERT(level < CALTROPS_LEVEL_COUNT);
    }
    const Caltrops *field = &state.caltrops;
    const Caltrops *own = &alone[level].caltrops;
    CHECK(memcmp(field->tiles, own->tiles, sizeof(own->tiles)) == 0);
    CHECK(memcmp(&field->parts, &own->parts, sizeof(own->parts)) == 0);
    CHECK(memcmp(field->ropes, own->ropes, sizeof(own->ropes)) == 0);
    CHECK(memcmp(field->start_columns, own->start_columns, sizeof(own->start_columns)) == 0);
    CHECK(memcmp(field->start_rows, own->start_rows, sizeof(own->start_rows)) == 0);
    CHECK_EQUAL(field->sudden_death_tick, own->sudden_death_tick);
    CHECK_EQUAL(state.theme, alone[level].theme);
    return level;
}

static void skip_to_next_round(void) {
    state.match.phase = PHASE_KNOCKOUT;
    state.match.phase_ticks = MATCH_KNOCKOUT_TICKS;
    matches_run(&state, 1, 0, 0);
}

static void no_level_comes_twice_in_the_longest_match(void) {
    u32 ever = 0;
    for (u32 seed = 0; seed < 8; seed++) {
        check_context("seed %u", seed);
        start_rotating(CALTROPS_LEVEL_COUNT, seed, ROTATION_EACH_ROUND);
        u32 seen = 0;
        for (u32 round = 0; round < 13; round++) { // four players, to four wins
            u32 bit = 1u << level_in_play();
            CHECK(!(seen & bit));
            seen |= bit;
            skip_to_next_round();
        }
        ever |= seen;
    }
    CHECK_EQUAL(ever, (1u << CALTROPS_LEVEL_COUNT) - 1);
}

static void a_short_list_goes_round_again(void) {
    start_rotating(2, 1, ROTATION_EACH_ROUND);
    u32 first = level_in_play();
    for (u32 round = 1; round < 6; round++) {
        skip_to_next_round();
        CHECK_EQUAL(level_in_play(), (first + round) % 2);
    }
}

static void a_random_level_lasts_until_the_rematch(void) {
    start_rotating(CALTROPS_LEVEL_COUNT, 3, ROTATION_EACH_MATCH);
    u32 first = level_in_play();
    skip_to_next_round();
    CHECK_EQUAL(level_in_play(), first);
    state.match.phase = PHASE_RESULTS;
    state.match.phase_ticks = MATCH_RESULTS_GUARD_TICKS;
    memset(state.match.rematch, 1, sizeof(state.match.rematch));
    matches_run(&state, 1, 0, 0);
    CHECK(level_in_play() != first);
}

static void without_the_rule_other_levels_change_nothing(void) {
    start(CALTROPS_LEVEL_COUNT, 0, NULL, 0);
    CHECK(memcmp(&state, &alone[0], sizeof(state)) == 0);
}

static void a_rule_outranks_each_levels_sudden_death(void) {
    const RuleValue rules[] = {{GAME_ROTATION_RULE, ROTATION_EACH_ROUND}, {"sudden_death", 7}};
    start(3, 0, rules, COUNT_OF(rules));
    for (u32 round = 0; round < 3; round++) {
        CHECK_EQUAL(state.caltrops.sudden_death_tick, 7 * TICKS_PER_SECOND);
        skip_to_next_round();
    }
}

static void a_forged_playlist_keeps_the_state_in_range(void) {
    for (u32 seed = 0; seed < 60; seed++) {
        u32 random = seed;
        start_rotating(8, seed, ROTATION_EACH_ROUND);
        Playlist *playlist = &state.caltrops.playlist;
        for (u32 i = 0; i < 1 + seed; i++) {
            playlist->bytes[random_below(&random, playlist->size)] = (u8)random_below(&random, 256);
        }
        for (u32 round = 0; round < 8; round++) {
            Problem problem;
            skip_to_next_round();
            state.match.phase = PHASE_PLAY;
            check_context("seed %u", seed);
            REQUIRE(states_play_on(&state, 2, seed, &problem));
        }
    }
}

// It spoils the texts, so it runs last.
static void a_lopsided_level_comes_whole_and_a_faulty_one_is_left_out(void) {
    *strchr(strstr(texts[1], "\n\n"), '.') = '%';
    matches_start_lineup(&alone[1], (Lineup){4, 0}, texts[1], 0, NULL);
    *strrchr(texts[2], '1') = '.';
    texts[3][0] = '?';
    start_rotating(4, 1, ROTATION_EACH_ROUND);
    u32 seen = 0;
    for (u32 round = 0; round < 4; round++) {
        seen |= 1u << level_in_play();
        skip_to_next_round();
    }
    CHECK_EQUAL(seen, 3);
}

int main(void) {
    for (u32 level = 0; level < CALTROPS_LEVEL_COUNT; level++) {
        matches_read_shipped(level, texts[level]);
        matches_start_lineup(&alone[level], (Lineup){4, 0}, texts[level], 0, NULL);
    }
    RUN(no_level_comes_twice_in_the_longest_match);
    RUN(a_short_list_goes_round_again);
    RUN(a_random_level_lasts_until_the_rematch);
    RUN(without_the_rule_other_levels_change_nothing);
    RUN(a_rule_outranks_each_levels_sudden_death);
    RUN(a_forged_playlist_keeps_the_state_in_range);
    RUN(a_lopsided_level_comes_whole_and_a_faulty_one_is_left_out);
    return check_finish();
}
