#!/usr/bin/env bash
# Trials in the real exe, from the title and with real keys.
. "$(dirname "$0")/lib/harness.sh"
. "$(dirname "$0")/lib/menus.sh"

a_run_is_saved_and_its_replay_plays() {
    local row
    mkdir -p one/levels/trials
    {
        echo 'name = Dash'
        for ((row = 0; row < 14; row++)); do
            echo '..............................'
        done
        echo '..1..*...!....................'
        echo '##############################'
    } >one/levels/trials/dash.txt
    start one
    wait_for_log one 'Activity: title'
    press one Down Down Down Return Up Up Return
    wait_for_log one 'Activity: local'
    hold one a 0.5
    press one r
    focus one
    xdotool keydown d
    eventually grep -qs '^gold [0-9.]* Dash ; r[0-9]*$' one/trials.txt
    xdotool keyup d
    sleep 2
    press one Down Return
    wait_for_log one 'Activity: replay'
    play check --replay "$(find one/replays -name '*.retcon' -printf '%T@ %p\n' | sort -n |
        tail -1 | cut -d' ' -f2-)" --headless
    expect_equal "$(report check result)" ok
}

a_trial_is_refused_online() {
    start host --host 7777 --mode trials --headless
    finish host 2
    output host | grep -q 'for one player' || fail "no cause was given"
}

run_tests a_run_is_saved_and_its_replay_plays a_trial_is_refused_online
