// The end of a match, from the confirmed state. A rematch is part of the rules: each seat asks
// for one by pressing jump.
#include "base/text.h"
#include "game/sim/sim.h"
#include "game/view/menu/game_menus.h"
#include "game/view/menu/mode_menu.h"
#include "game/view/moment.h"

void results_draw_caption(Ui *ui, Rect room, i32 y, Colour colour, const char *text) {
    ui_label(ui, (UiText){.face = FACE_SMALL, .colour = colour, .align = ALIGN_CENTRE},
             (Rect){room.x, room.y + y, room.width, 7}, text);
}

void results_draw_figure(Ui *ui, Rect room, i32 y, UiFace face, const char *text) {
    ui_label(ui, (UiText){.face = face, .align = ALIGN_CENTRE},
             (Rect){room.x, room.y + y, room.width, face == FACE_BIG ? 22 : UI_LINE_HEIGHT}, text);
}

void results_draw_seat(Ui *ui, const MatchFlow *match, u32 seat, UiPose pose, Rect room) {
    bool has_asked = match->rematch[seat];
    ui_seat(ui, seat, has_asked && pose == POSE_BEATEN ? POSE_WAITING : pose, room);
    ui_seat_status(ui, room, has_asked, has_asked ? SIGN_TICK " Again!" : "Again?");
}

static void draw_winner(Ui *ui, u32 winner) {
    const Shell *shell = ui->shell;
    if (winner == SEAT_NOBODY) {
        ui_heading(ui, "A DRAW");
    } else if ((shell->seats[0] == SEAT_HUMAN) != (shell->seats[1] == SEAT_HUMAN)) {
        ui_heading(ui, shell->seats[winner] == SEAT_HUMAN ? "YOU WIN!" : "YOU LOSE");
    } else {
        ShownName name = names_show(shell->names[winner], winner);
        char text[80];
        TEXT_FORMAT(text, "%s wins!", name.text);
        bool is_short = ui_text_width(ui, FACE_BIG, text) <= ui->space.width;
        UiText style = {.face = is_short ? FACE_BIG : FACE_BOLD,
                        .colour = palette_seat_light(winner),
                        .align = ALIGN_CENTRE};
        ui_label(ui, style, ui_cut(ui, 20), text);
        ui_cut(ui, 4);
    }
}

void results_draw_duel(Ui *ui, const GameState *state, const BestScore *best) {
    (void)best;
    const MatchFlow *match = &state->match;
    GameSummary summary = {.size = sizeof(summary)};
    sim_summarise(state, &summary);
    draw_winner(ui, match->winner);
    Rect seats = ui_cut(ui, RESULTS_SEAT_HEIGHT);
    for (u32 seat = 0; seat < GAME_SEATS; seat++) {
        Rect room = ui_seat_room(seats, seat, GAME_SEATS);
        UiPose other = match->winner == SEAT_NOBODY ? POSE_WAITING : POSE_BEATEN;
        results_draw_seat(ui, match, seat, match->winner == seat ? POSE_CHEERING : other, room);
        if (match->winner == seat) {
            ui_icon(ui, ICON_CROWN, room.x + 3, room.y + 2);
        }
    }
    char text[32];
    Rect middle = ui_inset(seats, UI_SEAT_WIDTH, UI_SEAT_WIDTH);
    TEXT_FORMAT(text, "%d-%d", summary.score[0], summary.score[1]);
    results_draw_caption(ui, middle, 6, PALETTE_STEEL, "SCORE");
    results_draw_figure(ui, middle, 14, FACE_BIG, text);
    TEXT_FORMAT(text, "%u - %u", moment_count(state, EVENT_RESULTS, 0),
                moment_count(state, EVENT_RESULTS, 1));
    results_draw_caption(ui, middle, 48, PALETTE_STEEL, "MATCHES WON");
    results_draw_figure(ui, middle, 56, FACE_BOLD, text);
}

void screen_results(Menus *menus, Ui *ui) {
    const GameState *state = ui->frame->confirmed;
    bool is_playing = rematch_is_offered(ui->shell);
    ui_panel(ui, ui_centred(ui, 350, ui_panel_height(is_playing, 24 + RESULTS_SEAT_HEIGHT + 5)));
    mode_menu(state->mode)->draw_results(ui, state, ui->config->context);
    ui_cut(ui, 5);
    rematch_row(menus, ui, state->match.phase_ticks < MATCH_RESULTS_GUARD_TICKS);
}
