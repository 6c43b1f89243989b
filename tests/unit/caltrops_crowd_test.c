// Caltrops for three and four, alone and in teams.
#include "base/text.h"
#include "game/caltrops/rules/sides.h"
#include "game/view/costume.h"
#include "support/check.h"
#include "support/duel.h"

#include <string.h>

#define EMPTY_ROW "..............................\n"
#define FLOOR_ROW "##############################\n"

static GameState state;
static Ninja *const ninjas = state.caltrops.ninjas;
static BotPair bots;

static void start(u32 seats, i32 teams) {
    matches_start_lineup(&state, (Lineup){seats, teams}, NULL, 1, NULL);
    matches_run_until(&state, PHASE_PLAY);
}

// The last two rows are given, and the rest are empty.
static bool start_on(u32 seats, const char *rows, GameSetupError *error) {
    char text[1024] = "";
    for (u32 row = 2; row < FIELD_ROWS; row++) {
        TEXT_APPEND(text, EMPTY_ROW);
    }
    TEXT_APPEND(text, "%s", rows);
    return matches_start_lineup(&state, (Lineup){seats, 0}, text, 1, error);
}

// On one tick. `seats` has a bit for each.
static void knock_out(u32 seats) {
    for (u32 seat = 0; seat < GAME_MAX_SEATS; seat++) {
        if (seats >> seat & 1) {
            duel_doom(&state, seat);
        }
    }
    matches_run(&state, 1, 0, 0);
}

static void star_at(u32 victim, u32 thrower) {
    Motion place = ninjas[victim].motion;
    Star *star =
        duel_put_star(&state, thrower, STAR_FLYING, place.x / FIXED_ONE, place.y / FIXED_ONE - 8);
    star->age = (u16)state.caltrops.tuning.star_release_ticks;
    matches_run(&state, 1, 0, 0);
    *star = (Star){0};
}

static GameSummary summarise(void) {
    GameSummary summary = {.size = sizeof(summary)};
    sim_summarise(&state, &summary);
    return summary;
}

static void the_round_goes_on_until_one_ninja_stands(void) {
    for (u32 seats = 3; seats <= 4; seats++) {
        start(seats, 0);
        knock_out(1 << 0);
        CHECK(state.match.phase == PHASE_PLAY && !state.caltrops.hit_stop);
        knock_out(1 << 1 | (seats == 4 ? 1 << 3 : 0));
        CHECK(state.match.phase == PHASE_KNOCKOUT && state.caltrops.hit_stop);
        CHECK_EQUAL(state.match.winner, 2); // which in a duel would mean nobody
        CHECK(summarise().score[2] == 1 && summarise().score[0] == 0);
        CHECK_EQUAL(duel_count_events(&state, EVENT_GO, 2), 0);
        CHECK_EQUAL(duel_count_events(&state, EVENT_GO, state_nobody(&state)), 1);
    }
}

static void everyone_plays_every_round_until_one_has_won_enough(void) {
    start(4, 0);
    for (i32 round = 0; round < state.caltrops.tuning.wins; round++) {
        REQUIRE(!state.match.decided);
        matches_run_until(&state, PHASE_PLAY);
        CHECK(!ninjas[0].knockout && !ninjas[1].knockout && !ninjas[2].knockout);
        knock_out(0x7);
    }
    CHECK(state.match.decided && summarise().winners == 0);
    matches_run_until(&state, PHASE_RESULTS);
    CHECK_EQUAL(summarise().winners, 1 << 3);
}

static void the_winner_of_a_duel_is_in_the_summary(void) {
    start(2, 1);
    ninjas[0].lives = 1;
    knock_out(1 << 0);
    matches_run_until(&state, PHASE_RESULTS);
    CHECK_EQUAL(summarise().winners, 1 << 1);
}

static void the_last_two_both_score_if_they_fall_together(void) {
    start(4, 0);
    knock_out(0x3);
    knock_out(0xc);
    CHECK_EQUAL(state.match.winner, state_nobody(&state));
    CHECK(ninjas[1].wins == 0 && ninjas[2].wins == 1 && ninjas[3].wins == 1);
}

static void a_match_in_which_nobody_moves_comes_to_an_end(void) {
    for (u32 i = 0; i < LINEUP_COUNT; i++) {
        start(lineups[i].seats, lineups[i].teams);
        state.caltrops.sudden_death_tick = 1;
        matches_run_until(&state, PHASE_RESULTS);
        CHECK(state.match.decided);
    }
}

static void a_rematch_waits_for_every_seat_and_starts_from_nothing(void) {
    start(4, 0);
    ninjas[3].wins = (u8)state.caltrops.tuning.wins;
    knock_out(0x7);
    matches_run_until(&state, PHASE_RESULTS);
    matches_run(&state, MATCH_RESULTS_GUARD_TICKS, 0, 0);
    sim_update(&state, (Buttons[]){BUTTON_JUMP, BUTTON_JUMP, BUTTON_JUMP, 0});
    CHECK_EQUAL(state.match.phase, PHASE_RESULTS);
    matches_seat_bots(&bots, STRENGTH_EASY, STRENGTH_EASY, 1);
    for (u32 tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        matches_tick_bots(&bots, &state);
    }
    CHECK(state.match.phase == PHASE_COUNTDOWN && state_seats(&state) == 4 && !ninjas[3].wins);
}

static void a_star_spares_a_teammate_and_a_caltrop_does_not(void) {
    for (u32 partner = 1; partner < GAME_MAX_SEATS; partner++) {
        u32 rival = partner % 3 + 1;
        start(4, (i32)partner);
        star_at(partner, 0);
        CHECK(!ninjas[partner].knockout);
        star_at(rival, 0);
        CHECK(ninjas[rival].knockout && ninjas[0].hits == 1);
        Motion place = ninjas[partner].motion;
        duel_put_star(&state, 0, STAR_ARMED, place.x / FIXED_ONE, place.y / FIXED_ONE);
        matches_run(&state, 1, 0, 0);
        CHECK(ninjas[partner].knockout && ninjas[0].hits == 1);
    }
}

static void a_team_wins_with_its_fallen(void) {
    start(4, 2);
    state.caltrops.tuning.wins = 1;
    knock_out(1 << 1 | 1 << 2);
    CHECK_EQUAL(state.match.phase, PHASE_PLAY);
    knock_out(1 << 0);
    matches_run_until(&state, PHASE_RESULTS);
    CHECK_EQUAL(summarise().winners, 1 << 1 | 1 << 3);
    CHECK(summarise().score[1] == 1 && summarise().score[3] == 1 && summarise().score[0] == 0);
}

static void whoever_is_out_comes_back_as_a_ghost_who_can_hit_and_cannot_be_hit(void) {
    const CaltropsTuning *tuning = &state.caltrops.tuning;
    start(4, 0);
    knock_out(1 << 0);
    matches_run(&state, (u32)tuning->ghost_delay_ticks, 0, 0);
    REQUIRE(ninjas[0].ghost);
    star_at(0, 1);
    CHECK_EQUAL(duel_count_events(&state, EVENT_HIT, 0), 1);
    matches_run(&state, 5 * TICKS_PER_SECOND, BUTTON_LEFT, 0);
    duel_place(&state, 1, ninjas[0].motion.x / FIXED_ONE, YARD_FLOOR_Y);
    matches_run(&state, 2 * TICKS_PER_SECOND, BUTTON_THROW, 0);
    CHECK_EQUAL(duel_count_events(&state, EVENT_THROW, 0), 1);
    CHECK(ninjas[1].hit_cause == HIT_STAR && ninjas[1].hit_by == 0);

    start(4, 0);
    state.caltrops.tuning.ghosts = 0;
    knock_out(1 << 0);
    matches_run(&state, 5 * TICKS_PER_SECOND, BUTTON_THROW, 0);
    CHECK(!ninjas[0].ghost && !duel_count_events(&state, EVENT_THROW, 0));
}

static void each_seat_has_each_start_equally_often_and_teams_start_together(void) {
    for (u32 i = 1; i < LINEUP_COUNT; i++) {
        check_context("lineup %u", i);
        u32 seats = lineups[i].seats;
        u32 starts = lineups[i].teams ? GAME_MAX_SEATS : seats;
        u32 counts[GAME_MAX_SEATS][GAME_MAX_SEATS] = {{0}};
        start(seats, lineups[i].teams);
        for (u32 round = 0; round < SIDES_START_TURNS; round++) {
            for (u32 seat = 0; seat < seats; seat++) {
                u32 own = sides_start(&state, seat);
                counts[seat][own]++;
                CHECK_EQUAL(ninjas[seat].motion.x / FIXED(TILE_SIZE),
                            state.caltrops.start_columns[own]);
                bool is_apart = own % 2 != sides_start(&state, 0) % 2;
                CHECK(!lineups[i].teams || is_apart == sides_are_rivals(&state, 0, seat));
                ninjas[seat].wins = 0;
            }
            knock_out(~sides_team(&state, 0) & ((1u << seats) - 1));
            matches_run_until(&state, PHASE_PLAY);
        }
        for (u32 cell = 0; cell < seats * starts; cell++) {
            CHECK_EQUAL(counts[cell / starts][cell % starts], SIDES_START_TURNS / starts);
        }
    }
}

static void a_level_with_two_starts_gets_two_more_on_the_ground_between_them(void) {
    REQUIRE(start_on(4, "..1........................2..\n##########..######..##########\n", NULL));
    const Caltrops *field = &state.caltrops;
    CHECK(field->start_columns[2] == 9 && field->start_columns[3] == 20);
    CHECK(field->start_rows[2] == 14 && field->start_rows[3] == 14);

    REQUIRE(start_on(4, "..............12..............\n" FLOOR_ROW, NULL));
    CHECK(field->start_columns[2] == 13 && field->start_columns[3] == 16);
}

static void more_marks_leave_a_duel_as_it_was(void) {
    REQUIRE(start_on(2, "..1........................2..\n" FLOOR_ROW, NULL));
    GameState plain = state;
    REQUIRE(start_on(2, "..1....3..............4....2..\n" FLOOR_ROW, NULL));
    CHECK(memcmp(&plain, &state, sizeof(state)) == 0);
}

static void a_faulty_third_or_fourth_start_is_refused_however_many_play(void) {
    GameSetupError error;
    CHECK(!start_on(2, "..1....3.........3....4....2..\n" FLOOR_ROW, &error));
    CHECK_TEXT(error.cause, "player 3 has a second start; the first is on line 15");
    char text[1024] = "";
    for (u32 row = 0; row < FIELD_ROWS; row++) {
        TEXT_APPEND(text, "%s",
                    row == 8 ? "..1.....2.................#.4.\n"
                             : "..........................#...\n");
    }
    CHECK(!matches_start_lineup(&state, (Lineup){4, 0}, text, 1, &error));
    CHECK_TEXT(error.cause, "player 4 is walled in: no way two tiles high leads to player 1");
}

static void everyone_gets_their_pick_and_no_two_look_alike(void) {
    const i32 choices = CALTROPS_NINJAS + 1;
    CaltropsTuning *tuning = &state.caltrops.tuning;
    for (u32 i = 0; i < LINEUP_COUNT; i++) {
        start(lineups[i].seats, lineups[i].teams);
        for (i32 all = 0; all < choices * choices * choices * choices; all++) {
            i32 *picks[] = {&tuning->ninja1, &tuning->ninja2, &tuning->ninja3, &tuning->ninja4};
            for (i32 seat = 0, rest = all; seat < GAME_MAX_SEATS; seat++, rest /= choices) {
                *picks[seat] = rest % choices;
            }
            u32 dyes = 0;
            for (u32 seat = 0; seat < lineups[i].seats; seat++) {
                Costume costume = costume_of(&state, seat);
                REQUIRE(costume.ninja == (*picks[seat] ? (u32)*picks[seat] - 1 : costume.dye));
                REQUIRE(!(dyes >> costume.dye & 1));
                REQUIRE(costume_same_side(&state, 0, seat) == !sides_are_rivals(&state, 0, seat));
                dyes |= 1u << costume.dye;
            }
        }
    }
}

// Only the first seat has a bot. The others stand still.
static void let_bot_play(u32 most_ticks) {
    for (u32 tick = 0; tick < most_ticks && state.match.phase == PHASE_PLAY; tick++) {
        matches_run(&state, 1, bot_play(&bots.bots[0], &state, bots.seats[0]), 0);
    }
}

static void a_bot_hunts_down_each_rival_in_turn_and_leaves_its_teammate(void) {
    for (u32 seed = 0; seed < 4; seed++) {
        check_context("seed %u", seed);
        start(4, (i32)seed);
        state.caltrops.sudden_death_tick = UINT16_MAX;
        matches_seat_bots(&bots, STRENGTH_HARD, STRENGTH_HARD, seed);
        let_bot_play(60 * TICKS_PER_SECOND);
        CHECK(state.match.phase == PHASE_KNOCKOUT && state.match.winner == 0);
        CHECK_EQUAL(ninjas[0].hits, seed ? 2 : 3);
        CHECK(!ninjas[seed].knockout);
    }
}

static void a_bot_takes_over_a_seat_in_mid_round_again_and_again(void) {
    start(4, 0);
    state.caltrops.sudden_death_tick = UINT16_MAX;
    matches_seat_bots(&bots, STRENGTH_HARD, STRENGTH_HARD, 1);
    for (u32 away = 3; away < 100; away *= 3) {
        matches_run(&state, away, BUTTON_RIGHT, 0);
        check_context("away for %u ticks", away);
        Buttons pressed = 0;
        for (u32 tick = 0; tick < TICKS_PER_SECOND; tick++) { // it may choose to wait a moment
            let_bot_play(1);
            pressed |= state.held[0];
        }
        CHECK(pressed && !ninjas[0].knockout);
    }
}

static void a_bot_that_takes_over_a_ghost_haunts(void) {
    start(4, 0);
    knock_out(1 << 0);
    matches_run(&state, 2 * TICKS_PER_SECOND, 0, 0);
    matches_seat_bots(&bots, STRENGTH_HARD, STRENGTH_HARD, 1);
    let_bot_play(12 * TICKS_PER_SECOND);
    CHECK(duel_count_events(&state, EVENT_THROW, 0) >= 2);
}

int main(void) {
    RUN(the_round_goes_on_until_one_ninja_stands);
    RUN(everyone_plays_every_round_until_one_has_won_enough);
    RUN(the_winner_of_a_duel_is_in_the_summary);
    RUN(the_last_two_both_score_if_they_fall_together);
    RUN(a_match_in_which_nobody_moves_comes_to_an_end);
    RUN(a_rematch_waits_for_every_seat_and_starts_from_nothing);
    RUN(a_star_spares_a_teammate_and_a_caltrop_does_not);
    RUN(a_team_wins_with_its_fallen);
    RUN(whoever_is_out_comes_back_as_a_ghost_who_can_hit_and_cannot_be_hit);
    RUN(each_seat_has_each_start_equally_often_and_teams_start_together);
    RUN(a_level_with_two_starts_gets_two_more_on_the_ground_between_them);
    RUN(more_marks_leave_a_duel_as_it_was);
    RUN(a_faulty_third_or_fourth_start_is_refused_however_many_play);
    RUN(everyone_gets_their_pick_and_no_two_look_alike);
    RUN(a_bot_hunts_down_each_rival_in_turn_and_leaves_its_teammate);
    RUN(a_bot_takes_over_a_seat_in_mid_round_again_and_again);
    RUN(a_bot_that_takes_over_a_ghost_haunts);
    return check_finish();
}
