// How the player has done against each name.
#include "base/text.h"
#include "kit/menu/screens.h"

#define HISTORY_SHOWN 8
#define HISTORY_WIDTH 400
#define OTHER_HEIGHT 61
#define DAY_LENGTH 10 // of a date, without its time

// From the right; the name has what is left.
static const struct {
    const char *title;
    i32 width;
} columns[] = {{"LAST PLAYED", 66}, {"TOGETHER", 42}, {"LOST", 30}, {"WON", 30}, {"MATCHES", 38}};

static void draw_row(Ui *ui, Rect row, UiText style, const char *name,
                     const char *const cells[COUNT_OF(columns)]) {
    UiText right = style;
    right.align = ALIGN_RIGHT;
    row = ui_inset(row, 8, 8);
    for (u32 i = 0; i < COUNT_OF(columns); i++) {
        row.width -= columns[i].width;
        ui_label(ui, right, (Rect){row.x + row.width, row.y, columns[i].width, row.height},
                 cells[i]);
    }
    ui_label(ui, style, row, name);
}

static void draw_entry(Ui *ui, UiItem item, const HistoryEntry *entry) {
    const u32 counts[] = {entry->together, entry->lost, entry->won, entry->matches};
    char texts[COUNT_OF(columns)][16];
    const char *cells[COUNT_OF(columns)] = {texts[0]};
    text_copy(texts[0], DAY_LENGTH + 1, entry->date);
    for (u32 i = 0; i < COUNT_OF(counts); i++) {
        TEXT_FORMAT(texts[i + 1], "%u", counts[i]);
        cells[i + 1] = counts[i] ? texts[i + 1] : "-";
    }
    UiText style = {.colour = ui_item_background(ui, item, BOX_PLATE)};
    draw_row(ui, item.rect, style, entry->name, cells);
}

static void run_entries(Ui *ui, i32 shown) {
    const char *titles[COUNT_OF(columns)];
    for (u32 i = 0; i < COUNT_OF(columns); i++) {
        titles[i] = columns[i].title;
    }
    draw_row(ui, ui_cut(ui, 10), (UiText){.face = FACE_SMALL, .colour = ui->colours->faint},
             "YOU AND", titles);
    UiList list = ui_list_begin(ui, (i32)ui->shell->history.count, shown);
    for (i32 i = list.first; i < list.end; i++) {
        UiItem item = ui_row(ui, "Won: you won the match. Lost: they did. Together: you were on "
                                 "the same side.");
        draw_entry(ui, item, list_at(ui->shell->history, (u32)i));
    }
    ui_list_end(ui, list);
}

void screen_history(Menus *menus, Ui *ui) {
    i32 shown = MIN(HISTORY_SHOWN, ui_rows_that_fit(ui, ui_panel_height(1, OTHER_HEIGHT)));
    i32 count = MIN((i32)ui->shell->history.count, shown);
    ui_panel(ui, ui_centred(ui, count > 0 ? HISTORY_WIDTH : 240,
                            ui_panel_height(count + 1, OTHER_HEIGHT)));
    ui_heading(ui, "HISTORY");
    if (count > 0) {
        run_entries(ui, shown);
    } else {
        ui_paragraph(ui, (UiText){.align = ALIGN_CENTRE}, ui_cut(ui, 37),
                     "Nothing here yet. Finish a match, and your record against each player "
                     "starts here.");
    }
    if (ui_back_button(ui, "Back")) {
        menus_close(menus);
    }
    ui_help(ui);
}
