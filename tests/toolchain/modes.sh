# A mode is one folder and one line: a third is added that way, and played in the real exe.
. "$(dirname "$0")/lib/trees.sh"
. "$(dirname "$0")/lib/tag.sh"

GAME=(--game tag/build/game.dll)

build_with_tag() {
    copy_tree tag
    write_tag_mode "$WORK/tag/src/game/tag"
    variant tag src/game/modes.h '/handoff/a #include "game/tag/mode.h"'
}

a_third_mode_plays_and_replays_beside_the_others() {
    build_with_tag
    play first "${GAME[@]}" --local --mode tag --bot hard --ticks 600 --headless --record tag.retcon
    expect_contains "$(log first)" "Match: tag"
    play again "${GAME[@]}" --replay tag.retcon --seek 570 --ticks 600 \
        --screenshot "$WORK/results.png"
    expect_equal "$(report again hash)" "$(report first hash)"
    expect_between "$(colour_count "$WORK/results.png")" 16 1000000

    play old "${GAME[@]}" --replay "$ROOT/tests/golden/1/handoff.retcon" --headless
    expect_equal "$(report old message)$(report old ticks)" 18000

    a_missing_piece_is_named
}

a_missing_piece_is_named() {
    variant tag src/game/tag/view/view.c '/\.draw_ground = /d'
    start lacking "${GAME[@]}" --local --mode tag --headless --ticks 1
    finish lacking 1
    expect_contains "$(report lacking message)" "tag_view has no draw_ground"

    rm "$WORK/tag/src/game/tag/bot/bot.c"
    expect_failure "$WORK/tag/build.sh" game >said.txt
    expect_contains "$(<said.txt)" tag_bot_play
}

run_tests a_third_mode_plays_and_replays_beside_the_others
