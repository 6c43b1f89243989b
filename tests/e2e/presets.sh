#!/usr/bin/env bash
# Presets and variants in the real exe.
. "$(dirname "$0")/lib/harness.sh"

# Each seed turns on about half of the variants that --list-rules names.
seeded_mixes_pass_the_sync_test_and_replay() {
    play list --list-rules --mode caltrops
    local seed name rules variants
    variants=$(output list | awk '/a variant,/ { print $1 }')
    expect_equal "$(wc -w <<<"$variants")" 20
    for seed in 1 2 3; do
        RANDOM=$seed
        rules=()
        for name in $variants; do
            rules+=(--rule "$name=$((RANDOM % 2))")
        done
        play mix --local --headless --bot normal --seed "$seed" --players $((seed + 1)) \
            --ticks 2400 --sync-test --record "$seed.retcon" --rule rotation=2 "${rules[@]}"
        play again --replay "$seed.retcon" --headless
        expect_equal "$(report again hash)" "$(report mix hash)"
    done
}

a_players_own_preset_plays_as_its_rules_do() {
    mkdir -p own/presets
    printf 'ice = on\r\nbombs = 1\r\n' >"own/presets/Zoë's.txt"
    local match=(--local --headless --bot random --seed 1 --ticks 600)
    play own "${match[@]}" --preset "zoë's"
    play flags "${match[@]}" --rule ice=1 --rule bombs=1
    expect_equal "$(report own hash)" "$(report flags hash)"
}

run_tests seeded_mixes_pass_the_sync_test_and_replay a_players_own_preset_plays_as_its_rules_do
