// STORM_SEEDS=N in the environment plays more, as .ci/run does.
#include "support/check.h"
#include "support/environment.h"
#include "support/room_storm.h"

static void a_room_agrees_and_goes_on_through_cuts_kills_and_changes_of_host(void) {
    RoomStormCounts counts = {0};
    u32 seeds = environment_number("STORM_SEEDS", 24);
    for (u32 seed = 0; seed < seeds; seed++) {
        Problem problem;
        bool passed = room_storm_run(check_arena(), seed, &counts, &problem);
        check_context("seed %u: %s", seed, problem.text);
        CHECK(passed);
    }
    CHECK(counts.compared > (u64)seeds * 1000 && counts.host_changes > seeds);
    CHECK(counts.reunited > seeds * 3 / 4);
}

// Two hosts who count too few of each other's players; inputs kept from far ahead under another
// host; a machine that takes over twice.
static void rare_turns_of_events_end_well(void) {
    static const u32 seeds[] = {3676, 2074, 3512};
    for (u32 i = 0; i < COUNT_OF(seeds); i++) {
        RoomStormCounts counts = {0};
        Problem problem;
        bool passed = room_storm_run(check_arena(), seeds[i], &counts, &problem);
        check_context("seed %u: %s", seeds[i], problem.text);
        CHECK(passed);
    }
}

int main(void) {
    RUN(rare_turns_of_events_end_well);
    RUN(a_room_agrees_and_goes_on_through_cuts_kills_and_changes_of_host);
    return check_finish();
}
