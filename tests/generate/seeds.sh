#!/usr/bin/env bash
# Every kind, for four very different actors, passes verify --strict from its saved files, with
# a proof of no traps.
# MASKCAST_SEEDS says how many seeds of each to try.
# shellcheck source=tests/command/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../command/harness.sh"

seeds=${MASKCAST_SEEDS:-1}

every_kind_passes() {
    local kind
    for kind in hills caves islands tower course; do
        run 0 generate "$kind" --count "$seeds" --out "$kind/map.png" "$@"
        run 0 verify "$kind" --strict --require no-traps --json
        same "$(jq -s 'map(select(.goals[0].verdict == "reachable" and .replays[0].holds and
            .findings == [])) | length' stdout)" "$seeds"
    done
}

test_the_default_actor() {
    every_kind_passes --size 960x540
}

test_a_small_slow_actor() {
    every_kind_passes --size 560x320 --config "$checkout/tests/generate/small.ini"
}

test_a_big_actor_with_a_double_jump() {
    every_kind_passes --size 900x520 --config "$checkout/tests/generate/big.ini"
}

test_an_actor_with_every_move() {
    every_kind_passes --size 640x400 --config "$checkout/tests/generate/nimble.ini"
}

run_tests "$@"
