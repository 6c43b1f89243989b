// The recordings and the save states in the player's folder. A save state is a recording of no
// ticks.
#ifndef ENGINE_REPLAY_LIBRARY_H
#define ENGINE_REPLAY_LIBRARY_H

#include "engine/data_folder.h"
#include "engine/replay/replay_file.h"

#define LIBRARY_FILES 200 // those that were written last
#define LIBRARY_ROWS 500  // the newest matches in them
#define SAVE_SLOTS 4

typedef struct FileVersion {
    char name[256];
    u64 stamp;
} FileVersion;

// What a recording was found to hold. It is read again only when its stamp changes.
typedef struct ReplaySummary {
    FileVersion file; // with no name while this one is free
    ReplayEntry entry;
    CalendarTime date;
    u32 match_count;
    RecordedMatch matches[REPLAY_MATCH_CAPACITY];
} ReplaySummary;

// A row of the list: one match.
typedef struct ReplayItem {
    ReplayEntry entry;
    u64 order;   // greater is newer
    u32 summary; // an index
    u32 tick;    // within the match's first second
} ReplayItem;

typedef struct ReplayLibrary {
    DataFolder folder;
    Writer buffer; // borrowed for the length of a call
    u32 count;
    ReplayItem items[LIBRARY_ROWS];
    ReplaySummary summaries[LIBRARY_FILES];
    u32 listed_count;
    FileVersion listed[LIBRARY_FILES];
    ReplayFile file;
    FieldTable table;
} ReplayLibrary;

typedef struct SavedState {
    u32 tick;
    u32 seat_count;
    StateBuffer state;
} SavedState;

void library_create(ReplayLibrary *library, DataFolder folder, Writer buffer);

// Lists the matches, newest first by the dates that the files hold.
void library_refresh(ReplayLibrary *library);
void library_path(const ReplayLibrary *library, u32 index, char path[PATH_CAPACITY]);

// Whether the file is a recording, found without running it. The Problem names it.
bool library_check(ReplayLibrary *library, const char *path, Problem *problem);

// Slots count from 0. A loaded state is laid out for `code`.
void library_save_slot(const ReplayLibrary *library, u32 slot, Bytes save);
bool library_load_slot(ReplayLibrary *library, u32 slot, GameCode *code, SavedState *saved,
                       Problem *problem);

#endif
