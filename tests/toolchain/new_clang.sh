# A player's compiler is newer than Debian's, and knows more warnings.
WITHOUT_WINE=yes
. "$(dirname "$0")/lib/trees.sh"

VERSION=23
CLANG=$RETCON_CACHE/clang-$VERSION

fetch_clang() {
    say "downloading clang $VERSION from conda-forge into $1"
    micromamba create --quiet --yes --prefix "$1" --channel conda-forge "clang-$VERSION" >/dev/null
}

download() {
    ! command -v micromamba >/dev/null || cached "clang-$VERSION" fetch_clang
}

the_game_compiles_without_a_warning() {
    command -v micromamba >/dev/null || skip "a new clang needs micromamba"
    [[ -e $CLANG.done ]] || skip "micromamba could not get clang-$VERSION from conda-forge"
    local warnings
    mapfile -t warnings < <(xargs -n 1 <"$ROOT/src/builder/warnings.txt")
    cd "$ROOT"
    # windows.h includes the vector intrinsics, which are slow to read and which we do not use.
    find src -name '*.c' ! -name '*_posix.c' -exec "$CLANG/bin/clang-$VERSION" -fsyntax-only \
        --target="$CROSS" --sysroot="/usr/$CROSS" -std=c11 -D__USE_MINGW_ANSI_STDIO=1 -Isrc \
        -Ibuild/generated -D__X86INTRIN_H "${warnings[@]}" -Werror {} +
}

run_tests the_game_compiles_without_a_warning
