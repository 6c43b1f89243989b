# The simulation reaches the same hashes whichever compiler builds it, optimised or not.
. "$(dirname "$0")/lib/trees.sh"

# expect_golden_hashes COMPILER [RUNNER]
expect_golden_hashes() {
    local level sources
    cd "$ROOT"
    mapfile -t sources < <(find src/base src/kit/physics src/kit/{level,record,setup,tuning}.c \
        src/game/{sim,*/rules,*/golden.c} -name '*.c')
    for level in -O0 -O2; do
        "$1" -std=c11 "$level" -Isrc -Itests "${sources[@]}" src/engine/timeline/fields.c \
            src/engine/timeline/golden.c tests/support/check.c tests/unit/golden_test.c \
            -o "$WORK/golden$level.exe"
        "${@:2}" "$WORK/golden$level.exe"
    done
}

gcc_reaches_the_golden_hashes() {
    expect_golden_hashes gcc
}

clang_reaches_the_golden_hashes() {
    expect_golden_hashes clang
}

mingw_reaches_the_golden_hashes() {
    expect_golden_hashes "$CROSS-gcc" wine
}

run_tests gcc_reaches_the_golden_hashes clang_reaches_the_golden_hashes \
    mingw_reaches_the_golden_hashes
