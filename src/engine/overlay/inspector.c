// The state by name: a row for each field, under a heading for each record. Two items of an array
// show at a time, so rows keep their places whatever the state holds.
#include "base/text.h"
#include "engine/overlay/panels.h"

#include <string.h>

#define VALUE_WIDTH 44

// How much of the name is its record's: "world.players[]." of "world.players[].motion.x".
static size_t record_length(const Field *field) {
    const char *items = strstr(field->name, "[].");
    const char *dot = items ? items + 2 : strchr(field->name, '.');
    return dot ? (size_t)(dot + 1 - field->name) : 0;
}

static bool starts_record(const FieldTable *table, u32 index) {
    const Field *field = &table->fields[index];
    size_t length = record_length(field);
    return index == 0 || length != record_length(field - 1) ||
           strncmp(field->name, field[-1].name, length) != 0;
}

static u32 first_item(const Field *field, const Inspector *inspector) {
    return MIN((u32)inspector->item, field->count - 1) / INSPECTOR_COLUMNS * INSPECTOR_COLUMNS;
}

static i32 column_right(Rect row, u32 column) {
    return row.x + row.width - 1 - (i32)(INSPECTOR_COLUMNS - 1 - column) * VALUE_WIDTH;
}

static void draw_heading(Canvas *canvas, Rect row, const Field *field, u32 first) {
    i32 length = (i32)record_length(field);
    canvas_fill(canvas, (Rect){row.x - 1, row.y - 1, row.width + 1, ROW_HEIGHT}, PAPER_EDGE);
    panel_text(canvas, row.x, row.y, ALIGN_LEFT, INK_COOL, "%.*s", length ? length - 1 : 5,
               length ? field->name : "state");
    for (u32 i = 0; strstr(field->name, "[].") && i < INSPECTOR_COLUMNS; i++) {
        if (first + i < field->count) {
            panel_text(canvas, column_right(row, i), row.y, ALIGN_RIGHT, INK_COOL, "[%u]",
                       first + i);
        }
    }
}

static void draw_field(Canvas *canvas, Rect row, const Field *field, u32 first,
                       const Timeline *timeline) {
    const void *before = timeline_snapshot(timeline, MAX(timeline->tick, timeline->oldest + 1) - 1);
    const char *name = field->name + record_length(field);
    const char *brackets = strstr(name, "[]");
    if (brackets) {
        panel_text(canvas, row.x + 2, row.y, ALIGN_LEFT, INK_FAINT, "%.*s[%u..]",
                   (int)(brackets - name), name, first);
    } else {
        panel_text(canvas, row.x + 2, row.y, ALIGN_LEFT, INK_FAINT, "%s", name);
    }
    for (u32 i = first; i < MIN(first + INSPECTOR_COLUMNS, field->count); i++) {
        bool moved = field_get(field, before, i) != field_get(field, timeline->state, i);
        panel_text(canvas, column_right(row, i - first), row.y, ALIGN_RIGHT, moved ? INK_KEY : INK,
                   "%s", field_value(field, timeline->state, i).text);
    }
}

static i32 count_lines(const FieldTable *table, i32 shown) {
    u32 lines = table->count;
    for (u32 i = 0; i < table->count; i++) {
        lines += starts_record(table, i);
    }
    return MAX((i32)lines, shown);
}

// The top row is always the heading of the record under it.
static void draw_rows(Canvas *canvas, Rect row, const Timeline *timeline, Inspector *inspector) {
    const FieldTable *table = &timeline->code->fields;
    u32 most_items = 1;
    i32 line = -inspector->line;
    for (u32 i = 0; i < table->count && line <= inspector->rows; i++, line++) {
        const Field *field = &table->fields[i];
        u32 first = first_item(field, inspector);
        bool is_first = starts_record(table, i);
        line += is_first;
        if (line == 0 || (line > 0 && is_first)) {
            Rect place = {row.x, row.y + MAX(line - 1, 0) * ROW_HEIGHT, row.width, 0};
            draw_heading(canvas, place, field, first);
        }
        if (line > 0 && line <= inspector->rows) {
            Rect place = {row.x, row.y + line * ROW_HEIGHT, row.width, 0};
            draw_field(canvas, place, field, first, timeline);
            most_items = MAX(most_items, field->count);
        }
    }
    inspector->item = MIN(inspector->item, (i32)most_items - 1);
}

void panel_inspector(Canvas *canvas, const Timeline *timeline, Inspector *inspector, Rect screen) {
    i32 spare = screen.height - PANEL_TOP - PANEL_HEAD - PANEL_PADDING - SCRUB_BAR_HEIGHT - 2;
    i32 shown = MAX(spare / ROW_HEIGHT - 1, 1);
    inspector->rows = shown - 1;
    char title[80];
    TEXT_FORMAT(title, "State at tick %u, %u bytes", timeline->tick, timeline->state_size);
    Rect room = panel_side(canvas, (shown + 1) * ROW_HEIGHT + 2, title);
    i32 lines = count_lines(&timeline->code->fields, shown);
    inspector->line = CLAMP(inspector->line, 0, lines - shown);
    inspector->item = MAX(inspector->item, 0);
    draw_rows(canvas, room, timeline, inspector);

    i32 height = shown * ROW_HEIGHT;
    Rect thumb = {room.x + room.width + 1, room.y + height * inspector->line / lines, 1,
                  height * shown / lines};
    canvas_fill(canvas, thumb, INK_COOL);
    panel_text(canvas, room.x, room.y + height + 3, ALIGN_LEFT, INK_FAINT,
               "PgUp PgDn: scroll   with Shift: items");
}
