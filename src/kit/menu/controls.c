// Rebinding: a row for each button, and a column for each key set and for the pad.
#include "base/text.h"
#include "kit/menu/screens.h"

#define PAD_COLUMN KEY_SET_COUNT
#define COLUMN_COUNT (KEY_SET_COUNT + 1)
#define ACTION_WIDTH 68
#define WAIT_SECONDS 6.0f // a pad has no Escape to press

static const char *const column_names[COLUMN_COUNT] = {"Player 1", "Player 2", "Pad"};

static u16 *binding_at(Settings *settings, i32 column, i32 action) {
    return column == PAD_COLUMN ? &settings->pad_buttons[action] : &settings->keys[column][action];
}

static UiCap cap_of(const Ui *ui, i32 column, u32 code) {
    return column == PAD_COLUMN ? ui_cap_of_pad(code) : ui_cap_of_key(ui, code);
}

// Why this key cannot be bound, or null. The exe keeps the other function keys to itself.
static const char *refusal_of_key(u32 key) {
    if (key == KEY_F12) {
        return "F1 to F12 belong to the developer tools. Press another key.";
    }
    if (key == KEY_ENTER || key == KEY_BACKSPACE) {
        return "The menus need that key. Press another.";
    }
    return NULL;
}

// The binding that may have the same key as this one. None on a pad, whose stick is often pushed
// by accident.
static const u16 *twin_of(const Ui *ui, i32 column, u32 action) {
    const SharedKey *shared = &ui->config->shared_key;
    if (!shared->tip || column == PAD_COLUMN ||
        (action != shared->first && action != shared->second)) {
        return NULL;
    }
    return &ui->frame->settings
                ->keys[column][action == shared->first ? shared->second : shared->first];
}

// If another button has this key, the two swap, so that no button is left without one.
static void bind(Ui *ui, Rebinding *rebinding, u16 code) {
    Settings *settings = ui->frame->settings;
    i32 column = ui->focus->column;
    u16 *target = binding_at(settings, column, ui->focus->row);
    const u16 *twin = twin_of(ui, column, (u32)ui->focus->row);
    *rebinding = (Rebinding){0};
    if (twin && *twin == code) {
        TEXT_COPY(rebinding->note, ui->config->shared_key.done);
    }
    for (i32 other = 0; other < COLUMN_COUNT; other++) {
        for (i32 action = 0; action < (i32)ui->config->button_count; action++) {
            u16 *rival = binding_at(settings, other, action);
            bool same_device = (other == PAD_COLUMN) == (column == PAD_COLUMN);
            if (same_device && rival != target && rival != twin && *rival == code) {
                if (twin && *twin == *target) {
                    TEXT_COPY(rebinding->note, ui->config->shared_key.refused);
                    ui_refuse(ui);
                    return;
                }
                *rival = *target;
                TEXT_FORMAT(rebinding->note, "That was in use, so %s's %s is now %s.",
                            column_names[other], ui->config->button_labels[action],
                            cap_of(ui, other, *rival).name);
            }
        }
    }
    *target = code;
    ui_sound(ui, UI_SOUND_ACCEPT);
}

static void await_binding(Ui *ui, Rebinding *rebinding) {
    MenuInput input = ui->input;
    ui->input = (MenuInput){.mouse_x = -1};
    bool for_pad = ui->focus->column == PAD_COLUMN;
    u32 code = for_pad ? input.pad_button : input.key;
    bool escapes = (input.pressed & MENU_PAUSE) || (!for_pad && (input.pressed & MENU_BACK));
    const char *refusal = for_pad ? NULL : refusal_of_key(code);
    if (escapes || input.mouse_clicked || rebinding->seconds > WAIT_SECONDS) {
        *rebinding = (Rebinding){0};
        ui_sound(ui, UI_SOUND_BACK);
    } else if (refusal) {
        TEXT_COPY(rebinding->note, refusal);
        rebinding->seconds = 0;
        ui_refuse(ui);
    } else if (code) {
        bind(ui, rebinding, (u16)code);
    }
}

static void run_action_row(Ui *ui, Rebinding *rebinding, i32 action) {
    Rect row = ui_cut(ui, UI_ROW_PITCH);
    row.height = UI_ROW_HEIGHT;
    ui_label(ui, (UiText){.colour = ui->colours->soft}, ui_inset(row, 2, 0),
             ui->config->button_labels[action]);
    for (i32 column = 0; column < COLUMN_COUNT; column++) {
        Rect rect = ui_split(ui_inset(row, ACTION_WIDTH, 0), column, COLUMN_COUNT);
        UiItem item = ui_cell(ui, rect, column, COLUMN_COUNT);
        Colour colour = ui_item_background(ui, item, BOX_PLATE);
        if (item.focused && rebinding->waiting) {
            ui_label(ui, (UiText){.face = FACE_BOLD, .colour = colour, .align = ALIGN_CENTRE}, rect,
                     "Press" SIGN_ELLIPSIS);
        } else {
            UiCap cap = cap_of(ui, column, *binding_at(ui->frame->settings, column, action));
            i32 width = MIN(ui_cap_width(ui, &cap), rect.width - 8);
            ui_cap(ui, &cap, rect.x + (rect.width - width) / 2, rect.y + 1, width);
        }
        if (item.focused) {
            ui->hints.accept = "Change";
        }
        if (item.accepted) {
            *rebinding = (Rebinding){.waiting = true};
            ui_sound(ui, UI_SOUND_ACCEPT);
        }
    }
}

void screen_controls(Menus *menus, Ui *ui) {
    enum {
        DEFAULTS,
        BACK,
    };
    static const char *const commands[] = {"Reset to defaults", "Back"};
    Rebinding *rebinding = &menus->rebinding;
    if (rebinding->waiting) {
        await_binding(ui, rebinding);
    }
    i32 count = (i32)ui->config->button_count;
    i32 shown = MIN(count, ui_rows_that_fit(ui, ui_panel_height(1, 68)));
    ui_panel(ui, ui_centred(ui, 320, ui_panel_height(shown + 1, 68)));
    ui_heading(ui, "CONTROLS");
    Rect header = ui_inset(ui_cut(ui, 13), ACTION_WIDTH, 0);
    for (i32 column = 0; column < COLUMN_COUNT; column++) {
        Colour colour = column == PAD_COLUMN ? ui->colours->soft : ui->colours->seats[column].main;
        ui_label(ui, (UiText){.face = FACE_BOLD, .colour = colour, .align = ALIGN_CENTRE},
                 ui_split(header, column, COLUMN_COUNT), column_names[column]);
    }
    UiList list = ui_grid_begin(ui, count, shown);
    for (i32 action = list.first; action < list.end; action++) {
        run_action_row(ui, rebinding, action);
    }
    ui_list_end(ui, list);
    ui_cut(ui, 4);
    i32 command = ui_buttons(ui, commands, (i32)COUNT_OF(commands));
    if (command == DEFAULTS) {
        ui_request(ui, REQUEST_DEFAULT_CONTROLS);
        TEXT_COPY(rebinding->note, "The controls are back to their defaults.");
    } else if (command == BACK || ui_back(ui, "Back")) {
        menus_close(menus);
    }

    ui->help = "Alone or online, you have both sets of keys and every pad.";
    const SharedKey *shared = &ui->config->shared_key;
    if (shared->tip && ui->focus->row == (i32)shared->second && ui->focus->column != PAD_COLUMN) {
        ui->help = shared->tip;
    }
    if (rebinding->waiting) {
        ui->hints = (UiHints){.pause = "Cancel", .is_still = true};
        ui->help = ui->focus->column == PAD_COLUMN
                       ? "Press the new button on your pad."
                       : "Press the new key: any but Enter, Backspace and F1 to F12.";
    }
    ui->help = rebinding->note[0] ? rebinding->note : ui->help;
    ui_help(ui);
}
