// Many more rooms than tests/unit/room_storm_test.c plays. SEEDS=N in the environment says how
// many, and FIRST_SEED=N where to start.
#include "support/environment.h"
#include "support/room_storm.h"

#include <stdio.h>

int main(void) {
    static u8 memory[ROOM_STORM_MEMORY];
    Arena arena = arena_make(memory, sizeof(memory));
    u32 first = environment_number("FIRST_SEED", 0);
    u32 seeds = environment_number("SEEDS", 500);
    RoomStormCounts counts = {0};
    u32 failed = 0;
    for (u32 seed = first; seed < first + seeds; seed++) {
        Problem problem;
        if (!room_storm_run(&arena, seed, &counts, &problem)) {
            printf("seed %u: %s\n", seed, problem.text);
            (void)fflush(stdout);
            failed++;
        }
    }
    printf("%u rooms, %u failed: %llu ticks compared, %u kills, %u changes of host, %u recordings "
           "replayed; %u ended with every player in one match\n",
           seeds, failed, (unsigned long long)counts.compared, counts.kills, counts.host_changes,
           counts.recordings, counts.reunited);
    return failed != 0;
}
