// The rules of the next match: presets, variants and numbers. A guest can look, but not change
// them.
#ifndef KIT_MENU_MATCH_SETTINGS_H
#define KIT_MENU_MATCH_SETTINGS_H

#include "kit/menu/menus.h"

// A row that names the preset and opens the screen.
void match_settings_row(Menus *menus, Ui *ui);

void match_settings_open(Menus *menus, Ui *ui);

// The icons of the variants that are not as usual, along the foot of `room`.
void match_settings_draw_icons(Ui *ui, const MenuRules *rules, Rect room);

#endif
