#!/usr/bin/env bash
# verify --baseline
# shellcheck source=tests/command/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# keep STATUS ARGUMENT...: verifies, and keeps the reports as base.jsonl.
keep() {
    run "$1" verify "${@:2}" --json
    mv stdout base.jsonl
}

compare() {
    run "$1" verify "${@:2}" --baseline base.jsonl --json
}

# Edits base.jsonl with a jq filter.
forge() {
    jq -c "$1" base.jsonl >forged
    mv forged base.jsonl
}

# pits FILE X...: a level with a softlock, 30 wide, at each X.
pits() {
    local x holes=()
    for x in "${@:2}"; do holes+=("ffffff:$x,100,30,140"); done
    paint "$1" 400x260 000000:0,100,400,160 "${holes[@]}"
    printf '[level]\nspawn = 20, 100\n[goal exit]\nrect = 380, 80, 8, 20\n' >"${1%.*}.ini"
}

test_only_what_got_worse_fails() {
    level maps/good.png
    level maps/breaks.png
    walled_level maps/known.png
    walled_level maps/mended.png
    level maps/removed.png
    keep 1 maps
    run 0 verify maps --baseline base.jsonl
    has stdout 'KNOWN maps/known.png'
    has stdout '5 maps: 3 passed, 2 with known faults'

    walled_level maps/breaks.png
    level maps/mended.png
    rm maps/removed.png
    run 1 verify maps --baseline base.jsonl --junit report.xml
    same "$(tail -n 4 stdout)" "4 maps: 2 passed, 1 with known faults, 1 failed
  fail    maps/breaks.png: goal 'exit' was reachable, and is now unreachable
  better  maps/mended.png: goal 'exit' was unreachable, and is now reachable
Since base.jsonl: 1 worse, 1 better, 2 unchanged, 0 new, 1 not in this run"
    same "$(xmllint --xpath 'concat(//@failures, " ", //failure/../@name, " ", //failure/@type, " ",
        //failure/@message)' report.xml)" \
        "1 maps/breaks.png worse-verdict goal 'exit' was reachable, and is now unreachable"
    compare 1 maps
    json '[.status, .baseline.was, .baseline.status] | join(",")' \
        'fail,pass,fail pass,pass,pass fail,fail,pass pass,fail,pass'
    json '.baseline.worse[] | [.kind, .status, .x, .y, .w, .h]' '["verdict","fail",180,70,8,20]'

    # A report that was made against a baseline is the next one.
    mv stdout base.jsonl
    compare 0 maps
}

test_a_new_map_is_judged_as_usual() {
    walled_level maps/a.png
    keep 1 maps
    level maps/b.png
    compare 0 maps
    walled_level maps/new/a.png
    compare 1 maps
    json '.baseline | [.map, .status]' '["maps/a.png","pass"] [null,"pass"] [null,"fail"]'
    compare 1 maps/new
    has stderr 'base.jsonl has none of these maps'
}

test_maps_are_found_however_their_paths_are_spelled() {
    walled_level game/maps/one/a.png
    level game/maps/two/a.png
    local top=$PWD folder path
    for path in game/maps ./game//maps/ "$top/game/maps"; do
        keep 1 "$path"
        rm -rf copy
        cp -R game copy
        while read -r folder path; do
            cd "$top/$folder"
            run 0 verify "$path" --baseline "$top/base.jsonl" --json
            json '.baseline.was == .status' "$(jq true stdout | paste -sd ' ' -)"
        done <<END
. game/maps
game ./maps
game/maps/one a.png
game/maps/two a.png
game/maps/two ../one
. $top/copy/maps
END
        cd "$top"
    done
    forge '.map |= "D:" + gsub("/"; "\\")'
    compare 0 game/maps
}

test_a_namesake_in_another_folder_is_another_map() {
    walled_level maps/one/a.png
    level maps/two/b.png
    keep 1 maps
    walled_level maps/two/a.png
    compare 1 maps/two/a.png
    keep 1 maps/one
    compare 1 maps
    json .baseline.map 'maps/one/a.png null null'
}

test_a_trap_may_move_a_little_but_a_new_one_fails() {
    pits a.png 120
    keep 1 a.png
    pits a.png 126
    compare 0 a.png
    json '.baseline | .worse + .better' '[]'
    pits a.png 126 162
    compare 1 a.png
    json '.baseline.worse[] | [.kind, .x > 160]' '["trap",true]'
    pits a.png 260
    compare 1 a.png
    json '.baseline | .worse[].x > 260, .better[].x < 150' 'true true'
    compare 0 a.png --quick
    json '.baseline | .worse + .better' '[]'
}

test_traps_are_the_same_in_an_image_that_has_grown() {
    pits a.png 120
    keep 1 a.png
    paint a.png 500x260 000000:0,100,500,160 ffffff:220,100,30,140
    compare 0 a.png --spawn 120,100 --set 'goal exit.rect=480,80,8,20'
}

test_a_dead_end_is_listed_and_fails_only_when_strict() {
    local lava=(--set colours.hazard=ff0000)
    pits a.png
    keep 0 a.png "${lava[@]}"
    paint a.png 400x260 000000:0,100,400,160 ffffff:120,100,50,140 ff0000:166,230,4,10
    compare 0 a.png "${lava[@]}"
    json '.baseline.worse[] | [.kind, .status]' '["trap","pass"]'
    compare 1 a.png "${lava[@]}" --strict

    keep 1 a.png --set colours.goal=ffff00 --solid 000000
    compare 0 a.png "${lava[@]}"
    json '.baseline | (.worse | length), .better[0].message[:18]' '0 no longer softlock'
}

test_objects_may_be_renamed_reordered_and_renumbered() {
    local gems=(--set colours.item=00ff00)
    walled_level a.png
    paint a.png 200x100 000000:0,90,200,10 000000:100,0,10,100 00ff00:{60,150},80,4,4
    keep 1 a.png "${gems[@]}"
    paint a.png 200x100 000000:0,90,200,10 000000:100,0,10,100 00ff00:{40,60,153},80,4,4
    sed -i.old 's/goal exit/goal door/' a.ini
    compare 0 a.png "${gems[@]}"
    json '.baseline | .worse + .better' '[]'
    # The same of a report that does not say where its objects are.
    forge 'del(.goals[], .items[] | .x, .y, .w, .h)'
    compare 0 a.png "${gems[@]}"
    paint a.png 200x100 000000:0,90,200,10 000000:100,0,10,100 00ff00:{60,120,150},80,4,4
    compare 1 a.png "${gems[@]}"
    json '.baseline.worse[].message' "item 'item-2' is new, and unreachable"
}

test_what_is_meant_to_be_unreachable_is_no_worse() {
    level a.png
    keep 0 a.png --set 'item decoy.rect=150,80,4,4'
    compare 0 a.png --set 'item decoy.rect=150,95,4,4' --set verify.ignore=item-unreachable
    json '.items[0].verdict, .baseline.worse' 'unreachable []'
    keep 0 a.png --set 'item decoy.rect=150,95,4,4' --set verify.unreachable=decoy
    compare 1 a.png --set 'item decoy.rect=150,80,4,4' --set verify.unreachable=decoy
    json '.baseline | .worse[].message[:21], .better' 'new meant-unreachable []'
}

test_a_lost_goal_fails_and_a_lost_verdict_is_undecided() {
    level a.png
    keep 0 a.png
    compare 3 a.png --budget 1
    json '.baseline.worse[0].message' "goal 'exit' was reachable, and is now unknown"
    mv stdout open.jsonl
    run 0 verify a.png --budget 1 --baseline open.jsonl
    rm a.ini
    compare 1 a.png
    has stdout "goal 'exit' is gone"
}

test_a_new_error_fails_a_map_that_failed_already() {
    walled_level a.png
    run 0 verify a.png --set 'goal exit.rect=60,70,8,20' --set verify.ignore=replay-broken --out out
    sed '/^set/d' out/a.exit.replay >a.one.replay
    keep 1 a.png
    compare 0 a.png --set actor.run_speed=1
    cp a.one.replay a.two.replay
    compare 1 a.png
    json '.baseline.worse[].message[:31]' 'new replay-broken: a.two.replay'
}

test_warnings_count_only_when_strict() {
    level a.png 000000:{10..90..20},5,1,1
    keep 1 a.png --strict
    compare 0 a.png --strict
    level a.png 000000:{10..110..20},5,1,1
    compare 0 a.png
    compare 1 a.png --strict
    json '.baseline.worse[].x' 110
}

test_a_narrower_window_fails() {
    pit_level a.png 110
    keep 0 a.png --timing
    compare 0 a.png --timing
    pit_level a.png 128
    compare 1 a.png --timing
    json '.status, (.baseline.worse[] | .kind, .x, (.message | test("is now 1, at")))' \
        'pass window 155 true'
    compare 0 a.png
    json .baseline.windows_not_compared true
    pit_level a.png 100
    compare 0 a.png --timing
    json '.baseline.better[].kind' window

    mv stdout base.jsonl
    forge '.goals[0].timing.miss = "retry"'
    compare 1 a.png --timing
    has stdout 'meant retry, and now means death'
}

test_an_error_about_a_route_is_the_same_wherever_it_now_is() {
    pit_level a.png 120
    keep 1 a.png --set verify.min_window=10
    paint a.png 500x200 000000:0,150,500,50 ffffff:250,150,120,50
    compare 0 a.png --set verify.min_window=10
    json '.findings[].code' too-tight
}

test_a_map_that_can_no_longer_be_read_is_trouble() {
    level a.png
    echo damaged >b.png
    keep 2 a.png b.png
    compare 0 a.png b.png
    cp b.png a.png
    compare 2 a.png b.png
    json .baseline.status 'error pass'
    walled_level b.png
    compare 1 b.png
}

test_a_report_of_release_1_0_is_a_baseline() {
    cp "$here/baseline-1.0.jsonl" base.jsonl
    pits pit.png 120
    walled_level wall.png
    level good.png
    compare 0 good.png pit.png wall.png
    json '.baseline | .worse + .better' '[] [] []'
    pits pit.png 120 260
    walled_level good.png
    compare 1 good.png pit.png wall.png
    json '[.baseline.worse[].kind]' '["verdict"] ["trap"] []'
}

test_a_baseline_may_be_saved_in_other_ways() {
    walled_level a.png
    walled_level b.png
    keep 1 a.png b.png
    { printf '\xef\xbb\xbf' && sed $'s/$/\r\\\n/' base.jsonl; } >windows
    jq . base.jsonl >indented
    printf %s "$(cat base.jsonl)" >unended
    { jq -c '.goals = [] | .findings = []' base.jsonl && cat base.jsonl; } >added-to
    local file
    for file in windows indented unended added-to; do
        run 0 verify a.png b.png --baseline "$file"
    done
    run 0 verify a.png b.png --baseline <(cat base.jsonl)
}

test_a_file_that_is_no_baseline_is_refused_with_its_cause() {
    level a.png
    keep 0 a.png a.png
    head -c "$(($(wc -c <base.jsonl) - 40))" base.jsonl >short
    { cat base.jsonl && echo '<<<<<<< HEAD'; } >conflict
    sed '2s/:/;/' base.jsonl >damaged
    jq -c '.schema = 2' base.jsonl >later
    "$MASKCAST" info a.png --json >facts
    "$MASKCAST" verify a.png >text
    printf '\xff\xfe{\0' >wide
    : >empty
    local file cause
    while read -r file cause; do
        run 2 verify a.png --baseline "$file" --out out
        has stderr "$file$cause"
        [[ ! -s stdout && ! -e out ]]
    done <<'END'
missing : cannot read
. : cannot read
short : report 2 is cut short
damaged : report 2 is damaged
conflict : report 3 is not a JSON object
later : report 1 has schema 2
facts : report 1 has no map with verdicts
text : report 1 is not a JSON object
a.png : report 1 is not a JSON object
wide : it looks like UTF-16
empty : it is empty
END
}

test_a_known_sequence_break_hides_no_other() {
    level a.png
    printf '[item a]\nrect = 4, 80, 4, 4\n[item b]\nrect = 100, 0, 4, 90\n' >>a.ini
    keep 1 a.png --set 'goal exit.needs=a, b'
    compare 0 a.png --set 'goal exit.needs=a, b'
    compare 1 a.png --set 'goal exit.needs=a, b' --set 'item b.rect=8,80,4,4'
    json '[.baseline.worse[].message | contains("without \u0027b\u0027")]' '[true]'
}

test_a_lost_proof_is_not_better() {
    walled_level a.png
    keep 1 a.png
    compare 3 a.png --budget 1
    json '.baseline.better, .baseline.worse[0].message' "[] goal 'exit' was unreachable, and is now unknown"
}

test_no_output_replaces_the_baseline() {
    level a.png
    keep 0 a.png
    cp base.jsonl kept
    run 2 verify a.png --baseline base.jsonl --junit ./base.jsonl
    has stderr 'is an input of this run'
    cmp base.jsonl kept
}

run_tests "$@"
