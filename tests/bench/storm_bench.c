// Whole online matches in random weather, as many as asked for: SEEDS of them, from FIRST_SEED.
#include "support/environment.h"
#include "support/storm.h"

#include <stdio.h>
#include <time.h>

int main(void) {
    static u8 memory[STORM_MEMORY];
    Arena arena = arena_make(memory, sizeof(memory));
    u32 first = environment_number("FIRST_SEED", 0);
    u32 count = environment_number("SEEDS", 200);
    u32 failed = 0;
    u64 compared = 0;
    for (u32 seed = first; seed - first < count; seed++) {
        Problem problem;
        if (!storm_run(&arena, seed, &compared, &problem)) {
            printf("seed %u: %s\n", seed, problem.text);
            (void)fflush(stdout);
            failed++;
        }
    }
    printf(
        "%u matches from handshake to rematch, %llu confirmed ticks compared, %u failed, %.0f s\n",
        count, (unsigned long long)compared, failed, (f64)clock() / CLOCKS_PER_SEC);
    return failed > 0;
}
