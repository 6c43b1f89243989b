// The part of the contract that the simulation sees.
#ifndef API_RULES_H
#define API_RULES_H

#include "api/fields.h"

#define TICKS_PER_SECOND 60
#define GAME_SEATS 2
#define GAME_MAX_SEATS 4 // room in the contract and the formats
#define GAME_MAX_MODES 8
#define GAME_MODE_NAME_CAPACITY 16
#define GAME_LEVEL_NAME_CAPACITY 32
#define GAME_LEVEL_CAPACITY KILOBYTES(16)
#define GAME_STATE_CAPACITY KILOBYTES(16)

typedef u16 Buttons;

enum {
    BUTTON_LEFT = 1 << 0,
    BUTTON_RIGHT = 1 << 1,
    BUTTON_UP = 1 << 2,
    BUTTON_DOWN = 1 << 3,
    BUTTON_JUMP = 1 << 4,
    BUTTON_THROW = 1 << 5,
};
#define BUTTON_COUNT 6

typedef struct GameSetup {
    u32 size;
    u32 mode;
    u32 seed;
    u32 seat_count;
    const u8 *level; // the file as it was saved. With none, the mode uses a plain built-in level
    u32 level_size;
} GameSetup;

typedef struct GameSetupError {
    u32 size;
    u32 line; // from 1; 0 for the file as a whole
    char cause[200];
} GameSetupError;

typedef struct GameInput {
    u32 size;
    u32 seat_count;
    Buttons buttons[GAME_MAX_SEATS]; // held during this tick
} GameInput;

// All that the engine may know of a state.
typedef struct GameSummary {
    u32 size;
    u32 mode;
    u32 rules_version;
    u32 round;    // changes whenever a round or a run starts, across rematches too
    u32 quiet;    // nonzero while a change of input delay cannot be felt
    u32 finished; // nonzero while the results are up
    u32 together; // nonzero when the seats share score[0]
    i32 score[GAME_MAX_SEATS];
    char level[GAME_LEVEL_NAME_CAPACITY];
} GameSummary;

#endif
