// The players that the game brings with it. A bot's memory is its own: zeroed for each match and
// never rolled back.
#ifndef GAME_BOTS_BOTS_H
#define GAME_BOTS_BOTS_H

#include "game/bots/bot.h"
#include "game/bots/reaction.h"

typedef struct Bot {
    Reaction reaction;
    u32 random;
    bool seeded;
    u8 mode; // whose bot has written `memory`
    _Alignas(8) u8 memory[MODE_BOT_CAPACITY];
} Bot;

typedef struct BotSeat {
    u32 seat;
    Strength strength;
    u32 seed;
} BotSeat;

// The buttons to hold during the tick that follows `state`.
Buttons bot_play(Bot *bot, const GameState *state, BotSeat seat);

#endif
