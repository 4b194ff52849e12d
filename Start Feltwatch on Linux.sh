#!/bin/sh
# Finds a Python that will do, and starts Feltwatch with it.

# A file manager gives no window, so open one.
if [ ! -t 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ $# = 0 ]; then
    for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            exec $terminal /bin/sh "$(realpath "$0")"
        fi
    done
fi

stop() {
    printf '%s\n' "$@" "" "Press Enter to close this window."
    read -r _
    exit 1
}

run="$(dirname "$0")/run.py"
[ -f "$run" ] || stop "Feltwatch is still inside its zip file, or this file has been moved out of its folder." \
    "Right-click the zip, choose Extract, and start Feltwatch in the folder that this makes."

for python in "$(dirname "$0")/.venv/bin/python" python3 python3.13 python3.12 python3.11 python3.14; do
    if reason=$("$python" "$run" check-python 2>/dev/null); then
        "$python" "$run" "$@" || stop
        exit
    fi
    [ -n "$why" ] || why=$reason
done

case $why in *"sudo apt"*) stop "$why" "Then start Feltwatch again." ;; esac
stop "${why:-Feltwatch needs Python, which is free, and this computer has none that it can use}." \
    "Type one of these in a terminal, and then start Feltwatch again." \
    "    Debian 12, Ubuntu 24.04, or later:  sudo apt install python3 python3-venv" \
    "    Ubuntu 22.04 and Mint 21:           sudo apt install python3.11 python3.11-venv" \
    "    Fedora:                             sudo dnf install python3.13" \
    "On any other Linux, install its package of Python 3.13."
