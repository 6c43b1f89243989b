// Players' names, as the fonts can show them. They have Latin-1, so other Latin letters lose their
// accents, and Greek and Cyrillic are spelt in Latin letters.
#ifndef KIT_UI_NAMES_H
#define KIT_UI_NAMES_H

#include "api/settings.h"

typedef struct ShownName {
    char text[2 * PLAYER_NAME_CAPACITY];
} ShownName;

// The same spelling for any text from a player. It also leaves out the fonts' own signs.
void names_spell(char *out, size_t capacity, const char *text);

// A name of which nothing can be shown becomes "Player 1", and so on.
ShownName names_show(const char *name, u32 seat);

#endif
