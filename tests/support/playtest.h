// Duels of Caltrops between a bot and another bot, or a player who does not fight.
#ifndef TESTS_SUPPORT_PLAYTEST_H
#define TESTS_SUPPORT_PLAYTEST_H

#include "base/span.h"
#include "support/matches.h"

#define PLAYTEST_LONGEST_ROUND (120 * TICKS_PER_SECOND)

typedef enum Second {
    SECOND_BOT,
    SECOND_CANNOT_CATCH, // a bot that believes the dodge to be off
    SECOND_STANDS,
    SECOND_HIDES, // under a low roof, on a level of its own
    SECOND_FALLS, // through the floor and in from the top, likewise
} Second;

typedef struct Playtest {
    const char *rules; // "ice=1, lives=3"; may be null
    Strength strengths[GAME_SEATS];
    Second second;
} Playtest;

typedef struct PlaytestResult {
    u32 first_wins; // matches
    u32 rounds;
    u32 sudden_deaths;
    u32 dodges;
    u32 catches;
    u16 lengths[PLAYTEST_LONGEST_ROUND]; // how many rounds took so many ticks
} PlaytestResult;

// Starts Caltrops under rules written as in a preset.
void playtest_start(GameState *state, const char *level_text, const char *rules, u32 seats,
                    u32 seed);

// The matches are seeded by their numbers.
PlaytestResult playtest_run(const Playtest *playtest, u32 matches);

// The length that `percent` of the rounds do not exceed.
f64 playtest_round_seconds(const PlaytestResult *result, u32 percent);

#endif
