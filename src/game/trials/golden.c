// The hash that Trials must reach everywhere. That of a released version never changes.
#include "game/golden.h"

#define LEVEL                          \
    "catches = 1\ndrop_ticks = 50\n"   \
    "..............................\n" \
    "..............................\n" \
    "..............................\n" \
    "..............................\n" \
    "..............................\n" \
    "..............................\n" \
    "............v.....w...........\n" \
    "..............................\n" \
    "..............................\n" \
    "..............................\n" \
    "..............................\n" \
    "..............................\n" \
    "................*.............\n" \
    "..............................\n" \
    ".......x.....@.1.!.....x......\n" \
    "##########~~##################\n"

static const GameVector vectors[] = {
    {.rules_version = 2,
     .seat_count = 1,
     .button_count = 7,
     .hash = 0xab65a1588eb45f7e,
     .level = LEVEL},
};

const ModeGolden trials_golden = {vectors, COUNT_OF(vectors)};
