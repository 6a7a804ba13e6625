#!/usr/bin/env bash
# Follows docs/tutorial.md from step 2, with a staged installation in place of step 1.
# shellcheck source=tests/embed/stage.sh
source "$(dirname "$0")/stage.sh"
# shellcheck source=tests/demo/display.sh
source "$(dirname "$0")/../demo/display.sh"

tutorial=$checkout/docs/tutorial.md
export PATH=$prefix/bin:$PATH LD_LIBRARY_PATH=$lib

# The stage is the root of maskcast's files only, and not of SDL's.
pkg-config() {
    command pkg-config --cflags --libs maskcast-io
    env -u PKG_CONFIG_SYSROOT_DIR pkg-config --cflags --libs sdl2
}

# Runs into the lava, and quits.
play() {
    start_display
    SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
        stdbuf -oL ./game >stdout 2>stderr &
    local game=$!
    started+=("$game")
    await xdotool search --onlyvisible --name 'My game'
    xdotool search --name 'My game' windowfocus --sync
    xdotool keydown Right
    await grep -q Ouch stdout
    xdotool keyup Right key Escape
    wait "$game"
}

test_each_step_does_what_the_page_says() {
    [[ -x $prefix/bin/maskcast && -x $prefix/bin/maskcast-demo ]] || skip 'the programs are not built'
    ln -s "$checkout" maskcast
    local line language='' status=0
    while IFS= read -r -u 4 line; do
        case $language:$line in
        *:'```'*) language=${line#'```'} ;;
        ini:*) echo "$line" >>levels/maskcast.ini ;;
        c:*) echo "$line" >>game.c ;;
        'console:$ ./game') play ;;
        'console:$ '*) eval "${line#$ }" >stdout 2>stderr && status=0 || status=$? ;;
        console:*) has stdout "$line" ;;
        esac
    done 4<"$tutorial"
    same "$status" 0
    has out/levels.xml 'failures="0"'
}

test_the_game_is_the_example() {
    code_blocks c "$tutorial" | diff -B - "$examples/window.c"
}

test_ci_runs_the_last_command() {
    code_blocks yaml "$tutorial" >job
    has job "$(code_blocks console "$tutorial" | sed -n 's/^\$ //p' | tail -n 1)"
}

run_tests "$@"
