// Who plays, and which of them at this computer. It can change between frames, as when a bot
// stands in for someone.
#ifndef GAME_VIEW_PEOPLE_H
#define GAME_VIEW_PEOPLE_H

#include "api/shell.h"
#include "kit/ui/names.h"

// Of three or four, those who share a name, as bots do, also get their seat's number.
ShownName people_name(const Shell *shell, u32 seats, u32 seat);

// A bit for each of their seats. The shell's unused seats read as people, hence the count.
static inline u32 people_here(const Shell *shell, u32 seats) {
    u32 people = 0;
    for (u32 seat = 0; seat < seats; seat++) {
        people |= (u32)(shell->seats[seat] == SEAT_HUMAN) << seat;
    }
    return people;
}

static inline bool people_are_several(u32 people) {
    return (people & (people - 1)) != 0;
}

// Which half of the keyboard is the seat's, where several share it.
static inline u32 people_key_set(const Shell *shell, u32 seat) {
    return shell->devices[seat].key_sets == 1u << 1;
}

#endif
