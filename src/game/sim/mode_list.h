// GAME_MODES(MODE) expands to MODE(Record, name) for each mode of game/modes.h, in the order of
// their numbers. The state and every table of modes are made from it.
#ifndef GAME_SIM_MODE_LIST_H
#define GAME_SIM_MODE_LIST_H

#include "game/modes.h"

// A macro cannot include a header, so each mode's header takes a slot, and the rest are empty.
#ifndef GAME_MODE_1
#define GAME_MODE_1(MODE)
#endif
#ifndef GAME_MODE_2
#define GAME_MODE_2(MODE)
#endif
#ifndef GAME_MODE_3
#define GAME_MODE_3(MODE)
#endif
#ifndef GAME_MODE_4
#define GAME_MODE_4(MODE)
#endif
#ifndef GAME_MODE_5
#define GAME_MODE_5(MODE)
#endif
#ifndef GAME_MODE_6
#define GAME_MODE_6(MODE)
#endif
#ifndef GAME_MODE_7
#define GAME_MODE_7(MODE)
#endif
#ifdef GAME_MODE_8
#error "the contract has room for 8 modes"
#endif

// clang-format off
#define GAME_MODES(MODE)                                                    \
    GAME_MODE_0(MODE) GAME_MODE_1(MODE) GAME_MODE_2(MODE) GAME_MODE_3(MODE) \
    GAME_MODE_4(MODE) GAME_MODE_5(MODE) GAME_MODE_6(MODE) GAME_MODE_7(MODE)
// clang-format on

#define MODE_ENUMERATOR(Record, name) MODE_NUMBER_##name,
typedef enum ModeId {
    GAME_MODES(MODE_ENUMERATOR) MODE_COUNT
} ModeId;

#endif
