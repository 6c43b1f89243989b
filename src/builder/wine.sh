#!/usr/bin/env bash
# The environment in which Wine runs our programs.
#   Sourced:  wine_start gives this shell a private prefix and X display; wine_stop ends them.
#   Run:      wine.sh COMMAND... does both around one command.

. "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

export LANG=C.UTF-8 LC_ALL=C.UTF-8 WINEDEBUG=${WINEDEBUG:--all}
# Without these two, starting takes ten times the time and memory.
export VKD3D_CONFIG=virtual_heaps WINE_D3D_CONFIG=renderer=vulkan
# No dialog may wait for a click: neither the Mono and Gecko installers nor the crash debugger.
export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d'

make_wine_template() {
    say "making a Wine prefix in $1"
    export WINEPREFIX=$1
    unset DISPLAY WAYLAND_DISPLAY
    # UseTakeFocus lets a window be focused where there is no window manager.
    timeout 300 wine wineboot -i >/dev/null 2>&1 &&
        timeout 60 wine winecfg -v win10 >/dev/null 2>&1 &&
        timeout 60 wine reg add 'HKCU\Software\Wine\X11 Driver' /v UseTakeFocus /d N /f \
            >/dev/null 2>&1 &&
        timeout 60 wineserver -w
}

need_wine_template() {
    local name
    name=wine-$(stat -Lc %Y "$(command -v wine)") # a new Wine gets a new template
    WINE_TEMPLATE=$RETCON_CACHE/$name
    if ! cached "$name" make_wine_template; then
        say "Wine could not make a prefix in $WINE_TEMPLATE"
        return 1
    fi
}

# Fills the cache. Nothing after this needs the network.
wine_prepare() {
    use_software_vulkan && need_wine_template
}

# wine_prefix FOLDER: uses that prefix, making it first if need be. It borrows the 700 MB of
# C:\windows from a template in the cache, so a new one costs a few milliseconds.
wine_prefix() {
    need_wine_template || return 1
    local template=$WINE_TEMPLATE
    export WINEPREFIX=$1
    [[ $(readlink "$1/drive_c/windows") != "$template/drive_c/windows" ]] || return 0
    mkdir -p "$1/drive_c" &&
        cp -a "$template"/{*.reg,.update-timestamp,dosdevices} "$1" &&
        cp -a "$template/drive_c/users" "$1/drive_c" &&
        ln -sfn "$template/drive_c/windows" "$1/drive_c/windows"
}

# The display is numbered after its process, which is unique across network namespaces too.
start_virtual_display() {
    local number
    mkfifo "$WINE_FOLDER/display"
    (exec Xvfb ":$BASHPID" -displayfd 3 -screen 0 "${WINE_SCREEN:-1920x1080}x24" -nolisten tcp \
        -noreset 3>"$WINE_FOLDER/display" >"$WINE_FOLDER/display.log" 2>&1) &
    WINE_DISPLAY_PID=$!
    if ! read -r -t 60 number <"$WINE_FOLDER/display"; then
        say "Xvfb did not start: $(cat "$WINE_FOLDER/display.log")"
        return 1
    fi
    export DISPLAY=:$number
    unset WAYLAND_DISPLAY
}

# wine_boot [WRAPPER...]: started here, Wine's services stay up between programs and hold none of
# their pipes open.
wine_boot() {
    "$@" wineserver -p300 >/dev/null 2>&1 </dev/null &&
        "$@" timeout 120 wine cmd /c exit >/dev/null 2>&1 </dev/null
}

wine_start() {
    WINE_FOLDER=$(mktemp -d -t retcon-wine.XXXXXX) && wine_prepare &&
        wine_prefix "$WINE_FOLDER/prefix" && start_virtual_display && wine_boot env
}

wine_stop() {
    [[ -n ${WINE_FOLDER:-} ]] || return 0
    WINEPREFIX=$WINE_FOLDER/prefix wineserver -k 2>/dev/null || true
    if [[ -n ${WINE_DISPLAY_PID:-} ]]; then
        kill "$WINE_DISPLAY_PID" 2>/dev/null || true
        wait "$WINE_DISPLAY_PID" 2>/dev/null || true
    fi
    rm -rf "$WINE_FOLDER"
    unset WINE_FOLDER WINE_DISPLAY_PID
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    trap wine_stop EXIT
    wine_start && "$@"
fi
