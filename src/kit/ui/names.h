// Players' names, as every screen shows them.
#ifndef KIT_UI_NAMES_H
#define KIT_UI_NAMES_H

#include "api/settings.h"

typedef struct ShownName {
    char text[2 * PLAYER_NAME_CAPACITY];
} ShownName;

// As it was typed, without control characters, which the fonts use for their own signs. An empty
// name becomes "Player 1", and so on.
ShownName names_show(const char *name, u32 seat);

#endif
