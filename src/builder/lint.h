// Runs the formatter, the linters and the check of the layers. A file that passed is not read again
// until it, or something that it includes, changes.
#ifndef BUILDER_LINT_H
#define BUILDER_LINT_H

#include "builder/words.h"

// Checks the files whose paths begin with one of `starts`, or all when there are none.
bool lint_run(Words starts);

#endif
