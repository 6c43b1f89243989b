// Enlarges what has just been drawn by a whole factor, which keeps pixels square.
#ifndef KIT_UI_SCALE_H
#define KIT_UI_SCALE_H

#include "api/draw.h"

// The quads from `first` on, about the point (x, y).
static inline void scale_quads(DrawList *list, u32 first, i32 scale, i32 x, i32 y) {
    for (u32 i = first; i < list->count && scale > 1; i++) {
        Quad *quad = &list->quads[i];
        quad->x = (i16)(x + (quad->x - x) * scale);
        quad->y = (i16)(y + (quad->y - y) * scale);
        quad->width = (i16)(quad->width * scale);
        quad->height = (i16)(quad->height * scale);
    }
}

#endif
