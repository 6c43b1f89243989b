// The title, and the form for a local match.
#include "base/text.h"
#include "kit/menu/level_picker.h"
#include "kit/menu/screens.h"

#define TITLE_WIDTH 124
#define TITLE_ROWS 6
#define TITLE_DROP 40 // of the panel below the middle of the screen, to make room for a logo

static void go_to_form(Menus *menus, Ui *ui, MenuScreen screen) {
    menus->front = screen;
    menus->focus[screen] = (UiFocus){0};
    ui_request(ui, REQUEST_REFRESH_LISTS)->index = screen != SCREEN_REPLAYS;
}

void screen_title(Menus *menus, Ui *ui) {
    i32 height = ui_panel_height(TITLE_ROWS, 0);
    i32 lowest = ui->height - UI_HINT_LINE_HEIGHT - UI_SCREEN_MARGIN - height;
    i32 top = MIN((ui->height - height) / 2 + TITLE_DROP, lowest);
    if (ui->config->logo) {
        ui->config->logo(menus, ui);
    } else {
        UiText style = {FACE_BIG, ui->colours->accent, ALIGN_CENTRE, .shadow = true};
        ui_label(ui, style, (Rect){0, top - 38, ui->width, 30}, ui->config->title);
    }
    ui_panel(ui, (Rect){(ui->width - TITLE_WIDTH) / 2, top, TITLE_WIDTH, height});
    if (ui_button(ui, "Play local", NULL)) {
        go_to_form(menus, ui, SCREEN_LOCAL);
    }
    if (ui_button(ui, "Host", NULL)) {
        go_to_form(menus, ui, SCREEN_HOST);
    }
    if (ui_button(ui, "Join", NULL)) {
        go_to_form(menus, ui, SCREEN_JOIN);
    }
    if (ui_button(ui, "Replays", NULL)) {
        go_to_form(menus, ui, SCREEN_REPLAYS);
    }
    if (ui_button(ui, "Options", NULL)) {
        menus_open(menus, SCREEN_OPTIONS);
    }
    if (ui_button(ui, "Quit", NULL)) {
        ui_request(ui, REQUEST_QUIT);
    }
    ui->hints.tools = true;
}

static const struct {
    SeatKind seat;
    const char *name;
    const char *help;
} opponents[] = {
    {SEAT_BOT_EASY, "Easy bot", "Slow, and makes mistakes. Good for learning the rules."},
    {SEAT_BOT_NORMAL, "Normal bot", "Plays like someone who has had a few matches."},
    {SEAT_BOT_HARD, "Hard bot", "Quick, and thinks ahead."},
    {SEAT_HUMAN, "A friend", "Share the keyboard, or plug in a pad or two."},
};

static void pick_practice(Ui *ui, LocalChoices *choices) {
    static const char *const links[LINK_PROFILE_COUNT] = {"Off", "LAN", "Good", "Far", "Bad"};
    i32 step = ui_choice(ui, (UiChoice){.label = "Practice link",
                                        .value = links[choices->link],
                                        .help = "Feel an online link's lag and rollbacks, with "
                                                "nobody at the other end."});
    choices->link = ui_cycle(choices->link, step, LINK_PROFILE_COUNT);

    char delay[32];
    ui_format_delay(delay, sizeof(delay), (i32)choices->delay + DELAY_AUTO);
    step = ui_choice(ui, (UiChoice){.label = "Input delay",
                                    .value = delay,
                                    .help = "Holds your buttons back, as online. Automatic is none "
                                            "without a practice link."});
    choices->delay = ui_cycle(choices->delay, step, DELAY_MOST + 2);
}

static u32 count_seats(const LocalChoices *choices, SeatRange range) {
    u32 wanted = choices->seat_count ? choices->seat_count : GAME_SEATS;
    return CLAMP(wanted, range.least, range.most);
}

static void pick_seats(Ui *ui, LocalChoices *choices, MenuMode mode) {
    SeatRange range = mode.seats;
    u32 count = count_seats(choices, range);
    char text[16];
    if (range.least < range.most) {
        TEXT_FORMAT(text, "%u", count);
        i32 step = ui_choice(ui, (UiChoice){.label = "Players",
                                            .value = text,
                                            .help = "Two fit on the keyboard. More need pads."});
        if (step) {
            choices->seat_count =
                range.least + ui_cycle(count - range.least, step, range.most - range.least + 1);
        }
    }
    for (u32 seat = 1; seat < count; seat++) {
        u32 *opponent = &choices->opponents[seat];
        TEXT_FORMAT(text, "Player %u", seat + 1);
        i32 step = ui_choice(ui, (UiChoice){.label = count == 2 ? mode.other_player : text,
                                            .value = opponents[*opponent].name,
                                            .help = opponents[*opponent].help});
        *opponent = ui_cycle(*opponent, step, COUNT_OF(opponents));
    }
}

static void start_local(Menus *menus, Ui *ui) {
    if (level_picker_problem(ui->shell, &menus->level)) {
        ui_refuse(ui);
        return;
    }
    Request *request = ui_request(ui, REQUEST_PLAY_LOCAL);
    request->level = level_picker_find(ui->shell, &menus->level);
    request->seats[0] = SEAT_HUMAN;
    request->seat_count =
        count_seats(&menus->local, menus_mode(ui->config, menus->level.mode).seats);
    for (u32 seat = 1; seat < request->seat_count; seat++) {
        request->seats[seat] = opponents[menus->local.opponents[seat]].seat;
    }
    request->link = menus->local.link;
    request->delay = (u32)((i32)menus->local.delay + DELAY_AUTO);
    menus->card_waits = ui->config->opening_card != NULL;
}

void screen_local(Menus *menus, Ui *ui) {
    LocalChoices *choices = &menus->local;
    MenuMode mode = menus_mode(ui->config, menus->level.mode);
    i32 seat_rows =
        (mode.seats.least < mode.seats.most) + (i32)count_seats(choices, mode.seats) - 1;
    i32 rows = 4 + seat_rows + level_picker_row_count(ui->config);
    ui_panel(ui, ui_aside(ui, ui_panel_height(rows, 66)));
    ui_heading(ui, "PLAY LOCAL");
    if (ui_button(ui, "Start", mode.pitch)) {
        start_local(menus, ui);
    }
    pick_seats(ui, choices, mode);
    level_picker_rows(ui, &menus->level);
    pick_practice(ui, choices);
    if (ui_back_button(ui, "Back")) {
        menus->front = SCREEN_TITLE;
    }
    level_picker_help(menus, ui);
}
