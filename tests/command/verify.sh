#!/usr/bin/env bash
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

test_a_level_that_can_be_finished_passes() {
    level a.png
    run 0 verify a.png
    has stdout 'PASS a.png'
    has stdout 'goal exit: reachable'
    same "$(cat stderr)" ''
    run 0 verify a.png --json
    json '.status, .spawn, .goals[0].verdict, .goals[0].ticks > 0, .goals[0].replay, .items' 'pass [20,90] reachable true null []'
    json '.floor | .total > 100 and .total == .reachable' true
}

test_a_wall_fails_a_level() {
    walled_level a.png
    run 1 verify a.png --json
    json '.status, .goals[0].verdict, .floor.unreachable > 0' 'fail unreachable true'
    has stdout goal-unreachable
}

test_a_level_without_a_goal_says_so() {
    flat_map a.png
    run 0 verify a.png
    has stdout 'no route was checked'
}

test_the_worst_status_decides_the_exit() {
    level a.png
    run 3 verify a.png --budget 1 --json
    json '.status, .goals[0].verdict, .out_of_budget' 'unknown unknown true'
    level b.png 000000:10,60,20,30
    run 1 verify a.png b.png --budget 1
    run 2 verify missing.png a.png b.png --budget 1
    has stdout '3 maps: 0 passed, 1 failed, 1 undecided, 1 not read or written'
}

test_strict_fails_on_a_warning() {
    level a.png 000000:{10..190..10},5,1,1
    run 0 verify a.png --json
    json '.findings[0] | .count, .places[1]' '19 [20,5,1,1]'
    run 0 verify a.png
    has stdout 'warning speck'
    run 1 verify a.png --strict
    run 0 verify a.png --strict --set verify.ignore=speck
}

test_replays_play_without_the_options_they_were_made_with() {
    flat_map a.png 000000:100,60,10,30
    printf '[goal far]\nrect = 180, 70, 8, 20\n[actor]\nrun_speed = 1.5\n[patrol p]\nspawn = 60, 90\n' >other.ini
    run 0 verify a.png --out out --json --config other.ini --spawn 30,90 --set 'item key.rect=5,80,4,4' --set level.patrols=yes
    json '.goals[0].replay, .items[0].replay, .ignores' 'out/a.far.replay out/a.key.replay ["patrols"]'
    rm other.ini
    has out/a.far.replay 'expect goal far'
    run 0 replay a.png out/a.far.replay
    run 0 replay a.png out/a.key.replay
}

test_a_trap_comes_with_a_replay_and_shows_in_the_picture() {
    paint a.png 300x260 000000:0,100,300,160 ffffff:120,100,40,140
    run 1 verify a.png --out out --json --spawn 20,100 --set 'goal exit.rect=280,80,8,20'
    json '.findings[] | select(.code == "softlock") | .replay' out/a.softlock-1.replay
    json .picture out/a.report.png
    run 0 replay a.png out/a.softlock-1.replay --json
    json '.y > 200' true
    # More of each colour than the legend alone has: trapped floor, reachable floor, the route.
    (($(paint out/a.report.png count e15cff) > 300))
    (($(paint out/a.report.png count 35e0a1) > 2000))
    (($(paint out/a.report.png count ffffff) > 500))
}

test_maps_of_any_shape_get_a_picture_of_a_usable_size() {
    paint dot.png 1x1
    paint wide.png 40000x40 000000:0,30,40000,10
    paint tall.png 40x40000 000000:0,39990,40,10
    run 1 verify dot.png wide.png tall.png --out out --budget 1000
    run 0 info out/{dot,wide,tall}.report.png --json
    json '.width >= 900 and .width < 3000 and .height < 3000' 'true true true'
}

test_outputs_never_overwrite_each_other_or_a_map() {
    for map in one/{a.png,sub/a.png} two/{a.png,a-2.png} three/A.png; do level "$map"; done
    cp one/a.png kept
    run 0 verify one two/a.png two/a-2.png three --out one --json
    json .picture 'one/a.report.png one/sub/a.report.png one/a-2.report.png one/a-2-2.report.png one/A-3.report.png'
    cmp one/a.png kept
    run 0 verify one --out one --json
    json .map 'one/a.png one/sub/a.png'
}

test_a_replay_beside_its_map_is_never_replaced() {
    level a.png
    printf 'maskcast-replay 1\n# by hand\nexpect goal exit\n9 -\n200 R\n' >a.exit.replay
    cp a.exit.replay kept
    for _ in 1 2; do
        run 0 verify a.png --out . --json --set 'actor.run_speed = 2'
        json '.goals[0].replay' ./a.exit-2.replay
    done
    run 0 verify a.png --out . --json --set 'actor.run_speed = 2' --set actor.coyote_ticks=5
    json '.goals[0].replay' ./a.exit-3.replay
    cmp a.exit.replay kept
    mkdir out
    cp kept out/a.exit.replay
    run 0 verify a.png --out out --json
    json '.goals[0].replay' out/a.exit.replay
}

test_the_out_folder_is_passed_over() {
    level maps/a.png
    flat_map maps/out/b.png
    run 0 verify maps --out ./maps/out/ --json
    json '.map, .picture' 'maps/a.png ./maps/out/a.report.png'
}

test_names_cannot_steer_a_path_or_break_a_report() {
    local map=$'<a>&"\xff\e.png'
    level "$map"
    run 1 verify "$map" --out deep/out --junit report.xml --json \
        --set 'item ../../x.rect=40,80,4,4' --set 'item ..:..:x.rect=50,80,4,4' \
        --set 'item exit.rect=60,80,4,4' --set 'item <&">.rect=60,95,4,4'
    same "$(find deep -name '*.replay' | sed 's/\.replay$//; s/.*\.//' | sort | paste -sd ' ' -)" '______x ______x-2 exit exit-2'
    same "$(find . -name '*.replay' -not -path './deep/out/*')" ''
    json '.items[3].name' '<&">'
    same "$(xmllint --xpath 'string(//testcase/@name)' report.xml)" '<a>&"\xff\x1b.png'
    xmllint --xpath 'string(//failure)' report.xml >text
    has text 'item <&">: unreachable'
}

test_names_in_other_scripts_name_their_replays() {
    level a.png
    run 0 verify a.png --out out --json --set 'item ключ.rect=40,80,4,4' --set 'item 鍵/1.rect=50,80,4,4'
    json '.items[].replay' 'out/a.ключ.replay out/a.鍵_1.replay'
    run 0 replay a.png out/a.ключ.replay
}

test_junit_has_a_case_for_each_map() {
    level a.png
    level b.png 000000:10,60,20,30
    flat_map c.png
    run 2 verify a.png b.png c.png d.png --budget 1 --junit results/report.xml
    same "$(xmllint --xpath 'concat(//@tests, //@failures, //@errors, //@skipped, count(//testcase),
        " ", //skipped/../@name, " ", //failure/@type, " ", //error/../@name)' results/report.xml)" \
        '41114 a.png spawn-buried d.png'
    run 2 verify --junit a.ini b.png
    run 2 verify --junit a.png b.png
    run 0 info a.png
}

test_a_replay_beside_the_map_settles_an_unknown() {
    level a.png
    printf 'maskcast-replay 1\nexpect goal exit\n200 R\n' >a.win.replay
    run 0 verify a.png --budget 1 --json
    json '.goals[0].verdict, .replays[0].holds' 'reachable true'
}

test_a_win_by_digging_or_by_other_settings_settles_nothing() {
    walled_level a.png
    printf 'maskcast-replay 1\nexpect goal exit\ncarve 105,40,49\n200 R\n' >a.dig.replay
    printf 'maskcast-replay 1\nset level.spawn=150,90\nexpect goal exit\n200 R\n' >a.set.replay
    run 1 verify a.png --json
    json '.goals[0].verdict, .replays[].holds, .solid_pixels' 'unreachable true true 2900'
}

test_a_broken_replay_fails_its_own_map_only() {
    level a.png
    level a.2.png
    level ab.png
    printf 'maskcast-replay 1\nexpect goal exit\n5 R\n' >a.2.replay
    run 1 verify . --json
    json '[.map, .findings[].code]' '["./a.2.png","replay-broken"] ["./a.png"] ["./ab.png"]'
    run 0 verify . --set 'verify.ignore=speck, Replay-Broken'
    echo nonsense >a.replay
    run 2 verify a.png
    has stderr 'a.replay:1'
}

test_replays_match_their_map_in_any_case_but_exactly_first() {
    level Cave.png
    echo 'maskcast-replay 1' >cave.REPLAY
    [[ ! -e CAVE.replay ]] || skip 'the file system ignores case'
    cp cave.REPLAY CAVE.win.replay
    run 0 verify Cave.png --json
    json '.replays[].replay' 'CAVE.win.replay cave.REPLAY'
    cp cave.REPLAY CAVE.replay
    run 2 verify Cave.png
    has stderr 'both CAVE.replay and cave.REPLAY'
    cp cave.REPLAY Cave.replay
    run 0 verify Cave.png --json
    json '.replays[].replay' 'CAVE.win.replay Cave.replay'
    level CAVE.png
    run 0 verify . --json
    json '[.replays[].replay]' '["./CAVE.replay","./CAVE.win.replay"] ["./Cave.replay"]'
}

test_a_pipe_or_folder_named_like_a_replay_is_passed_over() {
    level a.png
    mkfifo a.exit.replay
    mkdir a.replay
    run 0 verify a.png --out . --json
    json '.replays, .goals[0].replay' 'null ./a.exit-2.replay'
    has stderr 'a.exit.replay is not a regular file'
    has stderr 'a.replay is not a regular file'
}

test_colour_and_progress_are_for_terminals() {
    level a.png
    NO_COLOR='' on_terminal verify a.png
    has stdout $'\e[1;32mPASS'
    NO_COLOR=1 on_terminal verify a.png
    lacks stdout $'\e'
    run 0 verify a.png
    lacks stdout $'\e'
}

run_tests "$@"
