#include "engine/replay/library.h"

#include "base/text.h"
#include "engine/path.h"

#include <string.h>

void library_create(ReplayLibrary *library, DataFolder folder, Writer buffer) {
    library->folder = folder;
    library->buffer = buffer;
}

static void file_path(const ReplayLibrary *library, const FileVersion *file,
                      char path[PATH_CAPACITY]) {
    path_join(path, library->folder.path, "replays/%s", file->name);
}

void library_path(const ReplayLibrary *library, u32 index, char path[PATH_CAPACITY]) {
    file_path(library, &library->summaries[library->items[index].summary].file, path);
}

static void list_file(void *context, const char *name, u64 stamp) {
    ReplayLibrary *library = context;
    FileVersion file = {.stamp = stamp};
    if (!span_ends_with(span_of(name), REPLAY_EXTENSION) || !TEXT_COPY(file.name, name)) {
        return;
    }
    if (library->listed_count < LIBRARY_FILES) {
        library->listed[library->listed_count++] = file;
        return;
    }
    FileVersion *oldest = library->listed;
    for (u32 i = 1; i < LIBRARY_FILES; i++) {
        oldest = library->listed[i].stamp < oldest->stamp ? &library->listed[i] : oldest;
    }
    *oldest = oldest->stamp < stamp ? file : *oldest;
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

static void summarise(ReplayLibrary *library, ReplaySummary *summary) {
    ReplayEntry *entry = &summary->entry;
    const ReplayFile *file = &library->file;
    char path[PATH_CAPACITY];
    Problem problem;
    file_path(library, &summary->file, path);
    if (!open_file(library, path, &problem)) {
        text_clean(entry->names[0], sizeof(entry->names[0]), summary->file.name);
        TEXT_COPY(entry->problem, problem.text);
        summary->match_count = 1;
        summary->file.stamp = problem.code == PROBLEM_IN_USE ? 0 : summary->file.stamp;
        return;
    }
    summary->date = file->header.date;
    summary->match_count = file->match_count;
    memcpy(summary->matches, file->matches, sizeof(summary->matches));
    RecordedMatch *last = &summary->matches[file->match_count - 1];
    last->end = last->is_finished ? last->end : file->end;
    TEXT_COPY(entry->mode, file->segments[0].mode);
    entry->seat_count = file->header.seat_count;
    for (u32 seat = 0; seat < entry->seat_count; seat++) {
        TEXT_COPY(entry->names[seat], file->header.names.of[seat]);
    }
    entry->together = file->score.together;
    replay_file_describe_ending(file, entry->problem, sizeof(entry->problem));
    if (!entry->problem[0] && strstr(summary->file.name, "_crash")) {
        TEXT_COPY(entry->problem, "the last moments before the game's code crashed");
    }
}

// Takes the file off `listed` if it is there unchanged.
static bool take_listed(ReplayLibrary *library, const FileVersion *file) {
    for (u32 i = 0; i < library->listed_count; i++) {
        FileVersion *listed = &library->listed[i];
        if (listed->stamp == file->stamp && strcmp(listed->name, file->name) == 0) {
            *listed = library->listed[--library->listed_count];
            return true;
        }
    }
    return false;
}

static CalendarTime add_seconds(CalendarTime date, u32 seconds) {
    u32 total = seconds + date.second + 60u * date.minute + 3600u * date.hour;
    date.second = (u8)(total % 60);
    date.minute = (u8)(total / 60 % 60);
    date.hour = (u8)(total / 3600 % 24);
    for (u32 days = total / (24 * 3600); days > 0; days--) {
        bool is_leap = date.year % 4 == 0 && (date.year % 100 != 0 || date.year % 400 == 0);
        u32 length = date.month == 2 ? 28u + is_leap : 30u + (date.month + date.month / 8u) % 2;
        if (++date.day > length) {
            date.day = 1;
            date.year = (u16)(date.year + (date.month == 12));
            date.month = (u8)(date.month % 12 + 1);
        }
    }
    return date;
}

// A file that cannot be read has no date, and goes last.
static ReplayItem make_row(const ReplayLibrary *library, u32 index, u32 number) {
    const ReplaySummary *summary = &library->summaries[index];
    const RecordedMatch *match = &summary->matches[number];
    ReplayItem item = {summary->entry, .summary = index, .tick = match->first};
    if (summary->entry.seat_count == 0) {
        return item;
    }
    CalendarTime date =
        add_seconds(summary->date, (match->first - summary->matches[0].first) / TICKS_PER_SECOND);
    TEXT_FORMAT(item.entry.date, "%04u-%02u-%02u %02u:%02u", date.year, date.month, date.day,
                date.hour, date.minute);
    u32 days = (date.year * 13u + date.month) * 32 + date.day;
    item.order = (((u64)days * 24 + date.hour) * 60 + date.minute) * 60 + date.second;
    item.entry.ticks = match->end - match->first;
    memcpy(item.entry.score, match->score, sizeof(item.entry.score));
    if (number + 1 < summary->match_count) {
        item.entry.problem[0] = 0; // only the last match is cut off
    }
    return item;
}

static bool is_newer(const ReplayLibrary *library, const ReplayItem *a, const ReplayItem *b) {
    return a->order != b->order ? a->order > b->order
                                : library->summaries[a->summary].file.stamp >=
                                      library->summaries[b->summary].file.stamp;
}

static void insert_row(ReplayLibrary *library, const ReplayItem *item) {
    u32 at = library->count;
    while (at > 0 && is_newer(library, item, &library->items[at - 1])) {
        at--;
    }
    if (at < LIBRARY_ROWS) {
        library->count = MIN(library->count + 1, LIBRARY_ROWS);
        memmove(library->items + at + 1, library->items + at,
                (library->count - 1 - at) * sizeof(*item));
        library->items[at] = *item;
    }
}

void library_refresh(ReplayLibrary *library) {
    char folder[PATH_CAPACITY];
    path_join(folder, library->folder.path, "replays");
    library->listed_count = 0;
    platform_list_folder(library->folder.platform, folder, list_file, library);
    for (u32 i = 0; i < LIBRARY_FILES; i++) {
        if (!take_listed(library, &library->summaries[i].file)) {
            library->summaries[i] = (ReplaySummary){0};
        }
    }
    library->count = 0;
    for (u32 i = 0; i < LIBRARY_FILES; i++) {
        ReplaySummary *summary = &library->summaries[i];
        if (!summary->file.name[0] && library->listed_count > 0) {
            summary->file = library->listed[--library->listed_count];
            summarise(library, summary);
        }
        for (u32 number = 0; number < summary->match_count; number++) {
            ReplayItem item = make_row(library, i, number);
            insert_row(library, &item);
        }
    }
}

static void slot_path(const ReplayLibrary *library, u32 slot, char path[PATH_CAPACITY]) {
    path_join(path, library->folder.path, "saves/slot_%u" REPLAY_EXTENSION, slot + 1);
}

void library_save_slot(const ReplayLibrary *library, u32 slot, Bytes save) {
    char path[PATH_CAPACITY];
    slot_path(library, slot, path);
    platform_save_file(library->folder.platform, path, save);
}

bool library_load_slot(ReplayLibrary *library, u32 slot, GameCode *code, SavedState *saved,
                       Problem *problem) {
    const ReplayFile *file = &library->file;
    char path[PATH_CAPACITY];
    slot_path(library, slot, path);
    bool opened = open_file(library, path, problem);
    if (!opened && problem->code == PROBLEM_MISSING) {
        return problem_set(problem, PROBLEM_MISSING, "Slot %u is empty. F5 saves into it.",
                           slot + 1);
    }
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
