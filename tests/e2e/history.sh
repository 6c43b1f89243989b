#!/usr/bin/env bash
# The history in the real exe.
WINE_SCREEN=800x600 # for small windows, which a software GPU fills sooner
. "$(dirname "$0")/lib/harness.sh"
. "$(dirname "$0")/lib/menus.sh"

# has_record NAME "MATCHES WON LOST TOGETHER"
has_record() {
    tr -d '\r' <"$WORK/both/history.txt" | tr -s ' ' | grep -q " $2 $1\$"
}

# Both windows confirm the same last tick, and so save at the same moment.
two_windows_with_one_folder_each_keep_their_side_of_a_match() {
    write_quick_level "$WORK/both"
    printf '2026-01-02 03:04 5 3 2 0 Женя\n' >"$WORK/both/history.txt"
    local both=(--data-dir "$WORK/both" --bind 127.0.0.1)
    echo 'name = Łucja' >"$WORK/both/settings.txt"
    background host wine "$EXE" "${both[@]}" --host 7777 \
        --level "$WORK/both/levels/caltrops/quick.txt"
    eventually has_logged both 'Activity: hosting'
    echo 'name = Женя' >"$WORK/both/settings.txt"
    background guest wine "$EXE" "${both[@]}" --join 127.0.0.1:7777
    eventually has_record Łucja '1 1 0 0'
    eventually has_record Женя '6 3 3 0'
}

run_tests two_windows_with_one_folder_each_keep_their_side_of_a_match
