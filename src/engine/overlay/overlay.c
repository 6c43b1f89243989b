#include "base/text.h"
#include "engine/overlay/panels.h"

#define QUADS_KEPT 4096

void panel_text(Canvas *canvas, i32 x, i32 y, Align align, Colour colour, const char *pattern,
                ...) {
    char text[160];
    va_list arguments;
    va_start(arguments, pattern);
    text_format_list(text, sizeof(text), pattern, arguments);
    va_end(arguments);
    TextStyle style = {.font = canvas_font(canvas, OVERLAY_FONT), .colour = colour, .align = align};
    canvas_text(canvas, &style, x, y, text);
}

// A game that fills the draw list loses its last quads, but only while there is something to show.
static void make_room(const Overlay *overlay, DrawList *list, const Banners *banners) {
    bool shows = overlay->panel != PANEL_NONE;
    for (u32 topic = 0; topic < TOPIC_COUNT; topic++) {
        shows |= banners->topics[topic].text[0] != 0;
    }
    list->count = shows ? MIN(list->count, DRAW_LIST_CAPACITY - QUADS_KEPT) : list->count;
}

Rect panel_frame(Canvas *canvas, Rect place, const char *title) {
    canvas_fill(canvas, place, PAPER);
    canvas_outline(canvas, place, PAPER_EDGE);
    panel_text(canvas, place.x + PANEL_PADDING, place.y + 3, ALIGN_LEFT, INK_KEY, "%s", title);
    return (Rect){place.x + PANEL_PADDING, place.y + PANEL_HEAD, place.width - 2 * PANEL_PADDING,
                  place.height - PANEL_HEAD - PANEL_PADDING};
}

Rect panel_side(Canvas *canvas, i32 height, const char *title) {
    Rect place = {PANEL_MARGIN, PANEL_TOP, SIDE_WIDTH, PANEL_HEAD + height + PANEL_PADDING};
    return panel_frame(canvas, place, title);
}

void overlay_draw(Overlay *overlay, Canvas *canvas, const OverlayScene *scene) {
    Rect screen = screen_of(scene->match);
    make_room(overlay, canvas->list, scene->match->banners);
    if (scene->dropping) {
        canvas_fill(canvas, screen, colour_with_alpha(COLOUR(0xff0000), 56));
    }
    if (match_is_faulted(scene->match)) {
        canvas_fill(canvas, screen, colour_with_alpha(PAPER, 140));
    }
    if (overlay->panel == PANEL_LINK) {
        panel_link(canvas, &overlay->history, scene->match);
    } else if (overlay->panel == PANEL_INSPECTOR) {
        panel_inspector(canvas, &scene->match->timeline, &overlay->inspector, screen);
    } else if (overlay->panel == PANEL_PROFILER) {
        panel_profiler(canvas, scene);
    } else if (overlay->panel == PANEL_HELP) {
        panel_help(canvas, screen);
    }
    panel_banners(canvas, scene, overlay->panel != PANEL_NONE && overlay->panel != PANEL_HELP);
}
