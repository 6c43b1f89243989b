// A game with the six buttons of contract 1, for what needs only its buttons.
#ifndef TESTS_SUPPORT_USUAL_GAME_H
#define TESTS_SUPPORT_USUAL_GAME_H

#include "engine/timeline/description.h"

static inline const GameDescription *usual_game(void) {
    static GameDescription game;
    description_usual_buttons(&game);
    return &game;
}

#endif
