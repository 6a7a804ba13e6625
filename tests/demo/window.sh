#!/usr/bin/env bash
# maskcast-demo in a real window, with real key presses. DEMO and PAINT name the programs.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/../command/harness.sh"

# Waits for a command to succeed, so that a slow machine only takes longer.
await() {
    local try
    for ((try = 0; try < 600; try++)); do
        ! "$@" >/dev/null 2>&1 || return 0
        sleep 0.05
    done
    fail "gave up waiting for: $*"
}

test_a_window_takes_keys_clicks_and_saves() {
    { command -v Xvfb && command -v xdotool; } >/dev/null || skip 'needs Xvfb and xdotool'
    level map.png
    Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp 3>display 2>/dev/null &
    started=("$!")
    trap 'kill "${started[@]}" 2>/dev/null || true; wait' EXIT
    await test -s display
    DISPLAY=:$(<display)
    export DISPLAY

    # Graphics drivers and Xlib keep memory that the leak checker would blame on the demo.
    SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
        ASAN_OPTIONS=detect_leaks=0 "$DEMO" map.png --size 600x400 >stdout 2>stderr &
    started+=("$!")
    await xdotool search --onlyvisible --name 'map.png - maskcast'
    local window
    window=$(xdotool search --name 'map.png - maskcast')
    xdotool mousemove --window "$window" 300 200 windowfocus --sync "$window"

    xdotool key F5 keydown Right
    await grep -q 'Saved ./map.take-1.replay' stderr
    xdotool keyup Right
    has map.take-1.replay 'expect goal exit'

    xdotool key 3 click 1 key F2
    await grep -q 'Saved ./map.edit-1.png' stderr
    (($(paint map.edit-1.png count 000000) > 2900)) || fail 'the click painted nothing'

    flat_map map.png 000000:0,80,10,10
    await grep -q 'Reloaded map.png' stderr

    xdotool key ctrl+q
    await test -s stdout
    wait "${started[1]}"
    has stdout 'goal exit'
}

run_tests "$@"
