// Formatted lines for the log file.
#ifndef ENGINE_LOG_H
#define ENGINE_LOG_H

#include "engine/platform.h"

void log_format(Platform *platform, const char *pattern, ...) PRINTF_LIKE(2, 3);

// To standard output as well.
void log_and_print(Platform *platform, const char *line);

#endif
