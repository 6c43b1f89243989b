// The keys that belong to the exe: the overlay, the time tools and the replay player.
#ifndef ENGINE_APP_TOOLS_H
#define ENGINE_APP_TOOLS_H

#include "engine/app/flow.h"
#include "engine/overlay/overlay.h"

typedef struct Tools {
    Flow *flow;
    const Devices *devices;
    const Profiler *profiler;
    Writer buffer; // borrowed for the length of a call
    Overlay overlay;
    u32 slot; // for save states, from 0
} Tools;

// Before the devices have seen the key go down. False when it is the game's.
bool tools_key(Tools *tools, u32 key, bool menu_open);

// Takes what is meant for the inspector and the replay player out of a frame's input. `key` is the
// one that was pressed or repeated, or 0.
void tools_take_input(Tools *tools, MenuInput *input, u32 key, bool menu_open);

void tools_draw(Tools *tools, Canvas *canvas, const Arena *arena, bool menu_open);

#endif
