#include "game/view/scene.h"

#define ENTRY(Record, name) &name##_view,
static const ModeView *const views[MODE_COUNT] = {GAME_MODES(ENTRY)};

const ModeView *mode_view(u32 mode) {
    ASSERT(mode < MODE_COUNT);
    return views[mode];
}
