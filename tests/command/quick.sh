#!/usr/bin/env bash
# maskcast verify --quick.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

softlock=$checkout/tests/levels/softlock.png

test_goals_and_items_get_the_verdicts_of_a_full_run() {
    local verdicts='[.status, (.goals[], .items[] | .name, .verdict)]' maps
    maps=("$checkout"/tests/levels/{goal,item}-unreachable.png "$checkout/maps/05-vault.png")
    run 1 verify "${maps[@]}" --json
    json .quick 'null null null'
    jq -c "$verdicts" stdout >full
    run 1 verify "${maps[@]}" --json --quick
    jq -c "$verdicts" stdout | cmp - full
}

test_nothing_is_claimed_of_the_floor_or_of_traps() {
    run 0 verify "$softlock" --quick --json
    json '.quick, .traps, .floor' 'true unknown {"total":0,"reachable":0,"unreachable":0,"unknown":0}'
    run 0 verify "$softlock" --quick --junit report.xml
    has stdout 'traps: unknown (--quick does not check'
    has report.xml 'traps: unknown (--quick does not check'
    lacks stdout 'floor:'
}

test_out_has_the_routes_and_a_picture_without_floor() {
    walled_level a.png
    printf '[item gem]\nrect = 60, 80, 4, 4\n' >>a.ini
    run 1 verify a.png --out full
    run 1 verify a.png --out out --quick
    run 0 replay a.png out/a.gem.replay
    (($(paint out/a.report.png count 35e0a1) * 2 < $(paint full/a.report.png count 35e0a1))) ||
        fail 'floor is drawn'
}

test_strict_sees_the_warnings_of_loading_but_not_those_of_shapes() {
    level a.png 000000:100,10,1,1
    run 1 verify a.png --strict
    run 0 verify a.png --strict --quick
    touch a.ini.txt
    run 1 verify a.png --strict --quick
}

test_replays_beside_the_map_are_still_played() {
    run 1 verify "$checkout/tests/levels/replay-broken.png" --quick
    has stdout 'error replay-broken'
}

test_a_map_that_requires_no_traps_is_verified_in_full() {
    level a.png
    cp "${softlock%.png}".* .
    run 1 verify softlock.png --quick --require no-traps
    has stdout 'note not-quick'
    chmod u+w softlock.ini
    printf '[verify]\nrequire = goal, No-Traps\n' >>softlock.ini
    run 1 verify a.png softlock.png --quick --json
    json '[.quick, .traps, .floor.total > 0]' '[true,"unknown",false] [null,"found",true]'
}

run_tests "$@"
