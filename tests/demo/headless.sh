#!/usr/bin/env bash
# maskcast-demo with no display. DEMO and PAINT name the programs.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/../command/harness.sh"

export SDL_VIDEODRIVER=dummy

demo() {
    expect "$1" "$DEMO" "${@:2}"
}

test_no_display_is_the_status_that_tools_dev_looks_for() {
    flat_map map.png
    local driver status
    status=$(sed -n 's/^no_display=//p' "$checkout/tools/dev")
    for driver in dummy offscreen no-such-driver; do
        SDL_VIDEODRIVER=$driver demo "$status" map.png
        has stderr 'no display'
        SDL_VIDEODRIVER=$driver demo 0 map.png --frames 2 --size 320x200
    done
}

test_a_bare_png_plays_and_is_pictured() {
    flat_map map.png
    demo 0 map.png --frames 30 --size 640x360 --screenshot first.png
    has stdout 'map.png: tick 30, walk at'
    (($(paint first.png count 7fcb55) > 500)) || fail 'the picture shows no grass'
    demo 0 map.png --frames 30 --size 640x360 --screenshot second.png
    cmp first.png second.png
}

test_with_no_path_it_opens_its_own_maps() {
    demo 0 --press F6 --frames 3000 --size 320x200
    has stdout maps/01-
    has stdout ', goal '
    demo 0 --press PageUp --frames 1 --size 320x200
    has stdout .ldtk
}

test_level_options_apply() {
    flat_map map.png
    printf '[level]\nspawn = 30, 90\n' >other.ini
    demo 0 map.png --frames 1 --size 320x200 --config other.ini
    has stdout 'walk at 30,90'
    demo 0 map.png --frames 60 --size 320x200 --spawn 50,10 --solid light --set actor.height=5 \
        --empty ffffff
    has stdout 'walk at 50,90'
}

test_a_replay_plays_and_is_checked() {
    level map.png
    printf 'maskcast-replay 1\nexpect goal exit\n200 R\n' >win.replay
    demo 0 map.png --replay win.replay --size 320x200 --screenshot end.png
    has stdout 'goal exit'
    sed 's/200 R/20 R/' win.replay >short.replay
    demo 1 map.png --replay short.replay --size 320x200 --frames 30
    has stderr short.replay
}

test_keys_can_be_pressed() {
    level map.png
    demo 0 map.png --press G@5 --press F12@100 --frames 200 --size 320x200 --out shots
    has stdout 'goal exit'
    test -s shots/map.screen-1.png
}

test_keys_have_the_names_that_the_help_gives() {
    flat_map a.png
    flat_map b.png
    demo 0 a.png --press PgDn --press esc --press Enter --press Comma --press Ctrl+Z --frames 2 \
        --size 320x200
    has stderr 'nothing to undo'
    has stdout b.png
}

test_a_map_plays_without_its_art() {
    flat_map map.png
    demo 0 map.png --set image.art=later.png --frames 2 --size 320x200
    has stdout 'tick 2'
    has stderr later.png
}

test_a_screenshot_never_replaces_an_input() {
    level map.png
    level next.png
    cp map.png art.png
    echo '[actor]' >shared.cfg
    printf 'maskcast-replay 1\n5 R\n' | tee run.replay >map.replay
    ln -s map.ini link
    local file
    for file in ./map.png art.png map.ini link shared.cfg run.replay map.replay next.png next.ini; do
        cp "$file" kept
        demo 2 map.png next.png --set image.art=art.png --config shared.cfg --replay run.replay \
            --press V --size 320x200 --screenshot "$file"
        has stderr "$file"
        cmp "$file" kept
    done
    demo 2 map.png --press F2 --size 320x200 --screenshot map.edit-1.png
    cmp <(paint map.png count 000000) <(paint map.edit-1.png count 000000)
}

test_no_display_is_no_cause_for_noise() {
    flat_map map.png
    expect 0 env -u SDL_VIDEODRIVER -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR "$DEMO" \
        map.png --frames 1 --size 320x200
    lacks stderr XDG_RUNTIME_DIR
}

test_a_folder_opens_at_its_first_good_map() {
    flat_map maps/b.png
    echo junk >maps/a.png
    demo 0 maps --frames 1 --size 320x200
    has stdout maps/b.png
    has stderr maps/a.png
}

test_trouble_is_named() {
    flat_map map.png
    mkdir empty
    local words
    for words in missing.png empty 'map.png --replay none.replay' 'map.png --screenshot no/s.png' \
        'map.png --frames 1.5' 'map.png --size 10x10' 'map.png --press Nokey' \
        'map.png --grid 0' 'map.png --press Ctrl+Nokey' \
        'map.png --press V@soon' 'map.png --solid maybe' 'map.png --nonsense'; do
        # shellcheck disable=SC2086 # split on purpose
        demo 2 --frames 1 --size 320x200 $words
        has stderr "${words##*[ -]}"
    done
}

test_the_manual_names_every_option() {
    demo 0 --help
    local option
    while read -r option; do
        has "$checkout/docs/demo.md" "$option"
        has "$checkout/docs/maskcast-demo.1" "${option//-/\\-}"
    done < <(grep -oE '^  --[a-z]+' stdout)
}

run_tests "$@"
