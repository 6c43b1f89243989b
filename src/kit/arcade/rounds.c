#include "kit/arcade/rounds.h"

#include <string.h>

static void enter_phase(Rounds *rounds, RoundPhase phase) {
    rounds->phase = (u8)phase;
    rounds->ticks = 0;
}

Rounds rounds_first(u32 seat_count, u32 seed) {
    return (Rounds){
        .started = 1, .random = seed, .seat_count = (u8)seat_count, .winner = ROUNDS_NOBODY};
}

RoundInput rounds_take_input(Rounds *rounds, const GameInput *input) {
    RoundInput taken = {{0}};
    for (u32 seat = 0; seat < rounds->seat_count; seat++) {
        taken.held[seat] = input->buttons[seat];
        taken.pressed[seat] = (Buttons)(input->buttons[seat] & ~rounds->held[seat]);
        rounds->held[seat] = input->buttons[seat];
    }
    return taken;
}

static bool agree_on_rematch(Rounds *rounds, const RoundInput *input, Buttons button) {
    bool all_agree = true;
    for (u32 seat = 0; seat < rounds->seat_count; seat++) {
        if (rounds->ticks >= ROUNDS_GUARD_TICKS && (input->pressed[seat] & button)) {
            rounds->wants_rematch[seat] = 1;
        }
        all_agree = all_agree && rounds->wants_rematch[seat];
    }
    return all_agree;
}

bool rounds_advance(Rounds *rounds, const RoundInput *input, Buttons rematch_button) {
    bool starts = false;
    rounds->ticks++;
    if (rounds->phase == ROUND_COUNTDOWN && rounds->ticks >= ROUNDS_COUNTDOWN_TICKS) {
        enter_phase(rounds, ROUND_PLAY);
    } else if (rounds->phase == ROUND_OVER && rounds->ticks >= ROUNDS_OVER_TICKS) {
        starts = !rounds->is_decided;
        enter_phase(rounds, starts ? ROUND_COUNTDOWN : ROUND_RESULTS);
    } else if (rounds->phase == ROUND_RESULTS && agree_on_rematch(rounds, input, rematch_button)) {
        starts = true;
        memset(rounds->score, 0, sizeof(rounds->score));
        memset(rounds->wants_rematch, 0, sizeof(rounds->wants_rematch));
        rounds->is_decided = 0;
        enter_phase(rounds, ROUND_COUNTDOWN);
    }
    rounds->started += starts;
    return starts;
}

void rounds_end(Rounds *rounds, u32 winner, i32 points_to_win) {
    if (rounds->phase != ROUND_PLAY) {
        return;
    }
    rounds->winner = ROUNDS_NOBODY;
    if (winner < ROUNDS_NOBODY) {
        rounds->winner = (u8)winner;
        rounds->score[winner] = (u8)MIN(rounds->score[winner] + 1, UINT8_MAX);
        rounds->is_decided = rounds->score[winner] >= MIN(points_to_win, UINT8_MAX);
    }
    enter_phase(rounds, ROUND_OVER);
}

void rounds_end_when_one_stands(Rounds *rounds, u32 standing, i32 points_to_win) {
    for (u32 seat = 0; seat < rounds->seat_count; seat++) {
        if (standing == 1u << seat) {
            rounds_end(rounds, seat, points_to_win);
        }
    }
    if (standing == 0) {
        rounds_end(rounds, ROUNDS_NOBODY, points_to_win);
    }
}

void rounds_summarise(const Rounds *rounds, GameSummary *summary) {
    summary->round = rounds->started;
    summary->quiet = rounds->phase != ROUND_PLAY;
    summary->finished = rounds->phase == ROUND_RESULTS;
    summary->winners =
        summary->finished && rounds->winner < ROUNDS_NOBODY ? 1u << rounds->winner : 0;
    for (u32 seat = 0; seat < rounds->seat_count; seat++) {
        summary->score[seat] = rounds->score[seat];
    }
}
