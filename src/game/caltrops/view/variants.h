// The names, explanations and icons of the variants.
#ifndef GAME_CALTROPS_VIEW_VARIANTS_H
#define GAME_CALTROPS_VIEW_VARIANTS_H

#include "kit/menu/variant.h"

extern const MenuRules caltrops_menu_rules;

#endif
