// A small live copy of the match behind the menus, which shows the chosen level in any game.
#ifndef KIT_UI_PREVIEW_H
#define KIT_UI_PREVIEW_H

#include "kit/ui/paint.h"

// Fits it into the middle of `room`.
void ui_preview(Ui *ui, Rect room);

#endif
