#!/usr/bin/env bash
# Bad art, saved while the real exe plays. tests/unit/assets_test.c has the other cases.
. "$(dirname "$0")/lib/harness.sh"
. "$(dirname "$0")/lib/probe.sh"

# paint SHEET SIZE COLOUR
paint() {
    convert -size "$2" "xc:#$3" "PNG24:$WORK/new.png"
    put_in_place "$WORK/new.png" "$ASSETS/sprites/$1.png"
}

# shows COLOUR
shows() {
    screenshot one seen.png &&
        [[ $(convert seen.png -alpha off -depth 8 -format %c histogram:info:) == *"#$1"* ]]
}

bad_sheets_are_named_and_the_good_ones_stay() {
    install_game
    paint tiles_dojo 256x64 00FF00
    echo 'resource fork' | tee "$ASSETS"/{sprites/._logo.png,sounds/._jump.wav} >/dev/null
    write_yard yard.txt
    start_small one --local --level yard.txt
    eventually shows 00FF00

    paint backdrop_dojo 1920x1080 FF00FF
    wait_for_log one 'Keeping the last good one.*backdrop_dojo.png: at 1920 by 1080'
    shows 00FF00
    expect_failure shows FF00FF
    paint backdrop_dojo 480x810 FF00FF
    eventually shows FF00FF

    paint ninja_heron 16x16 00FFFF
    wait_for_log one 'ninja_heron.png is 16 by 16 pixels, and the game needs at least'
    expect_equal "$(log one | grep -c 'last good one\|Leaving a file out')" 1
}

run_tests bad_sheets_are_named_and_the_good_ones_stay
