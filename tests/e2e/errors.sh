#!/usr/bin/env bash
# What cannot start says what is wrong, on standard error and in --report, with the right status.
. "$(dirname "$0")/lib/harness.sh"
. "$(dirname "$0")/lib/probe.sh"

# ends_with STATUS PATTERN FLAG...: the pattern is an extended regular expression.
ends_with() {
    start_small one "${@:3}"
    finish one "$1"
    expect_equal "$(report one result)" error
    [[ $(report one message) =~ $2 ]] || fail "\"$(report one message)\" does not match \"$2\""
    expect_contains "$(output one)" "$(report one message)"
    [[ ! $(report one message) =~ \\[^\ ]*/ ]] || fail "mixed slashes: $(report one message)"
}

wrong_flags_are_named_and_exit_with_2() {
    ends_with 2 '"--lcoal" is not a flag' --lcoal
    ends_with 2 '--ticks takes a number.*"soon"' --local --ticks soon
    ends_with 2 '--mode takes caltrops, handoff or trials, not "chess"' --local --mode chess --ticks 1
    ends_with 2 '"127.0.0.1:99999" is not an address' --join 127.0.0.1:99999 --headless
}

a_missing_or_broken_dll_is_named() {
    local flags=(--local --headless --ticks 10)
    install_game
    head -c 300000 "$DLL" >half.dll
    rm "$DLL"
    ends_with 1 'game\.dll' "${flags[@]}"
    ends_with 1 'half\.dll: it is cut off' "${flags[@]}" --game half.dll
    ends_with 1 'retcon\.exe: it is not a DLL' "${flags[@]}" --game "$EXE"
}

a_missing_or_broken_level_is_named_with_its_line() {
    local flags=(--local --headless --ticks 10 --level yard.txt)
    ends_with 1 'yard\.txt' "${flags[@]}"
    write_yard yard.txt
    edit . yard.txt '7s/^./?/'
    ends_with 1 'yard\.txt: line 7: .*\?' "${flags[@]}"
}

a_missing_or_broken_replay_is_named() {
    ends_with 1 'match\.retcon' --replay match.retcon --headless
    echo 'These are words.' >match.retcon
    ends_with 1 'match\.retcon: it is not a Retcon recording' match.retcon --ticks 10
    play one --local --headless --ticks 10 --record match.retcon
    ends_with 1 '--seek 11 is past the end' --replay match.retcon --headless --seek 11
    truncate -s 100 match.retcon
    ends_with 1 'match\.retcon: it is cut off before its first state' match.retcon --headless
}

# without PATH PATTERN
without() {
    mv "$ASSETS/$1" aside
    ends_with 1 "$2" --local --ticks 10
    mv aside "$ASSETS/$1"
}

# with_broken PATH
with_broken() {
    cp "$ASSETS/$1" aside
    truncate -s 30 "$ASSETS/$1"
    ends_with 1 "${1/\//.}" --local --ticks 10
    mv aside "$ASSETS/$1"
}

a_missing_kind_of_asset_is_named() {
    install_game
    without sprites 'sprites\\[a-z_]*\.png is missing'
    without sounds 'sounds\\[a-z_]*\.wav is missing'
    without shaders 'shaders\\sprites\.hlsl is missing'
    without required.txt 'required\.txt.*zip again'
    rm -r "${ASSETS:?}"/*
    ends_with 1 'required\.txt.*zip again' --local --ticks 10 --headless
}

a_single_missing_asset_is_named() {
    install_game
    without sprites/cards.png 'sprites\\cards\.png is missing'
    without sounds/fumble.wav 'sounds\\fumble\.wav is missing'
    rm "$ASSETS/levels/caltrops/dojo.txt"
    ends_with 1 'dojo\.txt is missing' --local --ticks 10 --headless
    expect_equal "$(grep -v '^#' "$ROOT/assets/required.txt" | sort)" \
        "$(cd "$ROOT/assets" && find levels shaders sounds sprites -type f | sort)"
}

a_broken_asset_of_each_kind_is_named() {
    install_game
    with_broken sprites/props.png
    with_broken sounds/jump.wav
    with_broken shaders/sprites.hlsl
}

a_recording_that_cannot_be_written_is_named() {
    touch plain
    ends_with 1 'plain/match\.retcon' --local --headless --ticks 10 --record plain/match.retcon
}

TOGETHER=3 run_tests wrong_flags_are_named_and_exit_with_2 a_missing_or_broken_dll_is_named \
    a_missing_or_broken_level_is_named_with_its_line a_missing_or_broken_replay_is_named \
    a_missing_kind_of_asset_is_named a_single_missing_asset_is_named \
    a_broken_asset_of_each_kind_is_named a_recording_that_cannot_be_written_is_named
