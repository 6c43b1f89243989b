#!/usr/bin/env bash
# Four real exes behind four NATs. It runs by itself, since under Wine every datagram of a script
# goes through one server, and the host relays for three pairs.
. "$(dirname "$0")/lib/harness.sh"
. "$LIBRARY/lab.sh"

download() {
    use_lab_servers
}

# Only the host's router opens a port. Two guests are behind symmetric NATs, so no punch joins them.
four_play_from_one_code_though_two_cannot_reach_each_other() {
    local name invite all=(--headless --bot random --ticks 420)
    make_internet
    home host 1
    home bob 2
    home cat 3 fully-random
    home dan 4 fully-random
    serve_ports host-router enable_natpmp=yes enable_upnp=no
    on host start host --host --players 4 "${all[@]}"
    invite=$(code host Invite)
    for name in bob cat dan; do
        on "$name" start "$name" --join "$invite" "${all[@]}"
    done
    for name in host bob cat dan; do
        finish "$name"
        expect_equal "$(report "$name" result) $(report "$name" hash)" "ok $(report host hash)"
    done
    expect_contains "$(log cat)" 'Reaching dan through another player'
    expect_failure has_logged cat 'Reaching host through'
}

run_tests four_play_from_one_code_though_two_cannot_reach_each_other
