// The state of a trial. Its ninja, stars and terrain are in Caltrops' record, and move by Caltrops'
// rules. This adds the goals and the clock.
#ifndef GAME_TRIALS_RULES_STATE_H
#define GAME_TRIALS_RULES_STATE_H

#include "game/caltrops/rules/state.h"
#include "game/trials/tuning.h"

// Each mark has a slot among the stars of the empty seats.
#define TRIAL_MAX_MARKS (CALTROPS_MAX_STARS - CALTROPS_STARS_EACH)
#define TRIAL_TASK_CAPACITY 80

// In the order of their characters, in course.c.
typedef enum MarkKind {
    MARK_NONE,
    MARK_GEM,    // to touch
    MARK_TARGET, // to hit with a star
    MARK_GATE,   // opens when all else is done
    MARK_CALTROP,
    MARK_SPOUT,
    MARK_LATE_SPOUT, // drops halfway between the others' stars
    MARK_KIND_COUNT,
} MarkKind;

#define MARK_FIELDS(VALUE, ARRAY, RECORD, RECORDS) \
    VALUE(u8, kind, 0, MARK_KIND_COUNT - 1)        \
    VALUE(u8, column, 0, FIELD_COLUMNS - 1)        \
    VALUE(u8, row, 0, FIELD_ROWS - 1)              \
    VALUE(u8, is_done, 0, 1)
DECLARE_RECORD(Mark, MARK_FIELDS);

// A trial never leaves PHASE_PLAY, so that nothing stands between one run and the next.
typedef enum TrialStage {
    TRIAL_READY, // the world holds still until the first press
    TRIAL_RUNNING,
    TRIAL_FAILED,
    TRIAL_FINISHED,
} TrialStage;

#define TRIALS_FIELDS(VALUE, ARRAY, RECORD, RECORDS)                     \
    RECORD(TrialsTuning, tuning)                                         \
    RECORDS(Mark, marks, TRIAL_MAX_MARKS)                                \
    VALUE(u16, ticks, 0, UINT16_MAX)       /* on the clock */            \
    VALUE(u16, ticks_after, 0, UINT16_MAX) /* since the clock stopped */ \
    VALUE(u32, stage, 0, TRIAL_FINISHED)                                 \
    ARRAY(u8, task, TRIAL_TASK_CAPACITY, 0, UINT8_MAX) /* see trial_task */
DECLARE_RECORD(Trials, TRIALS_FIELDS);

#endif
