#include "engine/assets/levels.h"

#include "base/text.h"
#include "engine/path.h"

#include <string.h>

static void folder_of(const Levels *levels, const LevelItem *item, char path[PATH_CAPACITY]) {
    path_join(path, item->entry.custom ? levels->data_folder : levels->asset_folder, "levels/%s",
              item->mode);
}

bool levels_read(const Levels *levels, u32 index, MatchSettings *settings, Problem *problem) {
    const LevelItem *item = &levels->items[MIN(index, levels->count - 1)];
    TEXT_COPY(settings->mode, item->mode);
    settings->path[0] = 0;
    if (item->file[0]) {
        char folder[PATH_CAPACITY];
        folder_of(levels, item, folder);
        path_join(settings->path, folder, "%s", item->file);
    }
    return match_settings_read_level(settings, levels->platform, problem);
}

// Keeps each folder's files sorted, so that the list does not depend on the file system.
static void add_file(void *context, const char *name, u64 stamp) {
    Levels *levels = context;
    (void)stamp;
    if (!span_ends_with(span_of(name), ".txt")) {
        return;
    }
    if (!TEXT_COPY(levels->next.file, name) ||
        levels->count - levels->mode_start == LEVELS_A_MODE) {
        levels->left_out++;
        return;
    }
    u32 at = levels->count++;
    for (; at > levels->mode_start; at--) {
        const LevelItem *before = &levels->items[at - 1];
        if (before->entry.custom != levels->next.entry.custom || strcmp(before->file, name) < 0) {
            break;
        }
        levels->items[at] = *before;
    }
    levels->items[at] = levels->next;
}

static void try_level(Levels *levels, u32 index, GameCode *code) {
    LevelItem *item = &levels->items[index];
    Problem problem;
    text_clean(item->entry.name, sizeof(item->entry.name), item->file);
    if (levels_read(levels, index, &levels->settings, &problem) &&
        match_settings_init(&levels->settings, code, &levels->state, &problem)) {
        GameSummary summary = game_code_summarise(code, &levels->state);
        if (summary.level[0]) {
            text_clean(item->entry.name, sizeof(item->entry.name), summary.level);
        }
        return;
    }
    // The folder would crowd out the cause.
    const char *file = item->file[0] ? strstr(problem.text, item->file) : NULL;
    TEXT_COPY(item->entry.problem, file ? file : problem.text);
}

// An entry that cannot be played, so that no file goes missing without a word.
static void note_left_out(Levels *levels) {
    LevelItem *item = &levels->items[levels->count++];
    *item = levels->next;
    item->file[0] = 0;
    TEXT_FORMAT(item->entry.name, "%u more", levels->left_out);
    TEXT_FORMAT(item->entry.problem,
                "The list holds %u levels a mode, with file names of up to %u bytes. Move some "
                "away, or rename them.",
                LEVELS_A_MODE, (u32)sizeof(item->file) - 1);
}

void levels_refresh(Levels *levels, GameCode *code) {
    levels->count = 0;
    for (u32 mode = 0; mode < code->description.mode_count; mode++) {
        levels->mode_start = levels->count;
        levels->left_out = 0;
        for (u32 custom = 0; custom < 2; custom++) {
            levels->next = (LevelItem){.entry = {.mode = mode, .custom = custom}};
            TEXT_COPY(levels->next.mode, code->description.mode_names[mode]);
            LevelItem plain = levels->next;
            char folder[PATH_CAPACITY];
            folder_of(levels, &plain, folder);
            platform_list_folder(levels->platform, folder, add_file, levels);
            if (levels->count == levels->mode_start) {
                levels->items[levels->count++] = plain;
            }
        }
        for (u32 i = levels->mode_start; i < levels->count; i++) {
            try_level(levels, i, code);
        }
        if (levels->left_out > 0) {
            note_left_out(levels);
        }
    }
}

u32 levels_default(const Levels *levels, u32 mode) {
    u32 index = 0;
    while (index + 1 < levels->count && levels->items[index].entry.mode != mode) {
        index++;
    }
    return index;
}
