#!/usr/bin/env bash
# What a release stored opens in the real exe, and will in a later release: here, a DLL with a
# second rules version and an added field.
. "$(dirname "$0")/lib/harness.sh"

GOLDEN=$ROOT/tests/golden/1

a_second_rules_version_plays_the_first_ones_files() {
    local change='state->added++; state->random += state->rules_version >= 2;'
    variant later \
        src/game/sim/state.h 's/define RULES_VERSION ([0-9]+)/define RULES_VERSION (\1 + 1)/' \
        src/game/sim/state.h 's/VALUE\(u32, tick,/VALUE(u32, added, 0, UINT32_MAX) &/' \
        src/game/sim/sim.c "s/state->tick\+\+;/& $change/"
    local mode later=(--game later/build/game.dll)
    for mode in caltrops handoff; do
        play now --replay "$GOLDEN/$mode.retcon" --headless
        play later_one --replay "$GOLDEN/$mode.retcon" --headless "${later[@]}"
        expect_equal "$(report now message)$(report later_one message)" ""
        expect_equal "$(report later_one ticks)" "$(report now ticks)"
        # A replay's hash is of the layout that it was recorded in.
        expect_equal "$(report later_one hash)" "$(report now hash)"
    done

    mkdir -p saved/saves
    cp "$GOLDEN/caltrops_save.retcon" saved/saves/slot_1.retcon
    cp "$GOLDEN/handoff_save.retcon" saved/saves/slot_2.retcon
    start saved --record loaded.retcon "${later[@]}"
    wait_for_log saved 'Activity: title'
    press saved F7
    wait_for_log saved 'Match: caltrops'
    press saved F6 F7
    wait_for_log saved 'Loaded slot 2'
    kill_instance saved

    play own --local --headless --bot hard --ticks 600 --record own.retcon "${later[@]}"
    start back --replay own.retcon --headless
    finish back 1
    expect_contains "$(report back message)" "unreleased rules"
}

run_tests a_second_rules_version_plays_the_first_ones_files
