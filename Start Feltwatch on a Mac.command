#!/bin/sh
# Finds a Python that will do, and starts Feltwatch with it.

stop() {
    printf '%s\n' "$@" "" "Press Return to finish."
    read -r _
    exit 1
}

run="$(dirname "$0")/run.py"
[ -f "$run" ] || stop "This file has been moved out of Feltwatch's folder, or that folder is still in its zip." \
    "Double-click the zip, and start Feltwatch in the folder that this makes."

# Python's own installer, and Homebrew's, may have left the PATH as it was.
for version in 3.13 3.12 3.11 3.14; do
    PATH="$PATH:/Library/Frameworks/Python.framework/Versions/$version/bin"
done
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"

for name in "$(dirname "$0")/.venv/bin/python" python3.13 python3.12 python3.11 python3.14 python3; do
    python=$(command -v "$name") || continue
    case $python in /usr/bin/*) continue ;; esac # Apple's is too old, or only offers to install the developer tools
    if reason=$("$python" "$run" check-python 2>/dev/null); then
        "$python" "$run" "$@" || stop
        exit
    fi
    [ -n "$why" ] || why=$reason
done

installer=https://www.python.org/ftp/python/3.13.9/python-3.13.9-macos11.pkg
printf '%s\n' "${why:-Feltwatch needs Python, which is free, and this Mac has none that it can use}." "" \
    "  1. Download Python 3.13 from $installer" \
    "  2. Open that file, and follow its steps." \
    "  3. Start Feltwatch again." "" \
    "Press Return to download it in your browser now, or close this window."
read -r _ && open "$installer"
exit 1
