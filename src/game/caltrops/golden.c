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
     .hash = 0x7b1726d5f82ad91f,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 4,
     .button_count = 6,
     .hash = 0xb0dc599139888acb,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 4,
     .button_count = 6,
     .hash = 0xe7df5d092d127e3c,
     .level = "teams = 1\n" LEVEL},
};

const ModeGolden caltrops_golden = {vectors, COUNT_OF(vectors)};
