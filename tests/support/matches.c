#include "support/matches.h"

#include "base/random.h"
#include "base/text.h"
#include "game/sim/mode.h"

#include <stdio.h>
#include <string.h>

#define LONGEST_WAIT_TICKS (20 * 60 * TICKS_PER_SECOND)

const Lineup lineups[LINEUP_COUNT] = {{2, 0}, {3, 0}, {4, 0}, {4, 1}, {3, 2}};

static bool start(GameState *state, GameSetup setup, const char *level_text,
                  GameSetupError *error) {
    setup.level = (const u8 *)level_text;
    setup.level_size = level_text ? (u32)strlen(level_text) : 0;
    GameSetupError unexpected;
    memset(state, 0, sizeof(*state));
    bool started = sim_init(state, &setup, error ? error : &unexpected);
    if (!started && !error) {
        assert_fail(unexpected.cause);
    }
    return started;
}

bool matches_start(GameState *state, ModeId mode, const char *level_text, u32 seed,
                   GameSetupError *error) {
    u32 seats = MIN(GAME_SEATS, mode_rules(mode)->most_seats);
    return start(state, (GameSetup){.mode = mode, .seed = seed, .seat_count = seats}, level_text,
                 error);
}

bool matches_start_lineup(GameState *state, Lineup lineup, const char *level_text, u32 seed,
                          GameSetupError *error) {
    RuleValue teams = {"teams", lineup.teams};
    GameSetup setup = {.mode = MODE_CALTROPS,
                       .seed = seed,
                       .seat_count = lineup.seats,
                       .rule_count = 1,
                       .rules = &teams};
    return start(state, setup, level_text, error);
}

void matches_start_shipped(GameState *state, u32 level, u32 seed) {
    matches_start_shipped_lineup(state, lineups[0], level, seed);
}

void matches_read_shipped(u32 level, char text[GAME_LEVEL_CAPACITY + 1]) {
    static const char *const names[CALTROPS_LEVEL_COUNT] = {
        "dojo",       "falls",     "grove",      "pagoda",    "rooftops",    "well",
        "ferry",      "flues",     "foxfire",    "gondola",   "great_wall",  "high_wire",
        "hot_spring", "hourglass", "kite_night", "lone_peak", "loose_tiles", "ore_belt",
        "pistons",    "quarry",    "rice_mill",  "thin_ice",  "trapdoors",   "warren"};
    char path[64];
    TEXT_FORMAT(path, "assets/levels/caltrops/%s.txt", names[level]);
    FILE *file = fopen(path, "rb");
    ASSERT(file);
    text[fread(text, 1, GAME_LEVEL_CAPACITY, file)] = 0;
    (void)fclose(file);
}

void matches_start_shipped_lineup(GameState *state, Lineup lineup, u32 level, u32 seed) {
    char text[GAME_LEVEL_CAPACITY + 1];
    matches_read_shipped(level, text);
    matches_start_lineup(state, lineup, text, seed, NULL);
}

void matches_run(GameState *state, u32 ticks, Buttons first, Buttons second) {
    for (u32 i = 0; i < ticks; i++) {
        sim_update(state, (Buttons[GAME_MAX_SEATS]){first, second});
    }
}

void matches_run_until(GameState *state, Phase phase) {
    for (u32 waited = 0; state->match.phase != phase; waited++) {
        ASSERT(waited < LONGEST_WAIT_TICKS);
        matches_run(state, 1, 0, 0);
    }
}

void matches_mash(Buttons buttons[GAME_SEATS], u32 *random) {
    matches_mash_seats(buttons, GAME_SEATS, random);
}

void matches_mash_seats(Buttons *buttons, u32 seats, u32 *random) {
    for (u32 seat = 0; seat < seats; seat++) {
        if (random_chance(random, 1, 3)) {
            buttons[seat] ^= (Buttons)(1u << random_below(random, BUTTONS_DECLARED));
        }
    }
}

void matches_seat_bots(BotPair *pair, Strength first, Strength second, u32 seed) {
    memset(pair, 0, sizeof(*pair));
    for (u32 seat = 0; seat < GAME_MAX_SEATS; seat++) {
        u32 own_seed = random_mix(2 * seed + seat % 2);
        pair->seats[seat] =
            (BotSeat){seat, seat % 2 ? second : first, seat < 2 ? own_seed : random_mix(own_seed)};
    }
}

void matches_tick_bots(BotPair *pair, GameState *state) {
    Buttons buttons[GAME_MAX_SEATS] = {0};
    for (u32 seat = 0; seat < state_seats(state); seat++) {
        buttons[seat] = bot_play(&pair->bots[seat], state, pair->seats[seat]);
    }
    sim_update(state, buttons);
}
