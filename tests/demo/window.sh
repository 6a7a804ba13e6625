#!/usr/bin/env bash
# maskcast-demo in a real window, with real key presses. DEMO and PAINT name the programs.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/../command/harness.sh"
# shellcheck source=tests/demo/display.sh
source "$(dirname "$0")/display.sh"

# Opens map.png, and leaves its id in `process`.
open_window() {
    # Graphics drivers and Xlib keep memory that the leak checker would blame on the demo.
    SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
        ASAN_OPTIONS=detect_leaks=0 "$DEMO" map.png --size 600x400 >stdout 2>stderr &
    process=$!
    started+=("$process")
    await xdotool search --onlyvisible --name 'map.png - maskcast'
    local window
    window=$(xdotool search --name 'map.png - maskcast')
    xdotool mousemove --window "$window" 300 200 windowfocus --sync "$window"
}

test_a_window_takes_keys_clicks_and_saves() {
    start_display
    level map.png
    open_window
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
    wait "$process"
    has stdout 'goal exit'
}

test_a_window_paints_a_role_on_a_grid_undoes_and_saves_the_tuning() {
    start_display
    level map.png
    echo '; mine' >>map.ini
    open_window
    xdotool key l period period click 1 key comma mousemove_relative 60 0 click 1
    xdotool key ctrl+z ctrl+z ctrl+shift+z F2
    await grep -q 'Saved ./map.edit-1.png' stderr
    (($(paint map.edit-1.png count ff0000) == 64)) || fail 'the hazard is not one cell'
    lacks map.edit-1.ini one_way

    xdotool key t Down Right F3
    await grep -q 'Saved the tuning' stderr
    has map.ini 'width = 13'
    has map.ini '; mine'
}

test_a_key_shows_where_the_way_breaks() {
    start_display
    level map.png 000000:100,20,20,70
    printf '[level]\ntop = open\n' >>map.ini
    open_window
    xdotool key b
    await grep -q 'The way to exit breaks where' stderr
}

test_keys_climb_and_dash() {
    start_display
    level map.png c8a0ff:13,40,14,50
    printf '[colours]\nladder = c8a0ff\n[item top]\nrect = 16, 13, 8, 4\n' >>map.ini
    printf 'grants = dash_distance=160\n[goal high]\nrect = 150, 0, 8, 40\n' >>map.ini
    open_window
    xdotool key F5 keydown Up
    await grep -q 'With top' stderr
    xdotool keyup Up key z
    await grep -q 'Saved ./map.take-1.replay' stderr
    has map.take-1.replay 'rules 2'
    has map.take-1.replay 'expect goal high'
}

test_a_signal_to_quit_saves_the_painting() {
    start_display
    level map.png
    local signal number=0
    for signal in TERM HUP; do
        # Under nohup, the signal is ignored by all that the test starts.
        ! sh -c "kill -s $signal \$\$" || continue
        open_window
        xdotool key 3 click 1 key F12
        await grep -q 'Saved ./map.screen-' stderr
        kill -s "$signal" "$process"
        wait "$process"
        number=$((number + 1))
        (($(paint "map.unsaved-$number.png" count 000000) > 2900)) || fail "$signal lost it"
    done
}

# Each row of the input is a layout, and X's codes for the keys that mean I and Q in it.
try_layouts() {
    command -v setxkbmap >/dev/null || skip 'needs setxkbmap'
    start_display
    level map.png
    local layout invert quit
    while read -r layout invert quit; do
        # An X server forgets a layout that is set before the first key.
        xdotool key shift
        setxkbmap "$layout"
        open_window
        xdotool key "$invert"
        await grep -q Inverted stderr
        xdotool key "ctrl+$quit"
        await test -s stdout
        wait "$process"
    done
}

test_letter_keys_work_in_any_latin_layout() {
    try_layouts <<<$'fr 31 38\nus(dvorak) 42 53'
}

test_letter_keys_work_in_other_scripts() {
    try_layouts <<<$'ru 31 24\ngr 31 24\nil 31 24'
}

test_shift_reaches_a_command_in_the_place_of_a_move() {
    command -v setxkbmap >/dev/null || skip 'needs setxkbmap'
    start_display
    level map.png
    xdotool key shift
    setxkbmap 'us(colemak)'
    open_window
    # Key 39 is Colemak's R, and a restart first saves the painting.
    xdotool key 3 click 1 key shift+39
    await grep -q 'Saved ./map.unsaved-1.png' stderr
}

run_tests "$@"
