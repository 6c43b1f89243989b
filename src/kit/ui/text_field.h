// A row that holds text: typed, pasted, or picked letter by letter with a pad.
//
// Enter opens a field, because until then W, A, S and D steer the menu. One with a `submit` is
// what its screen is for, and takes letters whenever it has the focus.
#ifndef KIT_UI_TEXT_FIELD_H
#define KIT_UI_TEXT_FIELD_H

#include "kit/ui/ui.h"

// True when the player has finished with the text, and did not cancel.
bool ui_field(Ui *ui, UiField field);

// Runs over the screen, with a focus of its own, while the editor is `on_screen`.
void ui_on_screen_keyboard(Ui *ui, const MenuInput *input);

#endif
