// The form that opens a match, and the wait for a guest.
#include "base/text.h"
#include "kit/menu/codes.h"
#include "kit/menu/level_picker.h"
#include "kit/menu/screens.h"

#include <string.h>

#define ADDRESSES_SHOWN 2
#define FIREWALL_WIDTH 200
#define SHORTEST_PASTE 12 // characters: more than anyone types in one frame

static void start_hosting(Menus *menus, Ui *ui) {
    if (level_picker_problem(ui->shell, &menus->level)) {
        ui_refuse(ui);
        return;
    }
    Request *request = ui_request(ui, REQUEST_HOST);
    request->level = level_picker_find(ui->shell, &menus->level);
    TEXT_COPY(request->password, menus->host_password);
    menus->reply[0] = 0;
}

// Windows Firewall prompts when the match opens, so warn the player beforehand.
static void explain_firewall(Ui *ui, Rect form) {
    char text[256];
    TEXT_FORMAT(
        text,
        "The first time that you host, Windows asks whether %s may use the network.\n\n"
        "Tick both private and public networks and choose Allow, or your friend cannot reach you.",
        ui->config->title);
    i32 width = FIREWALL_WIDTH;
    i32 height = ui_text_height(ui, width - 2 * UI_PANEL_PADDING, text);
    ui_panel(ui,
             (Rect){form.x + form.width + 12, form.y, width, height + 18 + 2 * UI_PANEL_PADDING});
    Rect line = ui_cut(ui, UI_ICON_SIZE);
    ui_icon(ui, ICON_WARNING, line.x, line.y);
    ui_label(ui, (UiText){.face = FACE_BOLD, .colour = ui->colours->accent},
             ui_inset(line, UI_ICON_SIZE + 4, 0), "Windows Firewall");
    ui_cut(ui, 5);
    ui_paragraph(ui, (UiText){0}, ui->space, text);
}

void screen_host(Menus *menus, Ui *ui) {
    Settings *settings = ui->frame->settings;
    Rect form = ui_aside(ui, ui_panel_height(5 + level_picker_row_count(ui->config), 66));
    const char *help = "You get an invite code to send to your friend.";
    if (!settings->firewall_explained && form.x + form.width + 12 + FIREWALL_WIDTH <= ui->width) {
        explain_firewall(ui, form);
    } else if (!settings->firewall_explained) {
        help = "If Windows Firewall asks, tick both private and public networks and choose Allow.";
    }
    ui_panel(ui, form);
    ui_heading(ui, "HOST");
    if (ui_button(ui, "Open the match", help)) {
        start_hosting(menus, ui);
    }
    level_picker_rows(ui, &menus->level);
    ui_field(ui, (UiField){.label = "Password",
                           .placeholder = "None",
                           .help = "Only those who have it, or the invite code, can play or watch.",
                           .text = menus->host_password,
                           .capacity = sizeof(menus->host_password)});
    ui_toggle(ui, "Router port", &settings->port_mapping,
              "Asks your router to let friends through from the Internet, until you stop hosting.");
    ui_toggle(ui, "Invite only", &settings->invite_only,
              "Those who come through that port need the code. Your own network does not.");
    if (ui_back_button(ui, "Back")) {
        menus->front = SCREEN_TITLE;
    }
    level_picker_help(menus, ui);
}

static void run_addresses(Menus *menus, Ui *ui) {
    UiList list = ui_list_begin(ui, (i32)ui->shell->addresses.count, ADDRESSES_SHOWN);
    for (i32 i = list.first; i < list.end; i++) {
        const AddressEntry *address = list_at(ui->shell->addresses, (u32)i);
        codes_row(menus, ui, "Your address", address->text);
    }
    ui_list_end(ui, list);
}

// A paste counts wherever the focus is, since nothing else here takes text.
static void run_reply(Menus *menus, Ui *ui) {
    bool is_pasted = strlen(ui->input.typed) >= SHORTEST_PASTE;
    if (is_pasted) {
        TEXT_COPY(menus->reply, ui->input.typed);
        ui->input.typed[0] = 0;
    }
    bool is_submitted = ui_field(ui, (UiField){.label = "Reply code",
                                               .placeholder = "If your friend sends one, paste it",
                                               .text = menus->reply,
                                               .capacity = sizeof(menus->reply),
                                               .submit = "Call"});
    ui->hints.paste = true;
    if ((is_pasted || is_submitted) && menus->reply[0]) {
        TEXT_COPY(ui_request(ui, REQUEST_REPLY)->text, menus->reply);
        ui_sound(ui, UI_SOUND_ACCEPT);
    }
}

void screen_hosting(Menus *menus, Ui *ui) {
    const Shell *shell = ui->shell;
    if (shell->is_quick) {
        screen_joining(menus, ui);
        return;
    }
    bool in_trouble = shell->trouble[0] != 0;
    const char *news = in_trouble ? shell->trouble : shell->reach;
    i32 news_height = CLAMP(ui_text_height(ui, codes_text_width(ui), news), 2 * UI_LINE_HEIGHT, 88);
    i32 rows = 1 + (shell->takes_reply != 0) +
               (in_trouble ? 0 : 1 + MIN((i32)shell->addresses.count, ADDRESSES_SHOWN));
    ui_panel(ui,
             ui_centred(ui, CODES_PANEL_WIDTH,
                        ui_panel_height(rows, 46 + codes_height(ui, shell->code) + news_height)));
    ui_heading(ui, "HOSTING");
    ui_note(ui, ui->colours->text,
            shell->is_private ? "Send your friend this code. With it, they need no password."
                              : "Send your friend this code, to paste into Join.");
    codes_box(menus, ui, shell->code, "Asking your router" SIGN_ELLIPSIS);
    ui_paragraph(ui, (UiText){.colour = in_trouble ? ui->colours->warning : ui->colours->soft},
                 ui_cut(ui, news_height), news);
    ui_cut(ui, 6);
    if (shell->takes_reply) {
        run_reply(menus, ui);
    }
    if (!in_trouble) {
        run_addresses(menus, ui);
        ui_progress(ui, ui_cut(ui, UI_ROW_PITCH), shell->progress);
    }
    if (ui_back_button(ui, "Stop hosting")) {
        ui_request(ui, REQUEST_LEAVE);
    }
}
