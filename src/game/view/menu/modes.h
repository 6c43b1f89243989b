// The two rows that pick a mode and one of its levels.
#ifndef GAME_VIEW_MENU_MODES_H
#define GAME_VIEW_MENU_MODES_H

#include "game/view/menu/menus.h"
#include "game/view/menu/mode_menu.h"

// An index into the shell's levels: the chosen one, or else the first of its mode.
u32 modes_find_level(const Shell *shell, const LevelChoice *choice);

// The Mode and Level rows. The exe is told of each level that can be played, and a broken one is
// read again and again until the player has mended it.
void modes_pick(Ui *ui, LevelChoice *choice);

// Why the chosen level cannot be played, or null.
const char *modes_level_problem(const Shell *shell, const LevelChoice *choice);

// Shows that problem in the rest of the panel, or else the usual help.
void modes_help(const Menus *menus, Ui *ui);

#endif
