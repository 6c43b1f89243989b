#include "engine/log.h"

#include "base/text.h"

void log_format(Platform *platform, const char *pattern, ...) {
    char text[PROBLEM_TEXT_CAPACITY];
    va_list arguments;
    va_start(arguments, pattern);
    text_format_list(text, sizeof(text), pattern, arguments);
    va_end(arguments);
    platform_log(platform, text);
}

void log_and_print(Platform *platform, const char *line) {
    platform_log(platform, line);
    platform_print(platform, line);
}
