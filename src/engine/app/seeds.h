// Each match's random seed: that of --seed, or else a new one.
#ifndef ENGINE_APP_SEEDS_H
#define ENGINE_APP_SEEDS_H

#include "base/random.h"

typedef struct Seeds {
    bool is_fixed;
    u32 fixed;
    u32 random;
} Seeds;

static inline u32 seeds_next(Seeds *seeds) {
    return seeds->is_fixed ? seeds->fixed : random_next(&seeds->random);
}

// From 0 to `bound` - 1, whatever --seed says.
static inline u32 seeds_pick(Seeds *seeds, u32 bound) {
    return random_below(&seeds->random, bound);
}

#endif
