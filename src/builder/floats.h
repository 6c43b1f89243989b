// Floating point rounds differently with each compiler and C library, so players would desync. The
// check reads the text, and so holds for every compiler and build system.
#ifndef BUILDER_FLOATS_H
#define BUILDER_FLOATS_H

#include "builder/tree.h"

// Names each of the files that has a floating-point type, constant or function, with the line.
bool floats_are_absent(const Tree *tree, Words paths);

#endif
