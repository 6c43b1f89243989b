// A mode's golden matches: at least one for each rules version that has the mode.
#ifndef GAME_GOLDEN_H
#define GAME_GOLDEN_H

#include "api/game.h"
#include "game/sim/state.h"

typedef struct ModeGolden {
    const GameVector *vectors; // their `mode` is filled in by GameDescribe
    u32 count;
} ModeGolden;

#define DECLARE_GOLDEN(Record, name) extern const ModeGolden name##_golden;
GAME_MODES(DECLARE_GOLDEN)

#endif
