// The flow that every mode shares. Its phases are part of the simulation, so they roll back and
// one recording holds them all:
//
//     countdown -> play -> knockout -> countdown of the next round
//                                   -> replay -> results -> countdown of the rematch
#ifndef GAME_SIM_MATCH_H
#define GAME_SIM_MATCH_H

#include "api/rules.h"
#include "kit/record.h"

typedef enum Phase {
    PHASE_COUNTDOWN, // the mode stands still
    PHASE_PLAY,
    PHASE_KNOCKOUT, // the round is decided, and the mode plays on
    PHASE_REPLAY,   // the mode stands still while the view shows the last hit again, slowly
    PHASE_RESULTS,  // until every seat has pressed jump
    PHASE_COUNT,
} Phase;

enum {
    MATCH_BEAT_TICKS = 30,          // a countdown ends with up to three beats
    MATCH_CARD_TICKS = 150,         // the very first one shows the rules for this long before them
    MATCH_OPENING_TICKS = 90,       // the countdown of a match's first round
    MATCH_NEXT_ROUND_TICKS = 45,    // and of its later ones
    MATCH_CROWDED_ROUND_TICKS = 75, // with three or four, who must first find their new starts
    MATCH_KNOCKOUT_TICKS = 70,      // longer than any rollback
    MATCH_REPLAY_TICKS = 120,       // after the last hit of a match
    MATCH_RESULTS_GUARD_TICKS = 45, // presses before this do not ask for a rematch
};

// Released states have no seat count, and must keep their hashes. So what is stored is the
// difference from two, and state_seats gives the count.
#define MATCH_FIELDS(VALUE, ARRAY, RECORD, RECORDS)                                         \
    VALUE(u32, rounds_started, 0, UINT32_MAX) /* across rematches; 1 in the first round */  \
    VALUE(u32, knockout_tick, 0, UINT32_MAX)  /* when the last round was decided */         \
    VALUE(u16, phase_ticks, 0, UINT16_MAX)    /* since the phase began; stops at the top */ \
    VALUE(i16, extra_seats, 1 - GAME_SEATS, GAME_MAX_SEATS - GAME_SEATS)                    \
    VALUE(u8, phase, 0, PHASE_COUNT - 1)                                                    \
    VALUE(u8, round, 0, UINT8_MAX)           /* of this match, from 1 */                    \
    VALUE(u8, winner, 0, GAME_MAX_SEATS)     /* of the last round, or state_nobody */       \
    VALUE(u8, decided, 0, 1)                 /* the last round ended the match */           \
    ARRAY(u8, rematch, GAME_MAX_SEATS, 0, 1) /* who has asked for one */
DECLARE_RECORD(MatchFlow, MATCH_FIELDS);

static inline bool match_is_first_countdown(const MatchFlow *match) {
    return match->phase == PHASE_COUNTDOWN && match->rounds_started == 1;
}

static inline bool match_shows_card(const MatchFlow *match) {
    return match_is_first_countdown(match) && match->phase_ticks < MATCH_CARD_TICKS;
}

// The whole length of the countdown that is running.
static inline i32 match_countdown_ticks(const MatchFlow *match) {
    if (match->round > 1) {
        return match->extra_seats > 0 ? MATCH_CROWDED_ROUND_TICKS : MATCH_NEXT_ROUND_TICKS;
    }
    return MATCH_OPENING_TICKS + (match_is_first_countdown(match) ? MATCH_CARD_TICKS : 0);
}

#endif
