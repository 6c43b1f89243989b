// Writes the header that gives game.dll the hashes of its own sources. They depend on the text
// alone, so every build route and compiler makes the same ones.
#ifndef BUILDER_FINGERPRINTS_H
#define BUILDER_FINGERPRINTS_H

#include "builder/tree.h"

// Also gives the tree's FINGERPRINT_HEADER its hash.
void fingerprints_write(Tree *tree, const char *path);

#endif
