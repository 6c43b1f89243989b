// Who will sit where in the next match, as which character and in which team. The local form and
// the lobby each make one in every pass. Characters and teams are rules, which the exe keeps.
#ifndef KIT_MENU_LINEUP_H
#define KIT_MENU_LINEUP_H

#include "kit/menu/config.h"
#include "kit/ui/names.h"

typedef struct LineupSeat {
    bool is_taken;
    ShownName name;
    char status[24];
    const PersonEntry *person; // in a room, and null for a bot
    u32 pick;                  // a character, from 1; zero for whichever is free

    // From lineup_finish.
    u32 character; // from 0. It is also the index of the seat's colours
    u32 team;      // 1 or 2; zero without teams
} LineupSeat;

typedef struct Lineup {
    MenuMode mode;
    u32 count; // of the seats that are taken
    LineupSeat seats[GAME_MAX_SEATS];
} Lineup;

void lineup_add_bot(Lineup *lineup, u32 seat, u32 kind);

// Counts the seats, and works out their characters and teams as the match will.
void lineup_finish(Lineup *lineup, const Ui *ui);

// The pick that lies `step` from the seat's character, passing over those that others have picked.
u32 lineup_next_pick(const Lineup *lineup, u32 seat, i32 step);

// The row that changes a character. Returns the step that the player took.
i32 lineup_character_row(Ui *ui, const char *name, DeviceSet device);

bool lineup_can_have_teams(const Lineup *lineup);

// The row that changes the teams. Returns the request, if it has made one.
Request *lineup_teams_row(const Lineup *lineup, Ui *ui);

const char *lineup_bot_name(u32 kind);

#endif
