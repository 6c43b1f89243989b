// Seats, devices, ninjas and teams on the local form.
#include "support/check.h"
#include "support/menu_rig.h"

static MenuRig *at_form(void) {
    MenuRig *rig = rig_create();
    rig_press(rig, "a");
    return rig;
}

static bool has_device(const MenuRig *rig, u32 seat, DeviceSet device) {
    const Request *request = &rig->request;
    return request->kind == REQUEST_PLAY_LOCAL && request->seats[seat] == SEAT_HUMAN &&
           request->devices[seat].key_sets == device.key_sets &&
           request->devices[seat].pads == device.pads;
}

static void four_take_their_seats_by_pressing_a_button(void) {
    MenuRig *rig = at_form();
    rig_press_pad(rig, 2, PAD_START);
    rig_press_key(rig, 1, BIT_THROW);
    rig_press_pad(rig, 0, PAD_X);
    CHECK(rig_shows(rig, "Ada Left keys Player 2 Pad 3 Player 3 Right keys Player 4 Pad 1"));
    rig_press_pad(rig, 1, PAD_START);
    CHECK(rig_shows(rig, "Every seat is taken"));
    rig_press(rig, "a");
    CHECK_EQUAL(rig->request.seat_count, 4);
    CHECK(has_device(rig, 0, (DeviceSet){.key_sets = 1}));
    CHECK(has_device(rig, 1, (DeviceSet){.pads = 4}));
    CHECK(has_device(rig, 2, (DeviceSet){.key_sets = 2}));
    CHECK(has_device(rig, 3, (DeviceSet){.pads = 1}));
}

static void whoever_opens_the_form_with_a_pad_plays_with_it(void) {
    MenuRig *rig = rig_create();
    rig_press_pad(rig, 1, PAD_A);
    rig_press_pad(rig, 1, PAD_START);
    rig_press_pad(rig, 0, PAD_A);
    CHECK(rig->request.kind != REQUEST_PLAY_LOCAL);
    rig_press_pad(rig, 0, PAD_A);
    CHECK_EQUAL(rig->request.seat_count, 2);
    CHECK(has_device(rig, 0, (DeviceSet){.pads = 2}) && has_device(rig, 1, (DeviceSet){.pads = 1}));
    rig_press_pad(rig, 0, PAD_B);
    rig_press_key(rig, 0, BIT_THROW);
    CHECK(rig_shows(rig, "Ada Pad 2 Player 2 Left keys"));
}

static void a_lone_player_who_changes_device_stays_alone_and_keeps_them_all(void) {
    MenuRig *rig = at_form();
    rig_press_pad(rig, 0, PAD_A);
    CHECK(has_device(rig, 0, (DeviceSet){0}));
    CHECK_EQUAL(rig->request.seats[1], SEAT_BOT_EASY);
}

static void a_seat_that_is_given_up_is_emptied_or_goes_to_a_bot(void) {
    MenuRig *rig = at_form();
    for (u32 pad = 0; pad < 3; pad++) {
        rig_press_pad(rig, pad, PAD_START);
    }
    rig_press_pad(rig, 0, PAD_B);
    rig_press_pad(rig, 2, PAD_B);
    rig_press(rig, "a");
    CHECK_EQUAL(rig->request.seat_count, 3);
    CHECK_EQUAL(rig->request.seats[1], SEAT_BOT_EASY);
    CHECK(has_device(rig, 2, (DeviceSet){.pads = 2}));
}

static void a_third_friend_with_no_pad_is_told_so(void) {
    MenuRig *rig = at_form();
    rig_press(rig, "dl dl uua");
    CHECK(rig_shows(rig, "Player 3 has no controls") && rig->request.kind != REQUEST_PLAY_LOCAL);
    rig_press_pad(rig, 0, PAD_START);
    rig_press(rig, "a");
    CHECK(has_device(rig, 1, (DeviceSet){.pads = 1}));
    CHECK(has_device(rig, 2, (DeviceSet){.key_sets = 2}));
}

static void the_morning_after_a_party_start_still_starts_a_match(void) {
    MenuRig *rig = at_form();
    for (u32 pad = 0; pad < 3; pad++) {
        rig_press_pad(rig, pad, PAD_START);
    }
    rig_wait(rig, 1);
    rig->menus = (Menus){0};
    rig_press(rig, "aa");
    CHECK(rig->request.kind == REQUEST_PLAY_LOCAL && rig->request.seat_count == 4);
}

static void each_picks_a_ninja_that_nobody_else_has_picked(void) {
    MenuRig *rig = at_form();
    rig_press_key(rig, 1, BIT_THROW);
    rig_press_key(rig, 1, BIT_THROW);
    CHECK_TEXT(rig->request.text, "ninja2=3");
    rig_press_key(rig, 0, BIT_THROW);
    CHECK_TEXT(rig->request.text, "ninja1=2");
    rig_click_after(rig, "Ninja", "Heron");
    CHECK_TEXT(rig->request.text, "ninja1=4");
    rig_wait(rig, 1);
    CHECK(rig_shows(rig, "Hare"));
}

static void teams_are_offered_from_three_players_on(void) {
    MenuRig *rig = at_form();
    CHECK(!rig_shows(rig, "Teams"));
    rig_press(rig, "ddr drrr ddrr");
    rig_wait(rig, 1);
    CHECK_TEXT(rig->request.text, "teams=2");
    CHECK(rig_shows(rig, "1 + 3 v 2 + 4") && rig_shows(rig, "WATER"));
    rig_click(rig, "Start");
    CHECK(rig->request.seat_count == 4 && rig->request.seats[3] == SEAT_BOT_HARD);
}

static void a_mode_for_two_keeps_the_focus_and_the_other_seats_for_later(void) {
    MenuRig *rig = at_form();
    rig_press(rig, "ddr dr ddd r");
    CHECK(rig_shows(rig, "Handoff") && !rig_shows(rig, "Player 3") && !rig_shows(rig, "Ninja"));
    rig_press(rig, "r");
    rig_click(rig, "Start");
    CHECK(rig->request.seat_count == 4 && rig->request.level == RIG_DOJO);
}

int main(void) {
    RUN(four_take_their_seats_by_pressing_a_button);
    RUN(whoever_opens_the_form_with_a_pad_plays_with_it);
    RUN(a_lone_player_who_changes_device_stays_alone_and_keeps_them_all);
    RUN(a_seat_that_is_given_up_is_emptied_or_goes_to_a_bot);
    RUN(a_third_friend_with_no_pad_is_told_so);
    RUN(the_morning_after_a_party_start_still_starts_a_match);
    RUN(each_picks_a_ninja_that_nobody_else_has_picked);
    RUN(teams_are_offered_from_three_players_on);
    RUN(a_mode_for_two_keeps_the_focus_and_the_other_seats_for_later);
    return check_finish();
}
