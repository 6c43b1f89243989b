#include "game/view/shapes.h"

#include "game/view/costume.h"
#include "game/view/palette.h"

#define MOST_TRAIL_DOTS 600 // for each player; a longer trail is thinned

void shapes_box(Canvas *canvas, Point centre, i32 half_width, i32 half_height, Colour colour) {
    canvas_outline(canvas,
                   (Rect){curve_round(centre.x) - half_width, curve_round(centre.y) - half_height,
                          2 * half_width, 2 * half_height},
                   colour);
}

void shapes_circle(Canvas *canvas, Point centre, i32 radius, Colour colour) {
    i32 left = curve_round(centre.x) - radius;
    i32 top = curve_round(centre.y) - radius;
    for (i32 y = 0; y < 2 * radius; y++) {
        for (i32 x = 0; x < 2 * radius; x++) {
            // In half pixels, from the centre of the circle to the centre of this pixel.
            i32 across = 2 * (x - radius) + 1;
            i32 down = 2 * (y - radius) + 1;
            i32 square = across * across + down * down;
            if (square <= 4 * radius * radius && square > 4 * (radius - 1) * (radius - 1)) {
                canvas_fill(canvas, (Rect){left + x, top + y, 1, 1}, colour);
            }
        }
    }
}

void shapes_draw_trail(Canvas *canvas, const GameFrame *frame, MoverCall *mover) {
    for (u32 i = 0; i < frame->trail_count; i += frame->trail_count / MOST_TRAIL_DOTS + 1) {
        for (u32 seat = 0; seat < state_seats(frame->trail[i]); seat++) {
            Point place = mover(frame->trail[i], seat).place;
            Rect dot = {curve_round(place.x) - 1, curve_round(place.y) - 1, 2, 2};
            canvas_fill(canvas, (Rect){dot.x + 1, dot.y + 1, 2, 2}, PALETTE_INK);
            canvas_fill(canvas, dot, palette_seat_light(costume_of(frame->current, seat).colour));
        }
    }
}
