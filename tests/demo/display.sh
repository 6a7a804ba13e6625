# shellcheck shell=bash
# A display for tests of real windows. Processes that are added to `started` end with the test.

# Waits for a command to succeed, so that a slow machine only takes longer.
await() {
    local try
    for ((try = 0; try < 600; try++)); do
        ! "$@" >/dev/null 2>&1 || return 0
        sleep 0.05
    done
    fail "gave up waiting for: $*"
}

start_display() {
    { command -v Xvfb && command -v xdotool; } >/dev/null || skip 'needs Xvfb and xdotool'
    Xvfb -noreset -displayfd 3 -screen 0 800x600x24 -nolisten tcp 3>display 2>/dev/null &
    started=("$!")
    trap 'kill "${started[@]}" 2>/dev/null || true; wait' EXIT
    await test -s display
    DISPLAY=:$(<display)
    export DISPLAY
}
