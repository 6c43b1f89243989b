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
     .button_count = 7,
     .hash = 0x2432f5c9a5c03ecb,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 3,
     .button_count = 7,
     .hash = 0x09a12afdeb0461d2,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 4,
     .button_count = 7,
     .hash = 0xfd73ad838014b241,
     .level = LEVEL},
    {.rules_version = 2,
     .seat_count = 4,
     .button_count = 7,
     .hash = 0x50947a2fdd8c96aa,
     .level = "teams = 1\n" LEVEL},
};

const ModeGolden caltrops_golden = {vectors, COUNT_OF(vectors)};
