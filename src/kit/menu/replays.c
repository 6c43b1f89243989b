// The list of recordings.
#include "base/text.h"
#include "kit/menu/screens.h"

#define REPLAYS_SHOWN 8
#define REPLAYS_WIDTH 440
#define YEAR_LENGTH 5 // with its dash

typedef struct Column {
    const char *name;
    i32 x;
    i32 width;
    Align align;
} Column;

enum {
    COLUMN_DATE,
    COLUMN_MODE,
    COLUMN_FIRST,
    COLUMN_SCORE,
    COLUMN_SECOND,
    COLUMN_LENGTH,
    COLUMN_COUNT,
};

static const Column wide_columns[COLUMN_COUNT] = {
    {"DATE", 8, 92, ALIGN_LEFT}, {"MODE", 104, 50, ALIGN_LEFT},
    {"", 156, 80, ALIGN_RIGHT},  {"PLAYERS", 240, 46, ALIGN_CENTRE},
    {"", 290, 80, ALIGN_LEFT},   {"LENGTH", 372, 44, ALIGN_RIGHT},
};

// With no year and no mode.
static const Column narrow_columns[COLUMN_COUNT] = {
    {"DATE", 6, 62, ALIGN_LEFT},        {"", 0, 0, ALIGN_LEFT},    {"", 70, 68, ALIGN_RIGHT},
    {"PLAYERS", 140, 46, ALIGN_CENTRE}, {"", 188, 68, ALIGN_LEFT}, {"TIME", 258, 32, ALIGN_RIGHT},
};

static bool is_narrow(const Ui *ui) {
    return ui_panel_width(ui, REPLAYS_WIDTH) < REPLAYS_WIDTH;
}

static const Column *column_at(const Ui *ui, u32 index) {
    return is_narrow(ui) ? &narrow_columns[index] : &wide_columns[index];
}

static i32 count_shown(const Ui *ui) {
    return MIN(REPLAYS_SHOWN, ui_rows_that_fit(ui, ui_panel_height(1, 61)));
}

static void draw_cell(Ui *ui, Rect row, u32 index, UiText style, const char *text) {
    const Column *column = column_at(ui, index);
    style.align = column->align;
    if (column->width > 0) {
        ui_label(ui, style, (Rect){row.x + column->x, row.y, column->width, row.height}, text);
    }
}

static u32 count_seats(const ReplayEntry *entry) {
    return entry->seat_count ? MIN(entry->seat_count, GAME_MAX_SEATS) : GAME_SEATS;
}

static Colour colour_of_seat(const Ui *ui, UiItem item, u32 seat) {
    return item.focused ? ui->colours->focus_text : ui->colours->seats[seat].light;
}

// Two stand on either side of their score.
static void draw_pair(Ui *ui, UiItem item, const ReplayEntry *entry, Colour plain) {
    for (u32 seat = 0; seat < count_seats(entry); seat++) {
        ShownName name = names_show(entry->names[seat], seat);
        draw_cell(ui, item.rect, seat == 0 ? COLUMN_FIRST : COLUMN_SECOND,
                  (UiText){.colour = colour_of_seat(ui, item, seat)}, name.text);
    }
    if (!entry->problem[0]) {
        draw_cell(ui, item.rect, COLUMN_SCORE, (UiText){FACE_BOLD, plain},
                  entry->together || count_seats(entry) == 1
                      ? ui_format(ui, "%d", entry->score[0])
                      : ui_format(ui, "%d - %d", entry->score[0], entry->score[1]));
    }
}

// More share those three columns, each after their own score.
static void draw_crowd(Ui *ui, UiItem item, const ReplayEntry *entry, Colour plain) {
    const Column *first = column_at(ui, COLUMN_FIRST);
    const Column *last = column_at(ui, COLUMN_SECOND);
    Rect all = {item.rect.x + first->x, item.rect.y, last->x + last->width - first->x,
                item.rect.height};
    for (u32 seat = 0; seat < count_seats(entry); seat++) {
        Rect room = ui_split(all, (i32)seat, GAME_MAX_SEATS);
        ShownName name = names_show(entry->names[seat], seat);
        if (!entry->problem[0] && (seat == 0 || !entry->together)) {
            const char *score = ui_format(ui, "%d", entry->score[seat]);
            room = ui_inset(room, ui_label(ui, (UiText){FACE_BOLD, plain}, room, score) + 3, 0);
        }
        ui_label(ui, (UiText){.colour = colour_of_seat(ui, item, seat)}, room, name.text);
    }
}

// Their names may not fit the row.
static const char *list_players(Ui *ui, const ReplayEntry *entry) {
    ui->help_text[0] = 0;
    for (u32 seat = 0; seat < count_seats(entry); seat++) {
        ShownName name = names_show(entry->names[seat], seat);
        TEXT_APPEND(ui->help_text, "%s%s", seat ? ", " : "", name.text);
    }
    return ui->help_text;
}

static void draw_entry(Ui *ui, UiItem item, const ReplayEntry *entry) {
    UiText plain = {.colour = ui_item_background(ui, item, BOX_PLATE)};
    UiText faint = {.colour = item.focused ? ui->colours->focus_text : ui->colours->soft};
    char text[32];
    draw_cell(ui, item.rect, COLUMN_DATE, faint, entry->date + (is_narrow(ui) ? YEAR_LENGTH : 0));
    TEXT_COPY(text, entry->mode);
    ui_capitalise(text);
    draw_cell(ui, item.rect, COLUMN_MODE, plain, text);
    if (count_seats(entry) > 2) {
        draw_crowd(ui, item, entry, plain.colour);
    } else {
        draw_pair(ui, item, entry, plain.colour);
    }
    if (entry->problem[0]) {
        ui_icon(ui, ICON_WARNING, item.rect.x + column_at(ui, COLUMN_LENGTH)->x, item.rect.y + 1);
    }
    u32 seconds = entry->ticks / TICKS_PER_SECOND;
    TEXT_FORMAT(text, "%u:%02u", seconds / 60, seconds % 60);
    draw_cell(ui, item.rect, COLUMN_LENGTH, faint, text);
}

// Returns the problem of the entry that has the focus, if it has one.
static const char *run_entries(Ui *ui) {
    const char *problem = NULL;
    Rect header = ui_cut(ui, 10);
    for (u32 i = 0; i < COLUMN_COUNT; i++) {
        draw_cell(ui, header, i, (UiText){.face = FACE_SMALL, .colour = ui->colours->faint},
                  column_at(ui, i)->name);
    }
    UiList list = ui_list_begin(ui, (i32)ui->shell->replays.count, count_shown(ui));
    for (i32 i = list.first; i < list.end; i++) {
        const ReplayEntry *entry = list_at(ui->shell->replays, (u32)i);
        UiItem item = ui_row(ui, "To watch a friend's recording, drop its file on this window.");
        draw_entry(ui, item, entry);
        if (item.focused) {
            ui->hints.accept = "Watch";
            ui->help = count_seats(entry) > 2 ? list_players(ui, entry) : ui->help;
            problem = entry->problem[0] ? entry->problem : NULL;
        }
        if (item.accepted) {
            ui_sound(ui, UI_SOUND_ACCEPT);
            ui_request(ui, REQUEST_OPEN_REPLAY)->index = (u32)i;
        }
    }
    ui_list_end(ui, list);
    return problem;
}

void screen_replays(Menus *menus, Ui *ui) {
    i32 count = MIN((i32)ui->shell->replays.count, count_shown(ui));
    const char *problem = NULL;
    ui_panel(ui, ui_centred(ui, count > 0 ? REPLAYS_WIDTH : 240, ui_panel_height(count + 1, 61)));
    ui_heading(ui, "REPLAYS");
    if (count > 0) {
        problem = run_entries(ui);
    } else {
        ui_paragraph(ui, (UiText){.align = ALIGN_CENTRE}, ui_cut(ui, 37),
                     "Nothing here yet. Every match is recorded, so play one and come back.");
    }
    if (ui_back_button(ui, "Back")) {
        menus->front = SCREEN_TITLE;
    }
    if (problem) {
        ui_problem(ui, problem);
    } else {
        ui_help(ui);
    }
}
