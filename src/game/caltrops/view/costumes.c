// Who wears what, from the rules ninja1 to ninja4. No two seats ever look the same.
#include "game/caltrops/view/view.h"

_Static_assert(CALTROPS_NINJAS >= GAME_MAX_SEATS, "every seat needs a colour of its own");

// Takes `wanted`, or else the next that is free.
static u32 take(u32 *taken, u32 wanted) {
    for (u32 i = 0; i < CALTROPS_NINJAS && (*taken >> wanted & 1); i++) {
        wanted = (wanted + 1) % CALTROPS_NINJAS;
    }
    *taken |= 1u << wanted;
    return wanted;
}

// With no pick, one team is in warm colours and the other in cool ones.
static u32 usual_ninja(const GameState *state, u32 seat) {
    static const u32 by_team[2][2] = {{NINJA_FOX, NINJA_HARE}, {NINJA_HERON, NINJA_FROG}};
    if (!sides_has_teams(state)) {
        return seat;
    }
    return by_team[sides_of(state, seat)][sides_is_second(state, seat)];
}

// The first to pick a ninja has its colour. The other colours then go to those who picked it too,
// and to those who did not pick.
Costume caltrops_costume(const GameState *state, u32 seat) {
    const CaltropsTuning *tuning = &state->caltrops.tuning;
    const i32 picks[GAME_MAX_SEATS] = {tuning->ninja1, tuning->ninja2, tuning->ninja3,
                                       tuning->ninja4};
    u32 seats = state_seats(state);
    u32 dyes[GAME_MAX_SEATS] = {0};
    u32 taken = 0;
    u32 dressed = 0;
    for (u32 i = 0; i < seats; i++) {
        if (picks[i] && !(taken >> (picks[i] - 1) & 1)) {
            dyes[i] = take(&taken, (u32)picks[i] - 1);
            dressed |= 1u << i;
        }
    }
    for (u32 i = 0; i < seats; i++) {
        if (!(dressed >> i & 1)) {
            dyes[i] = take(&taken, usual_ninja(state, i));
        }
    }
    bool has_team = sides_has_teams(state);
    return (Costume){.ninja = picks[seat] ? (u32)picks[seat] - 1 : dyes[seat],
                     .dye = dyes[seat],
                     .colour = has_team ? sides_of(state, seat) : dyes[seat],
                     .has_team = has_team};
}
