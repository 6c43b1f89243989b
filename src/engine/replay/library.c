#include "engine/replay/library.h"

#include "base/text.h"
#include "engine/path.h"

#include <string.h>

void library_create(ReplayLibrary *library, DataFolder folder, Writer buffer) {
    library->folder = folder;
    library->buffer = buffer;
}

void library_path(const ReplayLibrary *library, u32 index, char path[PATH_CAPACITY]) {
    path_join(path, library->folder.path, "replays/%s", library->items[index].file);
}

// Our own names start with the date, so their order is that of time.
static void add_file(void *context, const char *name, u64 stamp) {
    ReplayLibrary *library = context;
    ReplayItem item = {0};
    (void)stamp;
    if (!span_ends_with(span_of(name), REPLAY_EXTENSION) || !TEXT_COPY(item.file, name)) {
        return;
    }
    u32 at = library->count;
    while (at > 0 && strcmp(library->items[at - 1].file, name) < 0) {
        at--;
    }
    if (at < LIBRARY_REPLAYS) {
        library->count = MIN(library->count + 1, LIBRARY_REPLAYS);
        memmove(library->items + at + 1, library->items + at,
                (library->count - 1 - at) * sizeof(item));
        library->items[at] = item;
    }
}

static bool open_file(ReplayLibrary *library, const char *path, Problem *problem) {
    Writer contents = library->buffer;
    return platform_read_file(library->folder.platform, path, &contents, problem) &&
           replay_file_open(&library->file, writer_bytes(&contents), problem);
}

bool library_check(ReplayLibrary *library, const char *path, Problem *problem) {
    return open_file(library, path, problem) ||
           (!strstr(problem->text, path) && problem_blame(problem, path));
}

static void describe(ReplayLibrary *library, u32 index) {
    ReplayEntry *entry = &library->items[index].entry;
    const ReplayFile *file = &library->file;
    char path[PATH_CAPACITY];
    Problem problem;
    library_path(library, index, path);
    if (!open_file(library, path, &problem)) {
        text_clean(entry->names[0], sizeof(entry->names[0]), library->items[index].file);
        TEXT_COPY(entry->problem, problem.text);
        return;
    }
    const CalendarTime *date = &file->header.date;
    TEXT_FORMAT(entry->date, "%04u-%02u-%02u %02u:%02u", date->year, date->month, date->day,
                date->hour, date->minute);
    TEXT_COPY(entry->mode, file->segments[0].mode);
    entry->seat_count = file->header.seat_count;
    for (u32 seat = 0; seat < entry->seat_count; seat++) {
        TEXT_COPY(entry->names[seat], file->header.names.of[seat]);
        entry->score[seat] = file->score.score[seat];
    }
    entry->together = file->score.together;
    entry->ticks = file->end - file->first;
    replay_file_describe_ending(file, entry->problem, sizeof(entry->problem));
    if (!entry->problem[0] && strstr(library->items[index].file, "_crash")) {
        TEXT_COPY(entry->problem, "the last moments before the game's code crashed");
    }
}

void library_refresh(ReplayLibrary *library) {
    char folder[PATH_CAPACITY];
    path_join(folder, library->folder.path, "replays");
    library->count = 0;
    platform_list_folder(library->folder.platform, folder, add_file, library);
    for (u32 i = 0; i < library->count; i++) {
        describe(library, i);
    }
}

static void slot_path(const ReplayLibrary *library, u32 slot, char path[PATH_CAPACITY]) {
    path_join(path, library->folder.path, "saves/slot_%u" REPLAY_EXTENSION, slot + 1);
}

bool library_save_slot(const ReplayLibrary *library, u32 slot, Bytes save, Problem *problem) {
    char path[PATH_CAPACITY];
    slot_path(library, slot, path);
    return platform_write_file(library->folder.platform, path, save, problem);
}

bool library_load_slot(ReplayLibrary *library, u32 slot, GameCode *code, SavedState *saved,
                       Problem *problem) {
    const ReplayFile *file = &library->file;
    char path[PATH_CAPACITY];
    slot_path(library, slot, path);
    if (platform_file_stamp(library->folder.platform, path) == 0) {
        return problem_set(problem, PROBLEM_MISSING, "Slot %u is empty. F5 saves into it.",
                           slot + 1);
    }
    bool opened = open_file(library, path, problem);
    if (opened && file->ending != REPLAY_WHOLE) {
        opened = problem_set(problem, PROBLEM_DAMAGED, "it is damaged or cut off");
    }
    StateBuffer stored;
    saved->tick = file->first;
    saved->seat_count = file->header.seat_count;
    opened = opened && segment_load(&file->segments[0], code, &library->table, &stored,
                                    &saved->state, problem);
    return opened || (!strstr(problem->text, path) && problem_blame(problem, path));
}
