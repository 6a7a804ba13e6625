#!/usr/bin/env bash
# The levels in maps/ can be won, and each one in tests/levels/ has the error that it is named after.
# shellcheck source=tests/command/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../command/harness.sh"

test_each_map_has_a_replay_that_wins_with_its_patrols_about() {
    local map
    for map in "$checkout"/maps/*.png; do
        lacks "${map%.png}.replay" patrols=
        run 0 replay "$map" "${map%.png}.replay" --json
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
    run 0 verify "$checkout/maps" --strict --json
    json 'select(.findings != [] or .out_of_budget or (.goals | length) != 1) | .map' ''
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
