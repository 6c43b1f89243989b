// Tips for a newcomer, in a bubble by their ninja, at the moment that they need one. The coach
// remembers nothing: the states tell it what was pressed and what each player has done so far.
#ifndef GAME_VIEW_MENU_COACH_H
#define GAME_VIEW_MENU_COACH_H

#include "kit/ui/ui.h"

#define TIP_LEARNT_AFTER 4 // times that a player has done what a tip teaches
#define TIP_PARTS 2

// Each part is a button's cap and the words after it.
typedef struct Tip {
    struct {
        u32 bit;
        const char *words;
    } parts[TIP_PARTS];
} Tip;

// `key_set` is the one that a lone player touched last.
void coach_draw(Ui *ui, u32 key_set);

#endif
