// Retcon's menus: the kit's, with this game's skin, words and screens.
#ifndef GAME_VIEW_MENU_GAME_MENUS_H
#define GAME_VIEW_MENU_GAME_MENUS_H

#include "game/trials/view/attempts.h"
#include "game/view/best_score.h"
#include "game/view/palette.h"
#include "kit/menu/screens.h"

// The place of each button in a set of bindings.
enum {
    BIT_LEFT,
    BIT_RIGHT,
    BIT_UP,
    BIT_DOWN,
    BIT_JUMP,
    BIT_THROW,
    BIT_DODGE,
};

extern const UiSkin game_skin;

ScreenCall screen_opening_card;
ScreenCall screen_card;
ScreenCall screen_results; // finds the BestScore in the config's context

void game_menus_render(Menus *menus, const BestScore *best, const Attempts *attempts,
                       const GameFrame *frame, GameOutput *output);

#endif
