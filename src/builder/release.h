// A package's recordings stay playable for ever only if its rules are noted as released.
#ifndef BUILDER_RELEASE_H
#define BUILDER_RELEASE_H

#include "base/types.h"

// False, with the row to add, unless src/game/releases.h has the rules that are being built.
bool release_is_noted(void);

#endif
