// What a mode's bot is given on each tick of play. It reads states and returns buttons; bots.c
// deals with its reaction time and with the other phases of a match.
#ifndef GAME_BOTS_BOT_H
#define GAME_BOTS_BOT_H

#include "game/sim/state.h"

typedef enum Strength {
    STRENGTH_EASY,
    STRENGTH_NORMAL,
    STRENGTH_HARD,
    STRENGTH_COUNT,
} Strength;

typedef struct BotSenses {
    const GameState *now;  // for the bot's own body, and for the level
    const GameState *seen; // for all else: a reaction time ago, but never from an earlier round
    u32 seat;
    Strength strength;
    u32 *random; // the bot's own generator
} BotSenses;

#define MODE_BOT_CAPACITY KILOBYTES(12)

// Each mode has one, called NAME_bot_play. `memory` is MODE_BOT_CAPACITY bytes, zero at first.
typedef Buttons ModeBot(void *memory, const BotSenses *senses);

#define DECLARE_BOT(Record, name) ModeBot name##_bot_play;
GAME_MODES(DECLARE_BOT)

#endif
