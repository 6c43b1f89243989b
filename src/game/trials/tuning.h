// The numbers that a trial's file may set. How the ninja moves is fixed, in rules/course.c.
#ifndef GAME_TRIALS_TUNING_H
#define GAME_TRIALS_TUNING_H

#include "kit/tuning.h"

#define TRIAL_MOST_TIME 9999 // hundredths of a second
#define TRIAL_MOST_CATCHES 9

// RULE(name, default, lowest, highest, unit)
#define TRIALS_TUNING(RULE)                                          \
    RULE(gold, 1000, 1, TRIAL_MOST_TIME, "hundredths of a second")   \
    RULE(silver, 2000, 1, TRIAL_MOST_TIME, "hundredths of a second") \
    RULE(bronze, 4000, 1, TRIAL_MOST_TIME, "hundredths of a second") \
    RULE(catches, 0, 0, TRIAL_MOST_CATCHES, "stars to catch")        \
    RULE(drop_ticks, 80, 20, 600, "ticks between a spout's stars")   \
    RULE(blades_after, 60, 1, 80, "seconds")
DECLARE_TUNING(TrialsTuning, TRIALS_TUNING);

#endif
