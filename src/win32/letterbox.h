// Where the game's screen lies in a window: centred, at the largest whole multiple that fits.
#ifndef WIN32_LETTERBOX_H
#define WIN32_LETTERBOX_H

#include "api/draw.h"

// In the game's own pixels.
typedef struct ScreenSize {
    i32 width;
    i32 height;
} ScreenSize;

typedef struct Letterbox {
    i32 x;
    i32 y;
    i32 scale;
} Letterbox;

static inline Letterbox letterbox_fit(ScreenSize screen, i32 width, i32 height) {
    i32 scale = MAX(MIN(width / screen.width, height / screen.height), 1);
    return (Letterbox){MAX(width - screen.width * scale, 0) / 2,
                       MAX(height - screen.height * scale, 0) / 2, scale};
}

// From a distance past the box's edge to screen pixels. Rounds down, so that outside stays outside.
static inline i32 letterbox_shrink(Letterbox box, i32 distance) {
    return (distance < 0 ? distance - box.scale + 1 : distance) / box.scale;
}

#endif
