// The fonts that the exe has whatever the assets hold: BUILT_IN_FONT and BUILT_IN_MENU_FONT.
#ifndef ENGINE_ASSETS_BUILT_IN_FONTS_H
#define ENGINE_ASSETS_BUILT_IN_FONTS_H

#include "engine/assets/atlas.h"

void built_in_fonts_add(AtlasBuilder *builder);

#endif
