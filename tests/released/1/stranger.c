// The least that contract 1 allows: two squares that walk, with no levels, sprites or sounds.
#include "api/game.h"

#include <string.h>

typedef struct State {
    u32 tick;
    u32 seed;
    i32 x[GAME_SEATS];
} State;

void GameDescribe(GameDescription *game) {
    static const Field fields[] = {
        {"tick", FIELD_U32, offsetof(State, tick), 1, 4, 0, UINT32_MAX},
        {"seed", FIELD_U32, offsetof(State, seed), 1, 4, 0, UINT32_MAX},
        {"x[]", FIELD_I32, offsetof(State, x), GAME_SEATS, 4, 0, SCREEN_WIDTH - 20},
    };
    game->contract_version = GAME_CONTRACT_VERSION;
    game->fingerprint = 0x5712a96e;
    game->rules_version = 1;
    game->state_size = sizeof(State);
    game->mode_count = 1;
    strcpy(game->mode_names[0], "walk");
    game->fields->count = COUNT_OF(fields);
    memcpy(game->fields->fields, fields, sizeof(fields));
}

u32 GameInit(void *state, const GameSetup *setup, GameSetupError *error) {
    (void)error;
    *(State *)state = (State){.seed = setup->seed, .x = {100, 360}};
    return 1;
}

void GameUpdate(void *memory, const GameInput *input) {
    State *state = memory;
    state->tick++;
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        Buttons held = input->buttons[seat];
        i32 x = state->x[seat] + ((held & BUTTON_RIGHT) != 0) - ((held & BUTTON_LEFT) != 0);
        state->x[seat] = CLAMP(x, 0, SCREEN_WIDTH - 20);
        state->seed = state->seed * 31 + held;
    }
}

void GameSummarise(const void *state, GameSummary *summary) {
    (void)state;
    summary->rules_version = 1;
    summary->quiet = 1;
}

Buttons GameBot(const GameBotTurn *turn) {
    const State *state = turn->state;
    return (state->tick / 40 + turn->seat) % 2 ? BUTTON_LEFT : BUTTON_RIGHT;
}

void GameRender(const GameFrame *frame, GameOutput *output) {
    const State *state = frame->current;
    DrawList *list = output->draw;
    list->quads[list->count++] = (Quad){0, 200, SCREEN_WIDTH, 70, 0, 0, 1, 1, COLOUR(0x204080), 0};
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        list->quads[list->count++] =
            (Quad){(i16)state->x[seat], 180, 20, 20, 0, 0, 1, 1, COLOUR_WHITE, 0};
    }
}
