// Checks that includes point one way, and that the portable layers see only the C library.
#ifndef BUILDER_LAYERS_H
#define BUILDER_LAYERS_H

#include "builder/tree.h"

// The paths with that ending in any of `folders`, which spaces separate. The rules, view and bot in
// a mode's folder count as part of src/game/sim, src/game/view and src/game/bots.
Words layers_select(const Tree *tree, const char *folders, const char *ending);

// Prints each include that breaks the rules. True when none does.
bool layers_check(const Tree *tree);

#endif
