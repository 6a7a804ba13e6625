#!/usr/bin/env bash
# The versions of the movement rules: in replays, and in the note about rules 1.
# shellcheck source=tests/command/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# A dash takes the actor to the right. Without one it stays at 20.
dashing_level() {
    level a.png
    printf '[actor]\ndash_distance = 60\n' >>a.ini
}

# write_replay FILE LINE...
write_replay() {
    printf '%s\n' 'maskcast-replay 1' "${@:2}" >"$1"
}

test_a_replay_plays_under_its_rules_or_else_the_levels() {
    dashing_level
    write_replay a.1.replay 'rules 1' '10 X'
    write_replay a.2.replay 'rules 2' '10 X'
    write_replay a.replay '10 X'
    run 0 verify a.png --json
    json '.replays | sort_by(.replay)[] | [.x > 20, .aids]' \
        '[false,["rules"]] [true,[]] [true,[]]'
    run 0 replay a.png a.1.replay --json
    json .x 20
    run 0 replay a.png a.replay --json
    json '.x > 20' true
}

# Under rules 1 the link, which leads back to the spawn, is not there.
test_a_win_under_other_rules_is_no_route_for_the_level() {
    level a.png
    printf '[link back]\nrect = 100, 0, 10, 90\nto = 20, 90\n' >>a.ini
    write_replay a.replay 'rules 1' 'expect goal exit' '100 R'
    run 1 verify a.png --json
    json '.goals[0].verdict, .replays[0].holds, .notes[].code' 'unreachable true aided-replay'
    has stdout 'with its own rules'
}

test_a_set_speed_counts_as_an_impulse() {
    level a.png
    write_replay a.replay 'speed 0,-3' '5 -'
    run 0 verify a.png --json
    json '.replays[0] | .aids[], .y < 90' 'impulses true'
}

# notes FAULT OPTION...: the level has the note under rules 1 only, and passes under both.
notes() {
    run 0 verify a.png --strict --json "${@:2}"
    json '.notes[].code' old-rules
    has stdout "$1"
    run 0 verify a.png --strict --json "${@:2}" --set actor.rules=2
    json .notes '[]'
}

test_a_level_on_rules_1_hears_of_what_rules_2_correct() {
    local lift=(--set 'platform p.rect=60,40,20,4' --set 'platform p.to=60,30') step ramp=()
    level a.png
    notes 'a ledge is not grabbed' --set actor.ledge_grab=yes
    notes 'a lift crushes' "${lift[@]}"
    notes 'one-way lift' "${lift[@]}" --set 'platform p.one_way=yes'
    level a.png ff8000:100,90,20,4
    notes "spring's throw" --set colours.spring=ff8000 --set actor.air_jumps=1
    for step in {0..19}; do
        ramp+=("00ff00:$((60 + step)),$((70 - step)),1,3")
    done
    level a.png "${ramp[@]}"
    notes 'one-way slope' --set colours.one_way=00ff00
}

test_level_planks_and_ferries_and_plain_springs_get_no_note() {
    level a.png 00ff00:60,60,30,3 ff8000:100,90,20,4
    run 0 verify a.png --json --set colours.one_way=00ff00 --set colours.spring=ff8000 \
        --set 'platform p.rect=60,40,20,4' --set 'platform p.to=90,40'
    json .notes '[]'
}

run_tests "$@"
