#!/usr/bin/env bash
# What a run reads, it leaves as it is.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

# A level in maps/ with an input of every kind, and a copy of it all in kept/.
whole_level() {
    level maps/a.png
    flat_map maps/art.pic
    printf '[image]\nart = art.pic\n' >>maps/a.ini
    printf '[actor]\nrun_speed = 2\n' | tee maps/maskcast.ini >maps/hero.cfg
    printf 'maskcast-replay 1\n# by hand\nexpect goal exit\n9 -\n200 R\n' >maps/a.exit.replay
    cp -R maps kept
}

test_convert_spares_every_input_under_any_name() {
    whole_level
    local input link
    for input in a.png a.ini maskcast.ini art.pic; do
        for link in -sf -f; do
            ln "$link" "maps/$input" out.png
            run 2 convert maps/a.png out.png
            has stderr 'out.png is an input'
        done
    done
    cp maps/hero.cfg hero.json
    run 2 convert maps/a.png hero.json --config hero.json
    cmp hero.json maps/hero.cfg
    diff -r maps kept
}

test_junit_spares_every_input_under_any_name() {
    whole_level
    local input link
    for input in a.png a.ini hero.cfg art.pic a.exit.replay; do
        for link in -sf -f; do
            ln "$link" "maps/$input" out.xml
            run 2 verify maps --config maps/hero.cfg --junit out.xml
            same "$(cat stdout)" ''
        done
    done
    run 2 verify maps --config maps/hero.cfg --junit new/../maps/hero.cfg
    diff -r maps kept
    run 0 verify maps --config /dev/null --junit /dev/null
}

test_junit_spares_a_level_file_that_has_a_mistake() {
    flat_map a.png
    echo nonsense | tee a.ini >c.cfg
    ln -s a.ini out.xml
    run 2 verify a.png --junit out.xml
    run 2 verify a.png --config c.cfg --junit c.cfg
    same "$(cat a.ini c.cfg)" $'nonsense\nnonsense'
}

test_the_out_folder_steps_around_the_inputs_of_every_map() {
    whole_level
    level b.png
    mkdir out
    ln -s ../maps/a.exit.replay out/b.exit.replay
    ln -s ../maps/art.pic out/a.report.png
    run 0 verify b.png maps --out out --json
    json '.goals[0].replay, .picture' 'out/b.exit-2.replay out/b.report.png out/a-2.exit.replay out/a-2.report.png'
    diff -r maps kept
}

test_a_map_named_like_a_picture_is_not_drawn_over() {
    level a.png
    flat_map a.report.png
    cp a.report.png kept
    run 0 verify a.png a.report.png --out .
    cmp a.report.png kept
}

test_no_new_file_hides_one_that_differs_in_case() {
    level Cave.png
    printf 'maskcast-replay 1\nexpect goal exit\n9 -\n200 R\n' >cave.exit.replay
    run 0 verify Cave.png --out . --json --set actor.run_speed=2
    json '.goals[0].replay' ./Cave.exit-2.replay
    mv Cave.ini CAVE.INI
    run 2 init Cave.png
    has stderr 'exists already'
}

run_tests "$@"
