// The screens that lie over a match: the card, pause, results and the link's read-out.
#include "base/random.h"
#include "base/text.h"
#include "support/check.h"
#include "support/matches.h"
#include "support/menu_rig.h"

static MenuRig *in_match(Activity activity) {
    MenuRig *rig = rig_create();
    rig->shell.seats[1] = activity == ACTIVITY_LOCAL ? SEAT_BOT_EASY : SEAT_ELSEWHERE;
    rig_enter(rig, activity);
    return rig;
}

// As the exe does, it stops a local match while a menu is open.
static void play_ticks(MenuRig *rig, u32 ticks) {
    for (u32 i = 0; i < ticks; i++) {
        rig_wait(rig, 1);
        if (!rig->output.menu_open || rig->shell.activity != ACTIVITY_LOCAL) {
            matches_run(&rig->current, 1, 0, 0);
            rig->confirmed = rig->current;
        }
    }
}

static void finish_match(MenuRig *rig, u8 winner) {
    MatchFlow *match = &rig->current.match;
    *match = (MatchFlow){.rounds_started = 5,
                         .extra_seats = match->extra_seats,
                         .phase = PHASE_RESULTS,
                         .phase_ticks = MATCH_RESULTS_GUARD_TICKS,
                         .winner = winner,
                         .decided = 1};
    rig->confirmed = rig->current;
    rig_wait(rig, 1);
}

static void play_has_no_menu_and_takes_only_the_pause_button(void) {
    MenuRig *rig = in_match(ACTIVITY_LOCAL);
    rig_press(rig, "udlrab");
    CHECK_EQUAL(rig->draw.count + rig->sound.count + rig->request_count, 0);
    CHECK(!rig->output.menu_open);
    rig_frame(rig, (MenuInput){.pressed = MENU_PAUSE});
    CHECK(rig_shows(rig, "PAUSED") && rig->output.menu_open);
    rig_frame(rig, (MenuInput){.pressed = MENU_PAUSE});
    CHECK(!rig->output.menu_open);
}

static void the_mouse_can_reach_the_pause_menu(void) {
    MenuRig *rig = in_match(ACTIVITY_LOCAL);
    rig_frame(rig, (MenuInput){.mouse_moved = 1});
    rig_click(rig, "Menu");
    CHECK(rig_shows(rig, "PAUSED"));
}

static void the_online_menu_warns_that_play_goes_on(void) {
    MenuRig *rig = in_match(ACTIVITY_ONLINE);
    rig_press(rig, "e");
    CHECK(rig_shows(rig, "the match goes on"));
    rig_click(rig, "Back to the lobby");
    CHECK_EQUAL(rig->request.kind, REQUEST_LOBBY);
    rig_enter(rig, ACTIVITY_LOBBY);
    CHECK(rig_shows(rig, "LOBBY"));
}

static void changing_a_local_match_goes_back_to_its_form(void) {
    MenuRig *rig = in_match(ACTIVITY_LOCAL);
    rig_press(rig, "e");
    rig_click(rig, "Change match");
    CHECK_EQUAL(rig->request.kind, REQUEST_LEAVE);
    rig_enter(rig, ACTIVITY_TITLE);
    CHECK(rig_shows(rig, "PLAY LOCAL"));
}

static void the_card_of_a_match_from_the_menu_waits_to_be_read(void) {
    MenuRig *rig = rig_create();
    rig_press(rig, "aa");
    matches_start(&rig->current, MODE_CALTROPS, NULL, 1, NULL);
    rig_enter(rig, ACTIVITY_LOCAL);
    play_ticks(rig, 2 * MATCH_CARD_TICKS);
    CHECK(match_shows_card(&rig->current.match));
    CHECK(rig_shows(rig, "Stars fly only downward"));
    rig_press(rig, "a");
    play_ticks(rig, MATCH_BEAT_TICKS);
    CHECK_TEXT(rig->text, "");
}

static void the_card_of_any_other_match_goes_by_itself(void) {
    MenuRig *rig = in_match(ACTIVITY_LOCAL);
    matches_start(&rig->current, MODE_HANDOFF, NULL, 1, NULL);
    play_ticks(rig, MATCH_CARD_TICKS);
    CHECK(rig_shows(rig, "Round doors"));
    play_ticks(rig, 1);
    CHECK_TEXT(rig->text, "");
}

static void the_card_names_the_keys_and_buttons_as_they_are_bound(void) {
    MenuRig *rig = in_match(ACTIVITY_LOCAL);
    rig->settings.keys[0][5] = 0x2c;
    rig->settings.pad_buttons[5] = PAD_RIGHT_TRIGGER;
    rig_press(rig, "eda");
    CHECK(rig_shows(rig, "#2c Throw") && rig_shows(rig, "#26 Throw"));
    rig->shell.seats[1] = SEAT_HUMAN;
    rig->shell.pads[1] = 1;
    rig_wait(rig, 1);
    CHECK(rig_shows(rig, "Ada #1e #20 Run") && rig_shows(rig, "RT Throw"));
}

static void a_predicted_result_is_not_shown(void) {
    MenuRig *rig = in_match(ACTIVITY_ONLINE);
    rig->current.match.phase = PHASE_RESULTS;
    rig_wait(rig, 1);
    CHECK_TEXT(rig->text, "");
}

static void results_speak_to_whoever_plays_here(void) {
    MenuRig *rig = in_match(ACTIVITY_ONLINE);
    finish_match(rig, 0);
    CHECK(rig_shows(rig, "YOU WIN"));
    finish_match(rig, 1);
    CHECK(rig_shows(rig, "YOU LOSE"));
    finish_match(rig, DUEL_NOBODY);
    CHECK(rig_shows(rig, "A DRAW"));
    rig->shell.seats[0] = SEAT_ELSEWHERE;
    rig_enter(rig, ACTIVITY_WATCHING);
    finish_match(rig, 1);
    CHECK(rig_shows(rig, "Bo wins") && !rig_shows(rig, "Rematch"));
}

static void a_run_ends_with_its_score_and_the_best(void) {
    MenuRig *rig = in_match(ACTIVITY_LOCAL);
    matches_start(&rig->current, MODE_HANDOFF, NULL, 1, NULL);
    rig->current.handoff.score = 420;
    rig->best.score = 900;
    finish_match(rig, DUEL_NOBODY);
    CHECK(rig_shows(rig, "SCORE 420") && rig_shows(rig, "BEST 900"));
    rig->best.is_new = true;
    rig_wait(rig, 1);
    CHECK(rig_shows(rig, "New best"));
}

static void jump_asks_for_a_rematch_through_the_rules_and_a_click_through_the_exe(void) {
    MenuRig *rig = in_match(ACTIVITY_LOCAL);
    finish_match(rig, 0);
    rig_frame(rig, (MenuInput){.pressed = MENU_ACCEPT, .key = rig->settings.keys[1][4]});
    CHECK(!rig->output.menu_open);
    CHECK_EQUAL(rig->request_count, 0);
    rig_click(rig, "Rematch");
    CHECK_EQUAL(rig->request.kind, REQUEST_REMATCH);
}

static void choosing_to_leave_asks_for_no_rematch(void) {
    MenuRig *rig = in_match(ACTIVITY_ONLINE);
    finish_match(rig, 0);
    rig_press(rig, "rr");
    CHECK(rig->output.menu_open);
    rig_press(rig, "a");
    CHECK_EQUAL(rig->request.kind, REQUEST_LEAVE);
}

static void left_and_then_jump_asks_for_a_rematch(void) {
    MenuRig *rig = in_match(ACTIVITY_ONLINE);
    finish_match(rig, 0);
    rig_frame(rig, (MenuInput){.pressed = MENU_LEFT, .key = rig->settings.keys[0][BIT_LEFT]});
    rig_frame(rig, (MenuInput){.pressed = MENU_ACCEPT, .key = rig->settings.keys[0][BIT_JUMP]});
    CHECK_EQUAL(rig->request_count, 0);
    CHECK(!rig->output.menu_open); // so the jump reaches the rules
}

static void no_game_keys_leave_a_room_from_the_results(void) {
    static const u32 meanings[BUTTON_COUNT] = {MENU_LEFT, MENU_RIGHT,  MENU_UP,
                                               MENU_DOWN, MENU_ACCEPT, 0};
    MenuRig *rig = in_match(ACTIVITY_ONLINE);
    rig->settings.pad_buttons[BIT_THROW] = PAD_B;
    finish_match(rig, 0);
    for (u32 i = 0, random = 1; i < 600; i++) {
        u32 bit = random_below(&random, BUTTON_COUNT);
        u32 device = random_below(&random, KEY_SET_COUNT + 1);
        MenuInput input = {.pressed = meanings[bit]};
        if (device < KEY_SET_COUNT) {
            input.key = rig->settings.keys[device][bit];
        } else {
            input.pad_button = rig->settings.pad_buttons[bit];
            input.pressed |= input.pad_button == PAD_B ? MENU_BACK : 0;
        }
        rig_frame(rig, input);
        REQUIRE(rig->request.kind != REQUEST_LEAVE);
    }
}

static void the_results_of_four_name_the_winner_or_the_team(void) {
    MenuRig *rig = in_match(ACTIVITY_ONLINE);
    rig->shell.seats[2] = rig->shell.seats[3] = SEAT_ELSEWHERE;
    TEXT_COPY(rig->shell.names[2], "Cy");
    matches_start_lineup(&rig->current, (Lineup){4, 0}, NULL, 1, NULL);
    finish_match(rig, 2);
    CHECK(rig_shows(rig, "Cy wins") && rig_shows(rig, "Player 4"));
    TEXT_COPY(rig->shell.names[1], "Cy");
    rig_wait(rig, 1);
    CHECK(rig_shows(rig, "Cy 3 wins") && rig_shows(rig, "Cy 2"));
    finish_match(rig, 4);
    CHECK(rig_shows(rig, "A DRAW"));
    rig->current.caltrops.tuning.teams = 1;
    finish_match(rig, 2);
    CHECK(rig_shows(rig, "Team Water wins"));
    finish_match(rig, 1);
    CHECK(rig_shows(rig, "YOU WIN"));
}

static void the_last_presses_of_a_match_do_not_reach_its_results(void) {
    MenuRig *rig = in_match(ACTIVITY_LOCAL);
    finish_match(rig, 0);
    rig->confirmed.match.phase_ticks = MATCH_RESULTS_GUARD_TICKS - 1;
    rig_press(rig, "ra");
    CHECK_EQUAL(rig->request_count, 0);
}

static void the_link_shows_its_figures_and_counts_an_outage_down(void) {
    MenuRig *rig = in_match(ACTIVITY_ONLINE);
    rig->shell.linked = 1;
    rig->shell.ping_milliseconds = 120;
    rig->shell.delay_ticks = 3;
    rig->shell.rollback_ticks = 5;
    rig->shell.outage_seconds_left = 27;
    rig_wait(rig, 1);
    CHECK(rig_shows(rig, "PING 120 ms DELAY 3 ROLLBACK 5"));
    CHECK(rig_shows(rig, "27 Connection interrupted"));
    CHECK(!rig->output.menu_open);
}

static void the_results_count_the_matches_won_across_rematches(void) {
    MenuRig *rig = in_match(ACTIVITY_LOCAL);
    GameState *state = &rig->current;
    for (u32 match = 0; match < 3; match++) {
        u32 loser = match == 0 ? 0 : 1;
        while (state->match.phase != PHASE_PLAY) {
            matches_run(state, 1, state->held[0] ^ BUTTON_JUMP, state->held[1] ^ BUTTON_JUMP);
        }
        Ninja *ninja = &state->caltrops.ninjas[loser];
        ninja->lives = 1;
        state->caltrops.stars[0] = (Star){.motion = ninja->motion, .phase = STAR_ARMED};
        matches_run_until(state, PHASE_RESULTS);
    }
    rig->confirmed = rig->current;
    rig_wait(rig, 1);
    CHECK(rig_shows(rig, "MATCHES WON 2 - 1"));
}

static void results_give_figures_awards_and_the_record_against_a_rival(void) {
    MenuRig *rig = in_match(ACTIVITY_ONLINE);
    Tallies *tallies = &rig->current.caltrops.tallies;
    *tallies = (Tallies){.throws = {8, 30}, .catches = {3, 3}};
    tallies->dealt[tally_index(0, HIT_STAR)] = 4;
    tallies->taken[tally_index(0, HIT_BLADES)] = 1;
    HistoryEntry entry = {.name = "Bo", .matches = 9, .won = 2, .lost = 7, .seats = 2};
    rig->shell.history = LIST_OF(&entry, 1);
    finish_match(rig, 0);
    CHECK(rig_shows(rig, "THROWS 8 30 CATCHES 3 3 STAR HITS 4 0 CUT BY BLADES 1 0"));
    CHECK(rig_shows(rig, "Sharpshooter 50% OF THROWS HIT Star storm 30 STARS THROWN"));
    CHECK(rig_shows(rig, "YOU TRAIL 2-7"));
    CHECK(!rig_shows(rig, "Safe hands")); // a tie earns nothing
}

static void the_title_leads_to_the_history(void) {
    MenuRig *rig = rig_create();
    HistoryEntry entry = {"Bo", "2026-12-25 14:03", .matches = 9, .won = 2, .lost = 7};
    rig->shell.history = LIST_OF(&entry, 1);
    rig_click(rig, "History");
    CHECK(rig_shows(rig, "2026-12-25 - 7 2 9 Bo"));
    rig_press(rig, "e");
    CHECK(rig_shows(rig, "Play local"));
}

int main(void) {
    RUN(results_give_figures_awards_and_the_record_against_a_rival);
    RUN(the_title_leads_to_the_history);
    RUN(play_has_no_menu_and_takes_only_the_pause_button);
    RUN(the_mouse_can_reach_the_pause_menu);
    RUN(the_online_menu_warns_that_play_goes_on);
    RUN(changing_a_local_match_goes_back_to_its_form);
    RUN(the_card_of_a_match_from_the_menu_waits_to_be_read);
    RUN(the_card_of_any_other_match_goes_by_itself);
    RUN(the_card_names_the_keys_and_buttons_as_they_are_bound);
    RUN(a_predicted_result_is_not_shown);
    RUN(results_speak_to_whoever_plays_here);
    RUN(a_run_ends_with_its_score_and_the_best);
    RUN(jump_asks_for_a_rematch_through_the_rules_and_a_click_through_the_exe);
    RUN(choosing_to_leave_asks_for_no_rematch);
    RUN(left_and_then_jump_asks_for_a_rematch);
    RUN(no_game_keys_leave_a_room_from_the_results);
    RUN(the_results_of_four_name_the_winner_or_the_team);
    RUN(the_last_presses_of_a_match_do_not_reach_its_results);
    RUN(the_link_shows_its_figures_and_counts_an_outage_down);
    RUN(the_results_count_the_matches_won_across_rematches);
    return check_finish();
}
