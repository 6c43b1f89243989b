#include "support/check.h"
#include "support/room_storm.h"

#define SEEDS 200

static void a_room_agrees_and_goes_on_through_cuts_kills_and_changes_of_host(void) {
    RoomStormCounts counts = {0};
    for (u32 seed = 0; seed < SEEDS; seed++) {
        Problem problem;
        bool passed = room_storm_run(check_arena(), seed, &counts, &problem);
        check_context("seed %u: %s", seed, problem.text);
        CHECK(passed);
    }
    CHECK(counts.compared > (u64)SEEDS * 1000 && counts.host_changes > SEEDS);
    CHECK(counts.reunited > SEEDS * 3 / 4);
}

int main(void) {
    RUN(a_room_agrees_and_goes_on_through_cuts_kills_and_changes_of_host);
    return check_finish();
}
