// Writes the header that gives each DLL the hashes of its own sources. They depend on the text
// alone, so every build route and compiler makes the same ones.
#ifndef BUILDER_FINGERPRINTS_H
#define BUILDER_FINGERPRINTS_H

#include "builder/tree.h"

// Also gives the tree's FINGERPRINT_HEADER its hash.
void fingerprints_write(Tree *tree, const char *path);

// Of the starter or a copy. Its rules and its view may share a file, so one hash serves both.
u64 fingerprints_of_folder(const Tree *tree, const char *folder);

// False, with a message, if the game's simulation uses floating point. Of the starter or a copy,
// only a file called rules.c is known to be simulation.
bool fingerprints_check_rules(const Tree *tree, const char *folder);

#endif
