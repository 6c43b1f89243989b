// Starts the activity that the flags ask for.
#ifndef ENGINE_APP_LAUNCH_H
#define ENGINE_APP_LAUNCH_H

#include "engine/app/flow.h"
#include "engine/match/presets.h"

// What the flags set for every match of this run.
typedef struct Launch {
    RuleValues rules;
    Presets presets;
    u32 level;                      // in the list: that of --level, or else the first of the mode
    char level_path[PATH_CAPACITY]; // where the file of --level was found
} Launch;

bool launch_from_flags(Launch *launch, Flow *flow, Problem *problem);

#endif
