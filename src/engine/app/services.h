// What GameRender may ask of the exe: its own small files, the log and the names of keys.
//
// A service first copies or touches all that its arguments point to, while it still counts as game
// code. So a bad pointer or size is a crash of the game's, with no lock held and no file open.
#ifndef ENGINE_APP_SERVICES_H
#define ENGINE_APP_SERVICES_H

#include "engine/banners.h"
#include "engine/data_folder.h"

typedef struct Services {
    GameServices calls;
    DataFolder folder;
    Banners *banners;
} Services;

// The game reads `services`, so it should lie in memory that the game cannot write.
const GameServices *services_make(Services *services, DataFolder folder, Banners *banners);

#endif
