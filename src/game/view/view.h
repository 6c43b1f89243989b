// Turns states into a picture and sounds. It reads the state and never writes it, and all that it
// remembers is in View, which no rollback touches.
#ifndef GAME_VIEW_VIEW_H
#define GAME_VIEW_VIEW_H

#include "game/trials/view/attempts.h"
#include "game/view/best_score.h"
#include "game/view/effects.h"
#include "game/view/heard.h"
#include "game/view/smoothing.h"

// Zero is a valid start.
typedef struct View {
    f32 clock; // seconds of game time, for scenery
    bool has_begun;
    bool was_slow;
    bool is_announcement_low;
    u32 slow_tick;              // the last that slow motion has shown
    Point focus;                // of its camera
    f32 walked[GAME_MAX_SEATS]; // pixels since the last footfall
    BestScore best;
    Attempts attempts;
    Smoothing smoothing;
    Effects effects;
    Heard heard;
} View;

void view_render(View *view, const GameFrame *frame, GameOutput *output);

#endif
