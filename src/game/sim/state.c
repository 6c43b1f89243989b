#include "game/sim/state.h"

#include "base/text.h"
#include "game/sim/mode.h"

#include <string.h>

#define ENTRY(Record, name) &name##_rules,
static const ModeRules *const rules[MODE_COUNT] = {GAME_MODES(ENTRY)};

const ModeRules *mode_rules(u32 mode) {
    ASSERT(mode < MODE_COUNT);
    return rules[mode];
}

u32 state_seats(const GameState *state) {
    const ModeRules *mode = mode_rules(state->mode);
    u32 stored = (u32)(GAME_SEATS + state->match.extra_seats);
    return CLAMP(stored, mode->least_seats, mode->most_seats);
}

void state_level_name(const GameState *state, char out[GAME_LEVEL_NAME_CAPACITY]) {
    char stored[GAME_LEVEL_NAME_CAPACITY + 1] = {0};
    memcpy(stored, state->level_name, sizeof(state->level_name));
    text_clean(out, GAME_LEVEL_NAME_CAPACITY, stored);
}
