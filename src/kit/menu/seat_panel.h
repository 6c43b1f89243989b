// The panel of the local form and of the lobby: a card for each seat and a preview of the level,
// over two columns of rows. A narrow screen has one column and no preview.
#ifndef KIT_MENU_SEAT_PANEL_H
#define KIT_MENU_SEAT_PANEL_H

#include "kit/menu/lineup.h"
#include "kit/ui/paint.h"

typedef struct SeatPanel {
    const char *heading;
    const char *corner; // a hint at the upper right; may be null
    const char *level;  // its name
    const Lineup *lineup;
    bool can_join; // one more person at this machine could
    UiCap join_key;
    i32 rows[2]; // in each column
    i32 rows_below;
} SeatPanel;

typedef struct SeatColumns {
    Rect left, right, below;
} SeatColumns;

bool seat_panel_is_wide(const Ui *ui);

// Draws all but the rows, and returns the spaces for them.
SeatColumns seat_panel_draw(Ui *ui, const SeatPanel *panel);

#endif
