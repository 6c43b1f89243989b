#!/usr/bin/env bash
# Builds, runs and tests on Debian, with MinGW-w64 and Wine. `./build.sh help` lists the commands.
# This installs what a command needs; the driver in src/builder does the building.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
. "$root/src/builder/wine.sh"

DEMONSTRATION_TICKS=600
export RETCON_OBJECTS=${RETCON_OBJECTS-$RETCON_CACHE/objects}

install_for() {
    local wanted=("${BUILD_PACKAGES[@]}")
    case $1 in
    run | wine) wanted+=("${WINE_PACKAGES[@]}") ;;
    test) wanted+=("${TEST_PACKAGES[@]}") ;;
    bench) wanted+=(lld valgrind) ;;
    fuzz) wanted+=("${SANITIZER_PACKAGES[@]}") ;;
    lint) wanted+=("${LINT_PACKAGES[@]}") ;;
    package) wanted+=("${PACKAGING_PACKAGES[@]}") ;;
    esac
    [[ " $* " != *" --windows "* ]] || wanted+=("${WINE_PACKAGES[@]}")
    need_packages "${wanted[@]}"
}

# Takes the place of the shell that calls it.
drive() {
    # With a random layout, one start of Wine in 8,000 finds its heap where a page of Windows must
    # be, and fails. The tests start it over a thousand times.
    local layout=()
    [[ ${1:-} != test ]] || ! setarch -R true 2>/dev/null || layout=(setarch -R)
    cd "$root"
    if ! build/driver/driver is-current 2>/dev/null; then
        mkdir -p build/driver
        gcc -std=c11 -Isrc src/builder/*.c src/base/*.c -o "build/driver/.$BASHPID"
        mv "build/driver/.$BASHPID" build/driver/driver
    fi
    UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1} exec "${layout[@]}" build/driver/driver "$@"
}

# The prefix lasts, because the game keeps its settings and replays there.
play_on_display() {
    compgen -G '/dev/dri/renderD*' >/dev/null || use_software_vulkan
    wine_prefix "$RETCON_DATA/prefix"
    exec wine "$root/build/retcon.exe" "$@"
}

# Nobody can press a key on a virtual display, so whatever runs there is given bots and an end.
play_without_display() {
    local flags=("$@") given=" $* "
    local screenshot=$root/build/screenshot.png replay=$root/build/match.retcon
    if [[ ! $given =~ \ --(headless|help|version)\  ]]; then
        say "there is no display, so this runs on a virtual one"
        [[ $given =~ \ --(local|host|join|watch|replay)[\ =] ]] || flags+=(--local)
        if [[ ! $given =~ \ --(replay|ticks)[\ =] ]]; then
            flags+=(--ticks "$DEMONSTRATION_TICKS")
            [[ $given =~ \ --(bot|watch)[\ =] ]] || flags+=(--bot hard)
            [[ $given =~ \ --record[\ =] ]] || flags+=(--record "$replay")
            [[ $given =~ \ --screenshot[\ =] ]] || flags+=(--screenshot "$screenshot")
        fi
        say "retcon.exe ${flags[*]}"
    fi
    trap wine_stop EXIT
    wine_start
    wine "$root/build/retcon.exe" "${flags[@]}"
    [[ " ${flags[*]} " != *" $screenshot "* ]] || say "the last frame is in $screenshot"
    [[ " ${flags[*]} " != *" $replay "* ]] || say "the replay is in $replay"
}

install_for "${@:-all}"
case ${1:-} in
run)
    shift
    profile=()
    [[ ${1:-} != --debug ]] || { profile=(--debug) && shift; }
    (drive all "${profile[@]}") >&2
    if [[ -n ${DISPLAY:-} ]]; then
        play_on_display "$@"
    else
        play_without_display "$@"
    fi
    ;;
wine) exec "$root/src/builder/wine.sh" "${@:2}" ;;
*) drive "$@" ;;
esac
