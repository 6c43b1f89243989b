// The pieces that a mode builds its results from.
#ifndef GAME_VIEW_MENU_RESULTS_H
#define GAME_VIEW_MENU_RESULTS_H

#include "game/sim/state.h"
#include "game/view/best_score.h"
#include "kit/ui/paint.h"

#define RESULTS_SEAT_HEIGHT 78

// Each is centred in `room`, `y` pixels below its top.
void results_draw_caption(Ui *ui, Rect room, i32 y, Colour colour, const char *text);
void results_draw_figure(Ui *ui, Rect room, i32 y, UiFace face, const char *text);

// A player, and whether they have asked for a rematch.
void results_draw_seat(Ui *ui, const GameState *state, u32 seat, UiPose pose, Rect room);

// The winner, the score and the matches won.
void results_draw_versus(Ui *ui, const GameState *state, const BestScore *best);

#endif
