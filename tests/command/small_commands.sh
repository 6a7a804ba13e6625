#!/usr/bin/env bash
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

test_info_reports_size_rule_and_share() {
    flat_map a.png
    run 0 info a.png
    same "$(cat stdout)" 'a.png: 200x100, 10.0% solid (dark)'
    run 0 info a.png --json --solid light
    json '.schema, .map, .status, .width, .height, .solid_rule, .solid_pixels' '1 a.png pass 200 100 light 18000'
    run 0 info --empty '#FFFFFF' a.png --json
    json .solid_pixels 2000
}

test_info_on_a_terminal_draws_the_mask_and_gives_a_swap_that_works() {
    paint a.png 72x8 000000:0,4,72,4 000000:8,0,4,4
    on_terminal info a.png
    has stdout "  |        ####$(printf '%60s' '')|"
    has stdout 'dark pixels were taken as solid'
    paint b.png 72x8 ff0000:0,0,72,8 000000:0,0,10,8
    local arguments solid
    for arguments in a.png 'a.png --solid light' 'a.png --solid opaque' 'a.png --solid transparent' \
        b.png 'b.png --empty ff0000' 'b.png --solid ff0000,123456'; do
        read -ra arguments <<<"$arguments"
        run 0 info "${arguments[@]}" --json
        solid=$(jq .solid_pixels stdout)
        on_terminal info "${arguments[@]}"
        sed -n 's/.*swap with //p' stdout | tr -d '\r' >swap
        xargs "$MASKCAST" info --json "${arguments[@]}" <swap >stdout
        json .solid_pixels $((72 * 8 - solid))
    done
    on_terminal info a.png --json
    lacks stdout swap
}

test_a_bmp_works_in_every_command_when_it_is_named() {
    level maps/a.bmp
    level maps/a.2.bmp
    printf 'maskcast-replay 1\nexpect goal exit\n200 R\n' | tee maps/a.replay >maps/a.2.replay
    run 0 ray maps/a.bmp 5,0
    same "$(cat stdout)" 90
    run 0 replay maps/a.bmp maps/a.replay
    run 0 convert maps/a.bmp maps/a.png
    run 0 verify maps/a.bmp maps --out out --json
    json '[.solid_pixels, .picture, .replays[].replay]' \
        '[2000,"out/a.report.png","maps/a.replay"] [2000,"out/a-2.report.png","maps/a.replay"]'
    flat_map b.bmp
    run 0 init b.bmp
    run 2 verify --junit b.bmp maps
    run 0 info b.bmp --json
    json .level_files '["b.ini"]'
}

test_info_warns_but_does_not_judge_play() {
    paint a.png 4x4
    run 0 info a.png --json
    json '.status, .findings[].code' 'pass nothing-solid'
}

test_info_goes_on_past_a_bad_file() {
    flat_map c.png
    head -c 60 c.png >a.png
    run 2 info a.png b.png c.png --json
    json .status 'error error pass'
    has stdout 'a.png: damaged PNG: the file is cut off'
    has stderr 'b.png: cannot read'
}

test_settings_rise_from_files_to_the_command_line() {
    flat_map maps/a.png
    printf '[image]\nscale = 2\n' >maskcast.ini
    printf '[image]\nscale = 3\n' >other.ini
    run 0 info maps/a.png --json
    json '.width, .level_files' '400 ["maskcast.ini"]'
    run 0 info maps/a.png --json --config other.ini
    json .width 600
    printf '[image]\nscale = 4\n' >maps/a.ini
    run 0 info maps/a.png --json --config other.ini
    json '.width, .level_files' '800 ["other.ini","maps/a.ini"]'
    run 0 info maps/a.png --json --set image.scale=6 --set image.scale=5
    json .width 1000
    printf '[image]\nscael = 4\n' >maps/a.ini
    run 2 info maps/a.png
    has stderr 'maps/a.ini:2'
}

test_ray_counts_samples() {
    flat_map a.png
    local wanted arguments
    while read -r wanted arguments; do
        read -ra arguments <<<"$arguments"
        run 0 ray a.png "${arguments[@]}"
        same "$(cat stdout)" "$wanted"
    done <<'END'
90 5,0
30 5,0 --step 0,3
7 5,0 --limit 7
0 5,95
10 5,90 --match solid
6 5,0 --step -1,0
0 -5,3
END
    has stderr 'outside the map'
    run 0 ray a.png '5, 10' --json
    json '.length, .stop, .x, .y' '80 pixel 5 90'
    run 0 ray a.png 5,10 --step 0,-1 --json
    json '.length, .stop' '11 edge'
}

test_convert_writes_black_on_white() {
    paint a.png 30x20 ff00ff:0,0,30,20 e0e0a0:3,4,5,6
    run 0 convert a.png B.PNG
    same "$(paint B.PNG count 000000) $(paint B.PNG count ffffff)" '30 570'
    cp a.png kept
    run 2 convert a.png ./a.png
    cmp a.png kept
}

test_convert_writes_outlines_with_holes() {
    paint a.png 30x20 000000:1,1,10,10 ffffff:3,3,2,2 ffffff:7,7,2,2 000000:20,5,2,3
    run 0 convert a.png a.json
    expect 0 cat a.json
    json '.width, (.shapes[].holes | length), .shapes[1].outline' '30 2 0 [[20,5],[22,5],[22,8],[20,8]]'
    run 0 convert a.png a.svg
    same "$(xmllint --xpath 'count(/*/*)' a.svg) $(grep -o Z a.svg | wc -l)" '2 4'
    paint empty.png 3x3
    run 0 convert empty.png empty.json
    has stderr nothing-solid
    same "$(jq -c .shapes empty.json)" '[]'
}

test_tolerance_smooths_a_bump() {
    flat_map a.png 000000:50,89,3,1
    run 0 convert a.png exact.json
    run 0 convert a.png loose.json --tolerance 1.5
    expect 0 cat exact.json loose.json
    json '.shapes[0].outline | length < 6' 'false true'
}

test_init_writes_a_file_that_changes_only_what_was_asked() {
    flat_map a.png
    printf '[image]\nscale = 2\n' >maskcast.ini
    run 0 init a.png --solid light
    has a.ini jump_height
    grep -q '^rules *= 2' a.ini
    run 0 info a.png --json
    json '.width, .solid_rule' '400 light'
    cp a.ini kept
    run 2 init a.png
    has stderr 'a.ini exists'
    cmp a.ini kept
    run 2 init missing.png
    [[ ! -e missing.ini ]]
}

test_replay_reports_its_end_and_checks_expectations() {
    level a.png
    printf 'maskcast-replay 1\nset item key.rect=60,80,4,4\nexpect goal exit\n500 R\n' >win.replay
    run 0 replay a.png win.replay
    has stdout 'Reached goal exit'
    run 0 replay a.png win.replay --json
    json '.goal, .items, .y, .mode, .ticks < 100, (.hash | length)' 'exit ["key"] 90 walk true 16'
    printf 'maskcast-replay 1\nexpect goal exit\n5 -\n' >idle.replay
    run 1 replay a.png idle.replay --json
    json '.goal, .ticks, .x' 'null 5 20'
    has stderr idle.replay
    printf 'maskcast-replay 1\n5 Q\n' >bad.replay
    run 2 replay a.png bad.replay
    has stderr 'bad.replay:2'
}

test_the_command_line_beats_a_replays_settings() {
    level a.png
    printf 'maskcast-replay 1\nset level.spawn=50,90\n1 -\n' >a.replay
    run 0 replay a.png a.replay --json
    json .x 50
    run 0 replay a.png a.replay --json --spawn 70,90
    json .x 70
}

test_trace_has_a_row_for_every_tick() {
    level a.png
    printf 'maskcast-replay 1\n60 J\n' >a.replay
    run 0 replay a.png a.replay --trace
    same "$(head -n 2 stdout | cut -d, -f1-5 | paste -sd ' ' -)" 'tick,x,y,mode,events 0,20,90,walk,'
    same "$(wc -l <stdout)" 62
    same "$(cut -d, -f4 stdout | uniq | paste -sd ' ' -)" 'mode walk jump fall walk'
    has stdout landed
}

test_every_command_names_what_it_did_not_read_of_the_level_files() {
    flat_map a.png
    touch a.ini.txt
    printf '[item a]\nrect = 1, 1, 1, 1\n[item a]\nrect = 2, 2, 2, 2\n' >maskcast.ini
    echo 'maskcast-replay 1' >idle.replay
    local line words
    for line in 'ray a.png 0,0' 'convert a.png b.png' 'replay a.png idle.replay' 'init a.png'; do
        read -ra words <<<"$line"
        run 0 "${words[@]}"
        has stderr 'a.ini.txt looks like'
        has stderr 'maskcast.ini:4: another [item a]'
    done
}

run_tests "$@"
