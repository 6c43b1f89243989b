// Where the players meet before a match. The host picks the level, and each says when they are
// ready.
#include "base/text.h"
#include "kit/menu/codes.h"
#include "kit/menu/level_picker.h"
#include "kit/menu/screens.h"

#define SEAT_HEIGHT 78

// The only place that assumes a lobby of one host and one guest.
static u32 own_seat(const Shell *shell) {
    return shell->is_host ? 0 : 1;
}

static const char *when_it_starts(const Shell *shell) {
    bool is_pair = menus_seat_count(shell) == 2;
    if (shell->is_spectator) {
        return is_pair ? "You are watching. The match starts when both are ready."
                       : "You are watching. The match starts when all are ready.";
    }
    return is_pair ? "The match starts when both of you are ready."
                   : "The match starts when all of you are ready.";
}

static void draw_seat(Ui *ui, u32 seat, Rect room) {
    const Shell *shell = ui->shell;
    bool is_ready = shell->ready[seat];
    if (!shell->names[seat][0]) {
        ui_box(ui, BOX_PLATE, room);
        ui_progress(ui, room, "Empty seat");
        return;
    }
    ui_seat(ui, seat, is_ready ? POSE_CHEERING : POSE_WAITING, room);
    UiText corner = {.face = FACE_SMALL, .colour = ui->colours->soft};
    Rect top = {room.x + 4, room.y + 3, room.width - 8, 7};
    ui_label(ui, corner, top, seat == 0 ? "HOST" : "GUEST");
    corner.align = ALIGN_RIGHT;
    corner.colour = ui->colours->accent;
    ui_label(ui, corner, top, !shell->is_spectator && seat == own_seat(shell) ? "YOU" : "");
    ui_seat_status(ui, room, is_ready, is_ready ? SIGN_TICK " Ready" : "Not ready");
}

static void draw_link(Ui *ui, Rect room) {
    const Shell *shell = ui->shell;
    char text[32];
    UiText style = {.face = FACE_SMALL, .colour = ui->colours->faint, .align = ALIGN_CENTRE};
    ui_label(ui, style, (Rect){room.x, room.y + 14, room.width, 7}, "PING");
    TEXT_FORMAT(text, "%u ms", shell->ping_milliseconds);
    ui_label(ui,
             (UiText){.face = FACE_BOLD,
                      .colour = link_status_colour(ui, shell->ping_milliseconds),
                      .align = ALIGN_CENTRE},
             (Rect){room.x, room.y + 23, room.width, UI_LINE_HEIGHT}, shell->linked ? text : "-");
    if (shell->spectators > 0) {
        ui_icon(ui, ICON_EYE, room.x + (room.width - UI_ICON_SIZE) / 2, room.y + 42);
        TEXT_FORMAT(text, "%u watching", shell->spectators);
        ui_label(ui, style, (Rect){room.x, room.y + 56, room.width, 7}, text);
    }
}

static void draw_seats(Ui *ui) {
    u32 count = menus_seat_count(ui->shell);
    Rect seats = ui_cut(ui, SEAT_HEIGHT);
    for (u32 seat = 0; seat < count; seat++) {
        draw_seat(ui, seat, ui_seat_room(seats, seat, count));
    }
    if (count == 2) {
        draw_link(ui, ui_inset(seats, UI_SEAT_WIDTH, UI_SEAT_WIDTH));
    }
    ui_cut(ui, 5);
}

// The level may have come from the command line. While the host looks at a broken one, the guest
// keeps the last good one.
static void pick_level(Menus *menus, Ui *ui) {
    const Shell *shell = ui->shell;
    LevelChoice *choice = &menus->level;
    if (!menus->lobby_has_level && shell->level < shell->levels.count) {
        const LevelEntry *level = list_at(shell->levels, shell->level);
        *choice = (LevelChoice){.mode = level->mode, .is_told = true};
        TEXT_COPY(choice->name, level_picker_name(level));
    }
    menus->lobby_has_level = true;
    level_picker_rows(ui, choice);
}

static void run_ready_button(Menus *menus, Ui *ui) {
    const Shell *shell = ui->shell;
    bool is_ready = shell->ready[own_seat(shell)];
    if (!ui_button(ui, is_ready ? "Wait, not yet" : "Ready!", when_it_starts(shell))) {
        return;
    }
    if (shell->is_host && !is_ready && level_picker_problem(shell, &menus->level)) {
        ui_refuse(ui);
    } else {
        ui_request(ui, REQUEST_READY)->index = !is_ready;
    }
}

// The host may still want the invite code, to send to spectators.
static void offer_code(Menus *menus, Ui *ui) {
    if (ui_take(ui, MENU_COPY)) {
        codes_copy(menus, ui, ui->shell->code);
    }
    const char *hint = ui->frame->input->using_pad ? "Y: copy invite" : "Ctrl+C: copy invite";
    ui_label(ui, (UiText){.face = FACE_SMALL, .colour = ui->colours->faint, .align = ALIGN_RIGHT},
             (Rect){ui->space.x, ui->space.y, ui->space.width, 7},
             menus->copied[0] ? "Copied" : hint);
}

void screen_lobby(Menus *menus, Ui *ui) {
    enum {
        RULES,
        OPTIONS,
        LEAVE,
    };
    static const char *const commands[] = {"How to play", "Options", "Leave"};
    const Shell *shell = ui->shell;
    i32 rows = 2 + level_picker_row_count(ui->config);
    ui_panel(ui, ui_centred(ui, 320, ui_panel_height(rows, 24 + SEAT_HEIGHT + 5 + 27)));
    if (shell->code[0]) {
        offer_code(menus, ui);
    }
    ui_heading(ui, "LOBBY");
    draw_seats(ui);
    if (shell->is_spectator) {
        ui_label(ui, (UiText){.colour = ui->colours->accent, .align = ALIGN_CENTRE},
                 ui_cut(ui, UI_ROW_PITCH),
                 shell->progress[0] ? shell->progress : when_it_starts(shell));
    } else {
        run_ready_button(menus, ui);
    }
    if (shell->is_host) {
        pick_level(menus, ui);
    } else {
        level_picker_facts(ui);
    }
    i32 command = ui_buttons(ui, commands, (i32)COUNT_OF(commands));
    if (command == RULES || command == OPTIONS) {
        menus_open(menus, command == RULES ? SCREEN_CARD : SCREEN_OPTIONS);
    } else if (command == LEAVE || ui_back_through(ui, LEAVE, "Leave")) {
        ui_request(ui, REQUEST_LEAVE);
    }
    if (shell->is_host) {
        level_picker_help(menus, ui);
    } else {
        ui_help(ui);
    }
}
