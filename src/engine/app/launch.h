// Starts the activity that the flags ask for.
#ifndef ENGINE_APP_LAUNCH_H
#define ENGINE_APP_LAUNCH_H

#include "engine/app/flow.h"

// What the flags set for every match of this run.
typedef struct Launch {
    RuleValues rules;
    u32 level; // in the list: the first of the mode
} Launch;

bool launch_from_flags(Launch *launch, Flow *flow, Problem *problem);

#endif
