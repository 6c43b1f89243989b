// The hashes that Handoff must reach everywhere. That of a released version never changes.
#include "game/golden.h"

#define LEVEL "walls = 2\ndoor = 64\nquick_pace = 2\nbank_every = 2\nbumpers = 2\n"

static const GameVector vectors[] = {
    {.rules_version = 1,
     .seat_count = 2,
     .button_count = 6,
     .hash = 0x9fdba3a88ae6f2ed,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 2,
     .button_count = 6,
     .hash = 0x195fcdf271d4e46b,
     .level = LEVEL},
};

const ModeGolden handoff_golden = {vectors, COUNT_OF(vectors)};
