// The hashes that Caltrops must reach everywhere. That of a released version never changes.
#include "game/golden.h"

#define LEVEL                          \
    "sudden_death = 5\n"               \
    "####....######........###...##\n" \
    "..............................\n" \
    "..............................\n" \
    ".....---..........#...........\n" \
    "..................#....---....\n" \
    "..............................\n" \
    "--.........----...............\n" \
    "..............................\n" \
    "........1.............2.......\n" \
    ".....#####..~~~~~...-----.....\n" \
    "..............................\n" \
    "............................##\n" \
    "...---......###...............\n" \
    "..................~~~.........\n" \
    "~~~...........................\n" \
    "####....######........###...##\n"

static const GameVector vectors[] = {
    {.rules_version = 1,
     .seat_count = 2,
     .button_count = 6,
     .hash = 0x7a038fac87f3aef9,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 2,
     .button_count = 6,
     .hash = 0xb9cdeec2e1fc1759,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 3,
     .button_count = 6,
     .hash = 0x50ba7d44229b9b3e,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 4,
     .button_count = 6,
     .hash = 0x55fb37e07aa0822c,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 4,
     .button_count = 6,
     .hash = 0x2db9d5c6f721bdbd,
     .level = "teams = 1\n" LEVEL},
};

const ModeGolden caltrops_golden = {vectors, COUNT_OF(vectors)};
