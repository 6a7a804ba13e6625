#!/usr/bin/env bash
# The programs of demo/examples. PROGRAMS names the folder that they were built in.
# shellcheck source=tests/embed/common.sh
source "$(dirname "$0")/common.sh"

prints() {
    expect 0 "$PROGRAMS/$1"
    same "$(cat stdout)" "$(printf '%s\n' "${@:2}")"
}

test_first_level() {
    plays_a_level "$PROGRAMS/first_level"
    expect 1 "$PROGRAMS/first_level" missing.png
    has stderr missing.png
}

test_ray() {
    casts_rays "$PROGRAMS/ray"
}

test_platformer() {
    prints platformer jumped 'landed at height 40' 'box 308,116 12x24'
}

test_artillery() {
    prints artillery 'the shell hits 500,233' 'an island falls 45 pixels' 'a girder fills 76x32' \
        'the grenade rings on the girder' 'the blast at 359,278 throws the worm -63 pixels'
}

test_destructible() {
    prints destructible '569 pixels went; redraw 39x19'
}

test_rollback() {
    prints rollback 'after the guess: apart' 'after the rollback: in step'
}

test_verify() {
    prints verify 'past a pit of 80 pixels: reachable' 'past a pit of 200 pixels: unreachable'
}

test_check_game() {
    expect 0 "$PROGRAMS/check_game" "$checkout/tests/levels/goal-unreachable.png"
    same "$(cat stdout)" 'a win: reachable'
}

test_the_readme_shows_first_level() {
    [[ -f $checkout/README.md ]] || skip 'there is no README.md'
    code_blocks c "$checkout/README.md" | diff - "$examples/first_level.c"
}

run_tests "$@"
