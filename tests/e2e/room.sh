#!/usr/bin/env bash
# Three windows meet in a room and play, all through their menus and with real keys.
WINE_SCREEN=800x600 # for small windows, which a software GPU fills sooner
. "$(dirname "$0")/lib/harness.sh"
. "$(dirname "$0")/lib/menus.sh"

# leave_from_results NAME: for `eventually`, since the results ignore early presses.
leave_from_results() {
    press "$1" Escape Up Return
    sleep 0.5
    has_logged "$1" 'Activity: title' 2
}

four_people_in_three_windows_play_and_outlast_their_host() {
    write_quick_level "$WORK/host"
    start host --rule wins=1
    wait_for_log host 'Activity: title'
    press host Down Return Down Down Left Left Left Up Up Return # Host, the last level, Open the room
    wait_for_log host 'Activity: hosting'
    start pair
    join_from_title pair
    wait_for_log pair 'Activity: lobby'
    press pair l # a second person takes the keyboard's right half
    start third
    join_from_title third
    wait_for_log third 'Activity: lobby'
    for name in host pair third; do
        press "$name" Return # Ready
    done
    for name in host pair third; do
        wait_for_log "$name" 'Result: ([0-9]+ to ){3}[0-9]'
    done

    eventually leave_from_results host
    wait_for_log pair 'You host the room now'
    press pair Escape Up Up Return # Back to the lobby
    wait_for_log third 'Activity: lobby' 2
    press pair Up Right Return Up Right Return Right Return # People, the third, Remove, yes
    wait_for_log third 'Notice: .*removed'
    wait_for_log pair 'Activity: hosting'
}

run_tests four_people_in_three_windows_play_and_outlast_their_host
