// What is written over a match in every mode: the strip with the names, name tags, the countdown
// and announcements.
#ifndef GAME_VIEW_HUD_H
#define GAME_VIEW_HUD_H

#include "game/view/scene.h"

// Of the strip, in the field's coordinates.
#define HUD_MIDDLE (-HUD_HEIGHT / 2.0f)
#define HUD_TEXT_TOP (-HUD_HEIGHT + 1)

// The strip, with each seat's face and name. Two have an end each, and a mode adds to the strip
// between HUD_NAME_END from either side.
#define HUD_NAME_END 124
void hud_draw_strip(Scene *scene);

// Three or four have a plate each, with teammates side by side. A mode adds a score in the last
// HUD_SCORE_WIDTH of each, and has the middle of the strip for a clock.
#define HUD_SCORE_WIDTH 24
Rect hud_plate(const Scene *scene, u32 seat);

// In the middle of the strip, cut short to `width`.
void hud_draw_level_name(Scene *scene, i32 width);

// `inset` pixels in from the seat's own side of the screen, with two seats.
f32 hud_side(u32 seat, f32 inset);

// Who is who, and the numbers, while a round begins.
void hud_draw_countdown(Scene *scene, f32 headroom);

// `is_low` is kept between frames: an announcement opens where it hides no player, and stays
// there.
void hud_draw_announcement(Scene *scene, const Announcement *announcement, bool *is_low);
void hud_draw_slow_motion(Scene *scene, const char *caption);

#endif
