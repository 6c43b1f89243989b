#!/usr/bin/env bash
# Matches that change level, in the real exe.
. "$(dirname "$0")/lib/harness.sh"

# Rounds of a few seconds, so that a short run sees many levels.
QUICK=(--rule rotation=2 --rule sudden_death=1 --rule blade_speed=400 --headless --bot random)

# Makes bare/, a copy of the assets whose only Caltrops level is Dojo.
strip_levels() {
    cp -r "$ROOT/assets" bare
    find bare/levels/caltrops -name '*.txt' ! -name dojo.txt -delete
    sed -i '\|^levels/caltrops/|d' bare/required.txt
}

a_recording_carries_its_levels_and_passes_the_sync_test() {
    strip_levels
    play all --local "${QUICK[@]}" --players 4 --seed 5 --ticks 3000 --sync-test --record all.retcon
    play again --replay all.retcon --headless --assets bare
    expect_equal "$(report again hash) $(report again message)" "$(report all hash) "
    play one --local "${QUICK[@]}" --players 4 --seed 5 --ticks 3000 --assets bare
    expect_different "$(report one hash)" "$(report all hash)"
}

a_guest_needs_none_of_the_hosts_levels() {
    strip_levels
    start host --host 7811 "${QUICK[@]}" --seed 5 --ticks 800
    play guest --join 127.0.0.1:7811 --headless --bot random --ticks 800 --assets bare
    finish host
    expect_equal "$(report guest hash) $(report guest desyncs)" "$(report host hash) 0"
    has_logged guest 'Match: caltrops'
    expect_failure has_logged guest 'level Dojo'
}

run_tests a_recording_carries_its_levels_and_passes_the_sync_test \
    a_guest_needs_none_of_the_hosts_levels
