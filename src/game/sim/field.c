#include "game/sim/field.h"

const char *const theme_names[THEME_COUNT + 1] = {"dojo", "bamboo", "rooftops", "summit", "forge"};
