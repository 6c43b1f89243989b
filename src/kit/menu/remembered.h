// Keeps the mode, the level and the rivals in the settings, from one start to the next.
#ifndef KIT_MENU_REMEMBERED_H
#define KIT_MENU_REMEMBERED_H

#include "kit/menu/menus.h"

// Once a frame. New menus take their choices from the settings, and later changes go back there.
void remembered_follow(Menus *menus, const MenuConfig *config, Settings *settings);

#endif
