// What the exe draws over the game. It needs nothing of the DLL, so it outlives a crash.
#ifndef ENGINE_OVERLAY_OVERLAY_H
#define ENGINE_OVERLAY_OVERLAY_H

#include "api/canvas.h"
#include "api/shell.h"
#include "engine/match/match.h"
#include "engine/replay/playback.h"

#define INSPECTOR_ROWS 24 // under the top heading
#define INSPECTOR_COLUMNS 2
#define LINK_HISTORY_LENGTH 180 // a sample a tick

typedef enum Panel {
    PANEL_NONE,
    PANEL_HELP,
    PANEL_LINK,
    PANEL_INSPECTOR,
    PANEL_PROFILER,
} Panel;

typedef struct LinkSample {
    bool linked;
    u32 ping; // milliseconds
    u32 delay;
    u32 rollback;
} LinkSample;

typedef struct LinkHistory {
    i64 newest; // in ticks of the wall clock
    RollbackCounts counts;
    LinkSample samples[LINK_HISTORY_LENGTH];
} LinkHistory;

// How far it is scrolled. Drawing brings both back into range.
typedef struct Inspector {
    i32 line;
    i32 item; // of each array
} Inspector;

typedef struct Overlay {
    Panel panel;
    bool shapes;
    Inspector inspector;
    LinkHistory history;
} Overlay;

typedef struct OverlayScene {
    const Match *match;
    const Profiler *profiler;
    const Arena *arena;
    Microseconds now;
    bool dropping;
    const char *escape; // what Escape does while the game is faulted
} OverlayScene;

void overlay_draw(Overlay *overlay, Canvas *canvas, const OverlayScene *scene);

// Takes a sample of the link's figures, and works its rollback depth out from the timeline.
void link_history_add(LinkHistory *history, const Shell *shell, const Timeline *timeline,
                      Microseconds now);

// Of the last second.
u32 link_history_deepest(const LinkHistory *history);

// `speed` is a power of two.
void scrub_bar_draw(Canvas *canvas, const Playback *playback, bool paused, i32 speed);

// Whether the bar covers that row of the screen, and the tick under that column.
bool scrub_bar_is_at(const Playback *playback, i32 y);
i64 scrub_bar_tick(const Playback *playback, i32 x);

#endif
