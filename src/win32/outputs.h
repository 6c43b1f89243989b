// Keeps --report, --record and --screenshot off the files that the run reads, and off each other.
#ifndef WIN32_OUTPUTS_H
#define WIN32_OUTPUTS_H

#include "win32/folders.h"

// Refuses as wrong usage. Files are compared by identity, so no spelling or link gets past.
bool outputs_check(const Options *options, const Folders *folders, Problem *problem);

// Only --report, which is written even when the run was refused.
bool outputs_check_report(const Options *options, const Folders *folders, Problem *problem);

// Deletes the drafts that killed games left in the data folder and beside the outputs.
void outputs_clear_drafts(Platform *platform, const Options *options, const Folders *folders);

#endif
