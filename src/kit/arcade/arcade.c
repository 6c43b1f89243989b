#include "kit/arcade/arcade.h"

#include "kit/menu/menus.h"
#include "kit/setup.h"

#include <string.h>

#define BOT_TAP_TICKS 20

static u32 rules_version_of(const Arcade *game) {
    return MAX(game->rules_version, 1);
}

static SeatRange seats_of(const Arcade *game) {
    u32 least = game->seats.least ? game->seats.least : GAME_SEATS;
    return (SeatRange){least, game->seats.most ? game->seats.most : least};
}

u32 arcade_button_count(const Arcade *game) {
    u32 count = 0;
    while (count < GAME_MAX_BUTTONS && game->buttons[count].name[0]) {
        count++;
    }
    return count;
}

Buttons arcade_rematch_button(const Arcade *game) {
    for (u32 bit = 0; bit < GAME_MAX_BUTTONS; bit++) {
        if (game->buttons[bit].menu == MENU_ACCEPT) {
            return (Buttons)(1u << bit);
        }
    }
    return 0;
}

void arcade_describe(const Arcade *game, const ArcadeLayout *layout, GameDescription *description) {
    description->contract_version = GAME_CONTRACT_VERSION;
    if (!game_description_has_room(description)) {
        return;
    }
    ASSERT(game->title && game->mode && game->how_to_play && game->width && game->height);
    ASSERT(game->start_round && game->play && game->draw);
    ASSERT(arcade_rematch_button(game) && "one button needs MENU_ACCEPT");
    description->fingerprint = layout->fingerprint;
    description->view_layout = layout->view_layout;
    description->rules_version = rules_version_of(game);
    description->state_size = layout->state_size;
    description->view_size = sizeof(Menus);
    description->bot_size = KILOBYTES(4);
    description->mode_count = 1;
    TEXT_COPY(description->mode_names[0], game->mode);
    TEXT_COPY(description->title, game->title);
    TEXT_COPY(description->data_folder, game->data_folder ? game->data_folder : "");
    description->screen_width = (u32)game->width;
    description->screen_height = (u32)game->height;
    description->seats[0] = seats_of(game);
    description->button_count = arcade_button_count(game);
    memcpy(description->buttons, game->buttons, sizeof(game->buttons));
    layout->describe(
        (RecordPlace){.table = description->fields, .rules = description->rules, .modes = 1});
}

bool arcade_init(const Arcade *game, const ArcadeLayout *layout, void *state,
                 const GameSetup *setup, GameSetupError *error) {
    SeatRange seats = seats_of(game);
    if (setup->seat_count < seats.least || setup->seat_count > seats.most) {
        return setup_refuse(error, 0, "this game is for %u to %u players, not %u", seats.least,
                            seats.most, setup->seat_count);
    }
    if (setup->level) {
        return setup_refuse(error, 0, "this game has no levels");
    }
    void *tuning = (u8 *)state + layout->tuning_offset;
    tuning_reset(layout->tuning, tuning);
    if (!tuning_apply_setup(layout->tuning, tuning, setup, error)) {
        return false;
    }
    *(Rounds *)state = rounds_first(setup->seat_count, setup->seed);
    game->start_round(state);
    return true;
}

void arcade_update(const Arcade *game, void *state, const GameInput *input) {
    Rounds *rounds = state;
    RoundInput buttons = rounds_take_input(rounds, input);
    if (rounds_advance(rounds, &buttons, arcade_rematch_button(game))) {
        game->start_round(state);
    } else if (rounds->phase == ROUND_PLAY || rounds->phase == ROUND_OVER) {
        game->play(state, &buttons);
    }
}

void arcade_summarise(const Arcade *game, const void *state, GameSummary *summary) {
    summary->rules_version = rules_version_of(game);
    TEXT_COPY(summary->level, game->title);
    rounds_summarise(state, summary);
}

// A bot always agrees to a rematch, even in a game that has no bot to play.
Buttons arcade_bot(const Arcade *game, const GameBotTurn *turn) {
    const Rounds *rounds = turn->state;
    if (rounds->phase == ROUND_RESULTS) {
        return rounds->ticks / BOT_TAP_TICKS % 2 ? arcade_rematch_button(game) : 0;
    }
    return game->bot && turn->seat < rounds->seat_count ? game->bot(turn->state, turn) : 0;
}
