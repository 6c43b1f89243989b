// Checks that includes point one way, and that the portable layers see only the C library.
#ifndef BUILDER_LAYERS_H
#define BUILDER_LAYERS_H

#include "builder/tree.h"

// Prints each include that breaks the rules. True when none does.
bool layers_check(const Tree *tree);

#endif
