#include "game/bots/bots.h"

#include <string.h>

#define REMATCH_WAIT_TICKS 100 // long enough to read the results

#define ENTRY(Record, name) name##_bot_play,
static ModeBot *const mode_bots[MODE_COUNT] = {GAME_MODES(ENTRY)};

// About 450, 280 and 200 milliseconds.
static const u8 reaction_ticks[STRENGTH_COUNT] = {27, 17, 12};

// Taps, because only a fresh press counts.
static Buttons ask_for_rematch(const GameState *state, u32 seat) {
    bool wanted = state->match.phase_ticks >= REMATCH_WAIT_TICKS && !state->match.rematch[seat];
    return wanted && state->tick % 16 < 8 ? BUTTON_JUMP : 0;
}

static Buttons play_mode(Bot *bot, const BotSenses *senses) {
    if (bot->mode != senses->now->mode) {
        bot->mode = senses->now->mode;
        memset(bot->memory, 0, sizeof(bot->memory));
    }
    return mode_bots[bot->mode](bot->memory, senses);
}

Buttons bot_play(Bot *bot, const GameState *state, BotSeat seat) {
    if (!bot->seeded) {
        bot->random = seat.seed;
        bot->seeded = true;
    }
    const GameState *seen = reaction_observe(&bot->reaction, state, reaction_ticks[seat.strength]);
    if (state->match.phase == PHASE_RESULTS) {
        return ask_for_rematch(state, seat.seat);
    }
    if (state->match.phase != PHASE_PLAY) {
        return 0;
    }
    BotSenses senses = {
        .now = state,
        .seen = seen->match.rounds_started == state->match.rounds_started ? seen : state,
        .seat = seat.seat,
        .strength = seat.strength,
        .random = &bot->random,
    };
    return play_mode(bot, &senses);
}
