#include "kit/menu/level_picker.h"

#include "base/text.h"
#include "kit/menu/screens.h"

#include <string.h>

#define REREAD_SECONDS 1.0f

static const LevelEntry *level_at(const Shell *shell, u32 index) {
    static const LevelEntry missing = {
        .name = "None", .problem = "There are no levels. Unpack the game's assets folder again."};
    return index < shell->levels.count ? list_at(shell->levels, index) : &missing;
}

const char *level_picker_name(const LevelEntry *level) {
    return level->id[0] ? level->id : level->name;
}

u32 level_picker_find(const Shell *shell, const LevelChoice *choice) {
    u32 found = 0;
    for (u32 i = shell->levels.count; i-- > 0;) {
        const LevelEntry *level = level_at(shell, i);
        if (level->mode == choice->mode) {
            found = i;
            if (strcmp(level_picker_name(level), choice->name) == 0) {
                break;
            }
        }
    }
    return found;
}

const char *level_picker_title(const Shell *shell, const LevelChoice *choice) {
    return level_at(shell, level_picker_find(shell, choice))->name;
}

// Two files may have one title. `shell->level` tells them apart, unless another host chose it.
LevelChoice level_picker_of_room(const Shell *shell) {
    LevelChoice choice = {.mode = shell->mode, .is_told = true};
    for (u32 i = 0; i < shell->levels.count; i++) {
        const LevelEntry *level = level_at(shell, i);
        if (level->mode == shell->mode && strcmp(level->name, shell->level_name) == 0 &&
            (!choice.name[0] || i == shell->level)) {
            TEXT_COPY(choice.name, level_picker_name(level));
        }
    }
    return choice;
}

void level_picker_fill_in(const Ui *ui, const LevelChoice *choice, Request *request) {
    request->level = level_picker_find(ui->shell, choice);
    request->seat_count = menus_mode(ui->config, choice->mode).seats.most;
}

const char *level_picker_problem(const Shell *shell, const LevelChoice *choice) {
    const char *problem = level_at(shell, level_picker_find(shell, choice))->problem;
    return problem[0] ? problem : NULL;
}

static u32 next_level_of_mode(const Shell *shell, u32 index, i32 step) {
    u32 mode = level_at(shell, index)->mode;
    do {
        index = ui_cycle(index, step, MAX(shell->levels.count, 1));
    } while (level_at(shell, index)->mode != mode);
    return index;
}

static void tell_exe(Ui *ui, LevelChoice *choice) {
    if (ui->output->request->kind != REQUEST_NONE) {
        return;
    }
    if (level_picker_problem(ui->shell, choice)) {
        choice->is_told = false;
        if (ABS(ui->memory->clock - choice->read_at) >= REREAD_SECONDS) {
            choice->read_at = ui->memory->clock;
            ui_request(ui, REQUEST_REFRESH_LISTS)->index = 1;
        }
    } else if (!choice->is_told) {
        choice->is_told = true;
        level_picker_fill_in(ui, choice, ui_request(ui, REQUEST_CHOOSE_LEVEL));
    }
}

i32 level_picker_row_count(const MenuConfig *config) {
    return (config->mode_count > 1) + config->has_levels;
}

static void pick_mode(Ui *ui, LevelChoice *choice) {
    MenuMode mode = menus_mode(ui->config, choice->mode);
    i32 step = ui_choice(ui, (UiChoice){.label = "Mode", .value = mode.title, .help = mode.pitch});
    if (step) {
        *choice = (LevelChoice){.mode = ui_cycle(choice->mode, step, ui->config->mode_count)};
    }
}

// A room keeps its level when the host changes, even if the new host has no such file.
static const char *shown_name(const Shell *shell, const LevelChoice *choice) {
    bool is_rooms =
        shell->is_host && choice->is_told && !choice->name[0] && choice->mode == shell->mode;
    return is_rooms ? shell->level_name : level_picker_title(shell, choice);
}

static void pick_level(Ui *ui, LevelChoice *choice) {
    const Shell *shell = ui->shell;
    u32 index = level_picker_find(shell, choice);
    const LevelEntry *level = level_at(shell, index);
    const char *help = level->custom ? "One of your own, from the levels folder."
                                     : "Levels are text files. Options shows the folder for yours.";
    i32 level_step = ui_choice(ui, (UiChoice){.label = "Level",
                                              .value = shown_name(shell, choice),
                                              .help = help,
                                              .faulty = level->problem[0] != 0});
    if (level_step) {
        TEXT_COPY(choice->name,
                  level_picker_name(level_at(shell, next_level_of_mode(shell, index, level_step))));
        choice->is_told = false;
    }
}

void level_picker_rows(Ui *ui, LevelChoice *choice) {
    if (ui->config->mode_count > 1) {
        pick_mode(ui, choice);
    }
    if (ui->config->has_levels) {
        pick_level(ui, choice);
    }
    tell_exe(ui, choice);
}

void level_picker_facts(Ui *ui) {
    if (ui->config->mode_count > 1) {
        ui_fact(ui, "Mode", menus_mode(ui->config, ui->shell->mode).title);
    }
    if (ui->config->has_levels) {
        ui_fact(ui, "Level", ui->shell->level_name);
    }
}

void level_picker_help(const Menus *menus, Ui *ui) {
    const char *problem = level_picker_problem(ui->shell, &menus->level);
    if (problem) {
        char text[NOTICE_CAPACITY];
        const char *stop = problem[strlen(problem) - 1] == '.' ? "" : ".";
        TEXT_FORMAT(text, "%s%s Mend the file, or pick another level.", problem, stop);
        ui_problem(ui, text);
    } else {
        menus_help(menus, ui);
    }
}
