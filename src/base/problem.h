// Why something was refused: a code for tests and callers, and a sentence for people.
#ifndef BASE_PROBLEM_H
#define BASE_PROBLEM_H

#include "base/types.h"

typedef enum ProblemCode {
    PROBLEM_NONE,
    PROBLEM_MISSING,
    PROBLEM_EXISTS,
    PROBLEM_IN_USE,
    PROBLEM_INVALID,
    PROBLEM_DAMAGED,
    PROBLEM_TOO_BIG,
    PROBLEM_TOO_NEW,
    PROBLEM_USAGE,
    PROBLEM_CRASHED,
    PROBLEM_SYSTEM,
} ProblemCode;

#define PROBLEM_TEXT_CAPACITY 2048

typedef struct Problem {
    ProblemCode code;
    char text[PROBLEM_TEXT_CAPACITY];
} Problem;

// Both return false, so that a function can end with `return problem_set(...)`.
bool problem_set(Problem *problem, ProblemCode code, const char *pattern, ...) PRINTF_LIKE(3, 4);

// Puts "subject: " in front, for a caller that knows which file it was.
bool problem_blame(Problem *problem, const char *subject);

#endif
