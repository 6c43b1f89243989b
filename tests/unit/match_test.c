// The flow that every mode shares, and the ring of events.
#include "support/check.h"
#include "support/duel.h"

#include <string.h>

static GameState state;
static const CaltropsTuning *const tuning = &state.caltrops.tuning;

static GameSummary summary(void) {
    GameSummary result = {0};
    sim_summarise(&state, &result);
    return result;
}

static u32 ticks_until(Phase phase) {
    u32 before = state.tick;
    matches_run_until(&state, phase);
    return state.tick - before;
}

static void lose_round(u32 seat) {
    matches_run_until(&state, PHASE_PLAY);
    duel_doom(&state, seat);
    matches_run_until(&state, PHASE_KNOCKOUT);
}

static void reach_results(void) {
    duel_start(&state);
    for (i32 i = 0; i < tuning->lives; i++) {
        lose_round(1);
    }
    matches_run_until(&state, PHASE_RESULTS);
}

static void rematch(void) {
    matches_run(&state, MATCH_RESULTS_GUARD_TICKS, 0, 0);
    matches_run(&state, 1, BUTTON_JUMP, BUTTON_JUMP);
}

static void every_mode_opens_with_its_card_three_beats_and_a_go(void) {
    for (u32 mode = 0; mode < MODE_COUNT; mode++) {
        if (mode == MODE_TRIALS) {
            continue; // it has no countdown: its clock waits for the first press
        }
        matches_start(&state, (ModeId)mode, NULL, 1, NULL);
        CHECK(match_shows_card(&state.match));
        CHECK_EQUAL(ticks_until(PHASE_PLAY), MATCH_CARD_TICKS + MATCH_OPENING_TICKS);
        const Event *events = state.events.ring;
        for (u32 i = 0; i < 3; i++) {
            CHECK(events[i].kind == EVENT_COUNT_BEAT && events[i].detail == 3 - i);
        }
        CHECK(events[3].kind == EVENT_GO && events[3].tick == state.tick);
    }
}

static void nobody_moves_during_the_countdown(void) {
    matches_start(&state, MODE_CALTROPS, NULL, 1, NULL);
    Caltrops before = state.caltrops;
    matches_run(&state, MATCH_CARD_TICKS + MATCH_OPENING_TICKS, BUTTON_RIGHT, BUTTON_JUMP);
    CHECK(memcmp(&before, &state.caltrops, sizeof(before)) == 0);
}

static void a_knockout_plays_out_before_a_short_countdown(void) {
    duel_start(&state);
    lose_round(0);
    CHECK_EQUAL(state.match.knockout_tick, state.tick);
    CHECK_EQUAL(ticks_until(PHASE_COUNTDOWN), MATCH_KNOCKOUT_TICKS);
    CHECK(!match_shows_card(&state.match));
    CHECK_EQUAL(ticks_until(PHASE_PLAY), MATCH_NEXT_ROUND_TICKS);
    CHECK_EQUAL(state.match.round, 2);
}

static void the_last_life_leads_to_the_replay_and_then_the_results(void) {
    duel_start(&state);
    for (i32 i = 0; i < tuning->lives; i++) {
        CHECK(!state.match.decided);
        lose_round(0);
    }
    CHECK_EQUAL(ticks_until(PHASE_REPLAY), MATCH_KNOCKOUT_TICKS);
    CHECK_EQUAL(ticks_until(PHASE_RESULTS), MATCH_REPLAY_TICKS);
    CHECK_EQUAL(duel_count_events(&state, EVENT_RESULTS, 1), 1);
}

static void the_results_wait_for_both_players_however_long_they_take(void) {
    reach_results();
    matches_run(&state, MATCH_RESULTS_GUARD_TICKS, 0, 0);
    matches_run(&state, 1, BUTTON_JUMP, BUTTON_THROW);
    matches_run(&state, UINT16_MAX, 0, 0);
    CHECK(state.match.phase == PHASE_RESULTS && state.match.rematch[0] && !state.match.rematch[1]);
    matches_run(&state, 1, 0, BUTTON_JUMP);
    CHECK_EQUAL(state.match.phase, PHASE_COUNTDOWN);
}

static void a_press_left_over_from_the_fight_asks_for_no_rematch(void) {
    reach_results();
    matches_run(&state, 10 * MATCH_RESULTS_GUARD_TICKS, BUTTON_JUMP, BUTTON_JUMP);
    CHECK(!state.match.rematch[0] && !state.match.rematch[1]);
}

static void a_rematch_restores_the_lives_while_ticks_and_rounds_count_on(void) {
    reach_results();
    u32 tick = state.tick;
    rematch();
    CHECK_EQUAL(state.tick, tick + MATCH_RESULTS_GUARD_TICKS + 1);
    CHECK_EQUAL(state.caltrops.ninjas[1].lives, tuning->lives);
    CHECK(state.match.round == 1 && !state.match.decided && !state.match.rematch[0]);
    CHECK_EQUAL(summary().round, tuning->lives + 1);
    CHECK_EQUAL(ticks_until(PHASE_PLAY), MATCH_OPENING_TICKS);
}

static void the_summary_gives_the_score_and_the_quiet_moments(void) {
    duel_start(&state);
    CHECK(!summary().quiet && !summary().finished && !summary().together);
    lose_round(0);
    CHECK(summary().quiet && summary().score[0] == 0 && summary().score[1] == 1);
    reach_results();
    CHECK(summary().finished && summary().score[0] == tuning->lives);
    CHECK_EQUAL(summary().rules_version, RULES_VERSION);
}

static void a_level_name_from_a_peer_is_ended_and_cleaned(void) {
    duel_start(&state);
    memset(state.level_name, 'a', sizeof(state.level_name));
    state.level_name[1] = 0x1b;
    GameSummary shown = summary();
    CHECK(strlen(shown.level) < sizeof(shown.level) && !strchr(shown.level, 0x1b));
}

static void buttons_that_the_rules_do_not_know_change_nothing(void) {
    duel_start(&state);
    GameState other = state;
    matches_run(&state, 5, BUTTON_LEFT, 0);
    matches_run(&other, 5, BUTTON_LEFT | (Buttons)~BUTTONS_KNOWN, (Buttons)~BUTTONS_KNOWN);
    CHECK(memcmp(&state, &other, sizeof(state)) == 0);
}

static void an_unknown_mode_or_player_count_is_refused(void) {
    GameSetupError error = {0};
    CHECK(!sim_init(&state, &(GameSetup){.mode = MODE_COUNT, .seat_count = 2}, &error));
    CHECK_CONTAINS(error.cause, "no mode number");
    CHECK(!sim_init(&state, &(GameSetup){.mode = MODE_HANDOFF, .seat_count = 4}, &error));
    CHECK_CONTAINS(error.cause, "for 2 players, not 4");
}

static Event newest_event(void) {
    return state.events.ring[(state.events.next + EVENT_RING_SIZE - 1) % EVENT_RING_SIZE];
}

static void an_event_stays_the_same_when_a_rollback_moves_it(void) {
    duel_start(&state);
    GameState saved = state;
    matches_run(&state, 1, 0, BUTTON_JUMP);
    Event predicted = newest_event();

    state = saved;
    matches_run(&state, 3, BUTTON_JUMP, BUTTON_LEFT);
    Event other_seats = newest_event();
    matches_run(&state, 1, 0, BUTTON_JUMP);
    Event corrected = newest_event();
    CHECK(event_is_same(&predicted, &corrected) && event_is_same(&corrected, &predicted));
    CHECK(!event_is_same(&predicted, &other_seats));

    state = saved;
    matches_run(&state, EVENT_DRIFT_TICKS + 1, 0, 0);
    matches_run(&state, 1, 0, BUTTON_JUMP);
    Event much_later = newest_event();
    CHECK(!event_is_same(&predicted, &much_later));
}

static void the_ring_keeps_the_newest_events(void) {
    Events events = {0};
    for (u32 tick = 0; tick < 300; tick++) {
        events_add(&events, tick, (NewEvent){.kind = EVENT_JUMP});
    }
    for (u32 i = 0; i < EVENT_RING_SIZE; i++) {
        const Event *event = &events.ring[(events.next + i) % EVENT_RING_SIZE];
        CHECK_EQUAL(event->tick, 300 - EVENT_RING_SIZE + i);
        CHECK_EQUAL(event->serial, (u8)(event->tick + 1));
    }
}

int main(void) {
    RUN(every_mode_opens_with_its_card_three_beats_and_a_go);
    RUN(nobody_moves_during_the_countdown);
    RUN(a_knockout_plays_out_before_a_short_countdown);
    RUN(the_last_life_leads_to_the_replay_and_then_the_results);
    RUN(the_results_wait_for_both_players_however_long_they_take);
    RUN(a_press_left_over_from_the_fight_asks_for_no_rematch);
    RUN(a_rematch_restores_the_lives_while_ticks_and_rounds_count_on);
    RUN(the_summary_gives_the_score_and_the_quiet_moments);
    RUN(a_level_name_from_a_peer_is_ended_and_cleaned);
    RUN(buttons_that_the_rules_do_not_know_change_nothing);
    RUN(an_unknown_mode_or_player_count_is_refused);
    RUN(an_event_stays_the_same_when_a_rollback_moves_it);
    RUN(the_ring_keeps_the_newest_events);
    return check_finish();
}
