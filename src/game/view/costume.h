// How a seat looks. Ninjas and colours are numbered alike.
#ifndef GAME_VIEW_COSTUME_H
#define GAME_VIEW_COSTUME_H

#include "game/sim/state.h"
#include "game/view/art.h"

enum {
    NINJA_FOX,
    NINJA_HERON,
    NINJA_FROG,
    NINJA_HARE,
};

typedef struct Costume {
    u32 ninja;
    u32 dye;       // the ninja's own colour, or a free one where two seats have picked it
    u32 colour;    // of its name, stars and sparks: its dye, or its team's colour
    bool has_team; // then `colour` is also the team's number
} Costume;

Costume costume_of(const GameState *state, u32 seat);

// Whether they are one seat, or on one team.
bool costume_same_side(const GameState *state, u32 seat, u32 other);

const char *costume_team_name(Costume costume);

// Pixels by which a sign over its head must be lifted to clear its ears.
static inline f32 costume_extra_height(Costume costume) {
    return costume.ninja == NINJA_HARE ? 4.0f : 0.0f;
}

// The cell with its tint and flash set to the dye, if the ninja is not in its own colour.
Cell costume_dye(Costume costume, Cell cell);

// Cells of props.png.
Cell costume_face(Costume costume);
Cell costume_heart(Costume costume);

#endif
