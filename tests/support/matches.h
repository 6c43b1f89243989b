// Matches for the simulation's tests and benchmarks, with no engine around them.
#ifndef TESTS_SUPPORT_MATCHES_H
#define TESTS_SUPPORT_MATCHES_H

#include "game/bots/bots.h"
#include "game/sim/sim.h"

#define CALTROPS_LEVEL_COUNT 24
#define CALTROPS_FIRST_LEVELS 6 // those of release 1, which come first
#define DUEL_NOBODY 2           // state_nobody with two seats

// How many play Caltrops, and its rule `teams`.
typedef struct Lineup {
    u32 seats;
    i32 teams;
} Lineup;

// Every one that differs in kind: two, three, four, two against two, and two against one.
#define LINEUP_COUNT 5
extern const Lineup lineups[LINEUP_COUNT];

// With no text, the mode's plain level. `error` may be null when the level must be good.
bool matches_start(GameState *state, ModeId mode, const char *level_text, u32 seed,
                   GameSetupError *error);

// Starts on one of the levels in assets/levels/caltrops.
void matches_start_shipped(GameState *state, u32 level, u32 seed);

// The text of one of those.
void matches_read_shipped(u32 level, char text[GAME_LEVEL_CAPACITY + 1]);

// The same two, for any lineup of Caltrops.
bool matches_start_lineup(GameState *state, Lineup lineup, const char *level_text, u32 seed,
                          GameSetupError *error);
void matches_start_shipped_lineup(GameState *state, Lineup lineup, u32 level, u32 seed);

// Any further seats press nothing.
void matches_run(GameState *state, u32 ticks, Buttons first, Buttons second);
void matches_run_until(GameState *state, Phase phase);

// Flips each seat's buttons now and then, as a restless player would.
void matches_mash(Buttons buttons[GAME_SEATS], u32 *random);
void matches_mash_seats(Buttons *buttons, u32 seats, u32 *random);

typedef struct BotPair {
    Bot bots[GAME_MAX_SEATS];
    BotSeat seats[GAME_MAX_SEATS];
} BotPair;

// The even seats get the first strength, and the odd ones the second.
void matches_seat_bots(BotPair *pair, Strength first, Strength second, u32 seed);
void matches_tick_bots(BotPair *pair, GameState *state);

#endif
