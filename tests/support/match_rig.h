// A match, a replay player and a replay library on a machine's files, with no app around them.
#ifndef TESTS_SUPPORT_MATCH_RIG_H
#define TESTS_SUPPORT_MATCH_RIG_H

#include "engine/app/replay_player.h"
#include "engine/replay/library.h"
#include "support/world.h"

typedef struct MatchRig {
    Banners banners;
    Reloader reloader;
    Match match;
    Keyframes keyframes;
    ReplayPlayer player;
    ReplayLibrary library;
} MatchRig;

// Loads the machine's game.dll.
MatchRig *match_rig_create(Machine *machine);

#endif
