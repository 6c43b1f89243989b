// What a room has to tell during a match. It lies in a corner and takes no input.
#include "kit/menu/chat.h"
#include "kit/menu/room.h"
#include "kit/menu/screens.h"

static void draw_note(Ui *ui, Rect *space, Colour colour, const char *text) {
    ui_label(ui, (UiText){.colour = colour},
             ui_toast(ui, space, ui_text_width(ui, FACE_PLAIN, text)), text);
}

static void draw_person(Ui *ui, Rect *space, const PersonEntry *person) {
    ShownName name = room_name(person);
    bool is_you = person->route == ROUTE_HERE && room_count_players_here(ui->shell) == 1;
    if (person->has_stand_in) {
        draw_note(ui, space, ui->colours->warning,
                  ui_format(ui, "A bot stands in for %s.", is_you ? "you" : name.text));
    } else if (person->route == ROUTE_HERE && person->seat == NO_SEAT && !person->is_spectator) {
        draw_note(ui, space, ui->colours->accent,
                  is_you ? "You are waiting for a seat."
                         : ui_format(ui, "%s is waiting for a seat.", name.text));
    }
}

void room_status_draw(Ui *ui) {
    List people = ui->shell->room.people;
    Rect space = {0, UI_TOAST_TOP + link_status_height(ui->shell), ui->width * 2 / 3, ui->height};
    for (u32 i = 0; i < people.count; i++) {
        draw_person(ui, &space, list_at(people, i));
    }
    chat_draw_recent(ui, &space);
}
