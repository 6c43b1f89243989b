// STORM_SEEDS=N in the environment plays more, as .ci/run does.
#include "support/check.h"
#include "support/environment.h"
#include "support/storm.h"

static void every_confirmed_tick_equals_an_offline_run_in_any_weather(void) {
    u64 compared = 0;
    u32 seeds = environment_number("STORM_SEEDS", 24);
    for (u32 seed = 0; seed < seeds; seed++) {
        Problem problem;
        bool passed = storm_run(check_arena(), seed, &compared, &problem);
        check_context("seed %u: %s", seed, problem.text);
        CHECK(passed);
    }
    CHECK(compared > (u64)seeds * 1000);
}

int main(void) {
    RUN(every_confirmed_tick_equals_an_offline_run_in_any_weather);
    return check_finish();
}
