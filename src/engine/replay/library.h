// The recordings and the save states in the player's folder. A save state is a recording of no
// ticks.
#ifndef ENGINE_REPLAY_LIBRARY_H
#define ENGINE_REPLAY_LIBRARY_H

#include "engine/data_folder.h"
#include "engine/replay/replay_file.h"

#define LIBRARY_REPLAYS 200 // the newest
#define SAVE_SLOTS 4

typedef struct ReplayItem {
    ReplayEntry entry;
    char file[128];
} ReplayItem;

typedef struct ReplayLibrary {
    DataFolder folder;
    Writer buffer; // borrowed for the length of a call
    u32 count;
    ReplayItem items[LIBRARY_REPLAYS];
    ReplayFile file;
    FieldTable table;
} ReplayLibrary;

typedef struct SavedState {
    u32 tick;
    u32 seat_count;
    StateBuffer state;
} SavedState;

void library_create(ReplayLibrary *library, DataFolder folder, Writer buffer);

void library_refresh(ReplayLibrary *library);
void library_path(const ReplayLibrary *library, u32 index, char path[PATH_CAPACITY]);

// Whether the file is a recording, found without running it. The Problem names it.
bool library_check(ReplayLibrary *library, const char *path, Problem *problem);

// Slots count from 0. A loaded state is laid out for `code`.
bool library_save_slot(const ReplayLibrary *library, u32 slot, Bytes save, Problem *problem);
bool library_load_slot(ReplayLibrary *library, u32 slot, GameCode *code, SavedState *saved,
                       Problem *problem);

#endif
