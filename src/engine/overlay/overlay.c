#include "base/text.h"
#include "engine/overlay/panels.h"

#define MARGIN 2
#define PANEL_HEAD (ROW_HEIGHT + 6)
#define SIDE_WIDTH (SIDE_ROOM + 2 * PANEL_PADDING)
#define BANNER_PADDING 6
#define BANNER_WIDTH 400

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

Rect panel_frame(Canvas *canvas, Rect place, const char *title) {
    canvas_fill(canvas, place, PAPER);
    canvas_outline(canvas, place, PAPER_EDGE);
    panel_text(canvas, place.x + PANEL_PADDING, place.y + 3, ALIGN_LEFT, INK_KEY, "%s", title);
    return (Rect){place.x + PANEL_PADDING, place.y + PANEL_HEAD, place.width - 2 * PANEL_PADDING,
                  place.height - PANEL_HEAD - PANEL_PADDING};
}

Rect panel_side(Canvas *canvas, i32 height, const char *title) {
    Rect place = {MARGIN, PANEL_TOP, SIDE_WIDTH, PANEL_HEAD + height + PANEL_PADDING};
    return panel_frame(canvas, place, title);
}

// At the top of the room, which it takes from.
static void draw_banner(Canvas *canvas, Rect *room, Colour edge, const char *text) {
    TextStyle style = {.font = canvas_font(canvas, OVERLAY_FONT),
                       .colour = INK,
                       .wrap_width = MIN(room->width - 2 * BANNER_PADDING, BANNER_WIDTH)};
    Rect size = canvas_measure(&style, text);
    i32 width = size.width + 2 * BANNER_PADDING;
    Rect place = {room->x + (room->width - width) / 2, room->y, width, size.height + 5};
    canvas_fill(canvas, place, PAPER);
    canvas_outline(canvas, place, edge);
    canvas_text(canvas, &style, place.x + BANNER_PADDING, place.y + 3, text);
    room->y += place.height + MARGIN;
}

static void draw_banners(Canvas *canvas, const OverlayScene *scene, bool beside_panel) {
    static const Colour edges[] = {INK_GOOD, INK_KEY, INK_COOL, INK_BAD};
    i32 left = beside_panel ? SIDE_WIDTH + 2 * MARGIN : MARGIN;
    Rect room = {left, PANEL_TOP, screen_of(scene->match).width - MARGIN - left, 0};
    for (u32 topic = 0; topic < TOPIC_COUNT; topic++) {
        const Banner *banner = &scene->match->banners->topics[topic];
        if (banner->text[0]) {
            draw_banner(canvas, &room, edges[banner->tone], banner->text);
        }
    }
    if (match_is_faulted(scene->match)) {
        char text[80];
        TEXT_FORMAT(text, "The next good build takes over from here. Esc %s.", scene->escape);
        draw_banner(canvas, &room, INK_COOL, text);
    }
    if (scene->dropping) {
        draw_banner(canvas, &room, INK_BAD, "Dropping every packet that we send");
    }
}

void overlay_draw(Overlay *overlay, Canvas *canvas, const OverlayScene *scene) {
    Rect screen = screen_of(scene->match);
    if (scene->dropping) {
        canvas_fill(canvas, screen, colour_with_alpha(COLOUR(0xff0000), 56));
    }
    if (match_is_faulted(scene->match)) {
        canvas_fill(canvas, screen, colour_with_alpha(PAPER, 140));
    }
    if (overlay->panel == PANEL_LINK) {
        panel_link(canvas, &overlay->history, scene->match);
    } else if (overlay->panel == PANEL_INSPECTOR) {
        panel_inspector(canvas, &scene->match->timeline, &overlay->inspector);
    } else if (overlay->panel == PANEL_PROFILER) {
        panel_profiler(canvas, scene);
    } else if (overlay->panel == PANEL_HELP) {
        panel_help(canvas, screen);
    }
    draw_banners(canvas, scene, overlay->panel != PANEL_NONE && overlay->panel != PANEL_HELP);
}
