// The row of buttons under a game's results.
#include "kit/menu/screens.h"

enum {
    REMATCH,
    CHANGE,
    LEAVE,
};

// That button reaches the rules by itself, for its own seat. Enter and the mouse have no seat.
static bool is_rematch_button(const Ui *ui) {
    const Settings *settings = ui->frame->settings;
    const MenuInput *input = ui->frame->input;
    bool is_pressed = false;
    for (u32 bit = 0; bit < GAME_MAX_BUTTONS; bit++) {
        if (ui->config->rematch_button >> bit & 1) {
            for (u32 set = 0; set < KEY_SET_COUNT; set++) {
                is_pressed |= input->key && input->key == settings->keys[set][bit];
            }
            is_pressed |= input->pad_button && input->pad_button == settings->pad_buttons[bit];
        }
    }
    return is_pressed;
}

bool rematch_is_offered(const Shell *shell) {
    return shell->activity == ACTIVITY_LOCAL || shell->activity == ACTIVITY_ONLINE;
}

void rematch_row(Menus *menus, Ui *ui, bool ignores_input) {
    if (!rematch_is_offered(ui->shell)) {
        screen_play(menus, ui);
        return;
    }
    bool is_local = ui->shell->activity == ACTIVITY_LOCAL;
    const char *const commands[] = {"Rematch", is_local ? "Change match" : "Lobby",
                                    is_local ? "Quit to title" : "Leave"};
    if (ignores_input) {
        ui->input = (MenuInput){.mouse_x = -1};
    }
    i32 command = ui_buttons(ui, commands, (i32)COUNT_OF(commands));
    if (command == REMATCH && !is_rematch_button(ui)) {
        ui_request(ui, REQUEST_REMATCH);
    } else if (command == CHANGE) {
        menus_change_match(menus, ui);
    } else if (command == LEAVE || ui_back_through(ui, LEAVE, "Leave")) {
        menus_leave_match(menus, ui);
    }
    ui->output->menu_open = ui->focus->column != REMATCH;
}
