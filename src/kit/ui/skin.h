// How the menus look and sound. A game may give them a skin of its own.
#ifndef KIT_UI_SKIN_H
#define KIT_UI_SKIN_H

#include "api/canvas.h"
#include "api/rules.h"

#define UI_ICON_SIZE 13

typedef enum UiFace {
    FACE_PLAIN, // rows are laid out for cells 11 pixels high
    FACE_BOLD,
    FACE_SMALL,
    FACE_BIG,
    FACE_COUNT,
} UiFace;

typedef enum UiBox {
    BOX_PANEL,
    BOX_WELL, // sunk, around text that can be edited
    BOX_BUTTON,
    BOX_FOCUS,
    BOX_KEY,
    BOX_PAD_BUTTON, // light, since it is tinted
    BOX_PLATE,
} UiBox;

typedef enum UiIcon {
    ICON_LOCK,
    ICON_CROWN,
    ICON_EYE,
    ICON_WARNING,
    ICON_TROPHY,
    ICON_FOCUS, // beside the focused row
    ICON_SPINNER,
    ICON_COUNT,
} UiIcon;

typedef enum UiPose {
    POSE_WAITING,
    POSE_CHEERING,
    POSE_BEATEN,
} UiPose;

typedef enum UiSound {
    UI_SOUND_MOVE,
    UI_SOUND_ACCEPT,
    UI_SOUND_BACK,
    UI_SOUND_TYPE,
    UI_SOUND_ERROR,
    UI_SOUND_COUNT,
} UiSound;

typedef struct UiFont {
    const char *name;
    i32 scale; // zero means 1
} UiFont;

typedef struct SeatColours {
    Colour main, light, dark;
} SeatColours;

typedef struct UiColours {
    Colour text, soft, faint, dim; // text, from the brightest down
    Colour line, track, shade;     // rules, scroll bars, and what darkens the match
    Colour accent, good, warning, bad, cool;
    Colour selection;
    Colour focus_text, focus_soft, focus_bad, focus_line; // on BOX_FOCUS
    SeatColours seats[GAME_MAX_SEATS];
} UiColours;

// `clock` is in seconds, for animation.
typedef struct UiSkin {
    UiColours colours;
    UiFont fonts[FACE_COUNT];
    const char *sounds[UI_SOUND_COUNT]; // null for silence
    void (*draw_box)(Canvas *canvas, UiBox box, Rect rect, Colour tint);
    void (*draw_icon)(Canvas *canvas, UiIcon icon, i32 x, i32 y, f32 clock);
    // A character, or else a seat's picture, standing on the middle of the rectangle's lower edge.
    void (*draw_avatar)(Canvas *canvas, u32 character, UiPose pose, Rect rect, f32 clock);
} UiSkin;

// Rectangles and the built-in fonts: it needs no assets, and is silent.
extern const UiSkin plain_skin;

#endif
