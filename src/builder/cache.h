// Objects that any clone has compiled, kept by their keys in the folder that RETCON_OBJECTS names.
// Undoing an edit, changing branch or building a copy of the tree then compiles nothing twice.
#ifndef BUILDER_CACHE_H
#define BUILDER_CACHE_H

#include "builder/steps.h"

bool cache_is_on(void);

// Brings the step up to date, if its object is in the cache.
bool cache_fetch(const Step *step);

// Keeps the objects of the jobs that succeeded, and drops those that are a week old.
void cache_store(Jobs compiles);

#endif
