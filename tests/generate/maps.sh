#!/usr/bin/env bash
# The levels in maps/ can be won, and each one in tests/levels/ has the error that it is named after.
# shellcheck source=tests/command/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../command/harness.sh"

test_each_map_has_a_replay_that_wins_with_its_patrols_about() {
    local map
    for map in "$checkout"/maps/*.{png,tmx,ldtk}; do
        lacks "${map%.*}.replay" patrols=
        run 0 replay "$map" "${map%.*}.replay" --json
        json '.goal != null' true
    done
}

test_digging_is_the_quicker_way_through_the_quarry() {
    local quarry=$checkout/maps/07-quarry by_tunnel
    run 0 replay "$quarry.png" "$quarry.replay" --json
    by_tunnel=$(jq .ticks stdout)
    run 0 replay "$quarry.png" "$quarry.dig.replay" --json
    json "[.goal, .ticks < $by_tunnel]" '["lode",true]'
}

test_the_maps_pass_strictly() {
    [[ $MASKCAST_SANITIZER == none ]] || skip "too slow under a sanitizer"
    run 0 verify "$checkout/maps" --strict --json --include '*.png' --include '*.tmx' --include '*.ldtk'
    same "$(jq -s length stdout)" "$(find "$checkout/maps" -name '*.ini' | wc -l)"
    json 'select(.findings != [] or .out_of_budget or (.goals | length) != 1) | .map' ''
}

# Each row is a map, and a setting that takes away something which its goal needs.
test_the_maps_need_the_moves_that_they_show() {
    [[ $MASKCAST_SANITIZER == none ]] || skip "too slow under a sanitizer"
    local map setting
    while read -r map setting; do
        run 1 verify "$checkout/maps/$map" --set "$setting" --json
        json '.goals[0].verdict' unreachable
    done <<'ROWS'
09-icehouse.png colours.ladder=
10-chimneys.png actor.dash_distance=0
10-chimneys.png actor.wall_jump_height=0
11-hollow.png level.sides=wall
11-hollow.png item boots.grants=
11-hollow.png item claws.grants=
12-mine.tmx platform cage.speed=0
12-mine.tmx item key.rect=0,0,1,1
13-keep.ldtk platform Lift.speed=0
13-keep.ldtk item Key.rect=0,0,1,1
ROWS
}

test_each_broken_level_has_its_error_and_nothing_else() {
    local code
    for code in spawn-buried no-floor no-goal goal-unreachable item-unreachable replay-broken \
        softlock; do
        run 1 verify "$checkout/tests/levels/$code.png" --json
        json '.findings[] | .severity, .code' "error $code"
    done
}

run_tests "$@"
