#!/usr/bin/env bash
# Caltrops for three and four in the real exe.
. "$(dirname "$0")/lib/harness.sh"

# passes_the_sync_test NAME FLAG...: through a match and into its rematch. Its recording replays.
passes_the_sync_test() {
    play "$1" --local --headless --bot normal --seed 1 --rule wins=2 --ticks 9000 --sync-test \
        --record "$1.retcon" "${@:2}"
    expect_equal "$(report "$1" ticks)" 9000
    play "$1_again" --replay "$1.retcon" --headless
    expect_equal "$(report "$1_again" hash)" "$(report "$1" hash)"
}

three_pass_the_sync_test() {
    passes_the_sync_test three --players 3
}

four_pass_the_sync_test() {
    passes_the_sync_test four --players 4 --rule ninja1=3 --rule ninja4=3
}

teams_pass_the_sync_test_on_a_level_with_two_starts() {
    cp "$ROOT/tests/golden/1/caltrops_level.txt" old.txt
    passes_the_sync_test teams --players 4 --rule teams=1 --level old.txt
}

TOGETHER=2 run_tests three_pass_the_sync_test four_pass_the_sync_test \
    teams_pass_the_sync_test_on_a_level_with_two_starts
