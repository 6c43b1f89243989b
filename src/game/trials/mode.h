// Trials in the list of modes. Its number is stored in files, and never changes.
#ifndef GAME_TRIALS_MODE_H
#define GAME_TRIALS_MODE_H

#include "game/trials/rules/state.h"

#define GAME_MODE_2(MODE) MODE(Trials, trials)
#define MODE_TRIALS MODE_NUMBER_trials

#endif
