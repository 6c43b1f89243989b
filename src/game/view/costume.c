#include "game/view/costume.h"

#include "game/view/palette.h"
#include "game/view/scene.h"

#define DYE_STRENGTH 0.55f

Costume costume_of(const GameState *state, u32 seat) {
    const ModeView *mode = mode_view(state->mode);
    return mode->costume ? mode->costume(state, seat) : (Costume){seat, seat, seat, false};
}

bool costume_same_side(const GameState *state, u32 seat, u32 other) {
    return state_has_seat(state, seat) && state_has_seat(state, other) &&
           costume_of(state, seat).colour == costume_of(state, other).colour;
}

const char *costume_team_name(Costume costume) {
    return costume.colour == 0 ? "Team Fire" : "Team Water";
}

// The tint takes the old hue out, and the flash puts the brightness back.
Cell costume_dye(Costume costume, Cell cell) {
    if (costume.dye != costume.ninja && !cell.flash) {
        cell.tint = palette_seat(costume.dye);
        cell.flash = art_fade(cell.tint, DYE_STRENGTH);
    }
    return cell;
}

static Cell icon(i32 first_column, u32 ninja) {
    return (Cell){.column = first_column + (i32)(ninja % 2 + ninja / 2 * ICON_SECOND_PAIR),
                  .row = PROP_ICON};
}

Cell costume_face(Costume costume) {
    return costume_dye(costume, icon(ICON_FACE, costume.ninja));
}

Cell costume_heart(Costume costume) {
    return icon(ICON_HEART, costume.colour);
}
