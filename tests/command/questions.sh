#!/usr/bin/env bash
# A designer's questions, from the shell.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

levels=$checkout/tests/levels

# An indented line of the page is a command, or a line that the last command prints.
test_every_example_of_the_manual_prints_what_it_shows() {
    local line shown=0
    ln -s "$checkout/tests" tests
    while IFS= read -r line; do
        if [[ $line == 'maskcast '* ]]; then
            xargs "$MASKCAST" <<<"${line#maskcast }" >stdout 2>stderr || same "$(cat stderr)" ''
        else
            has stdout "$line"
            shown=$((shown + 1))
        fi
    done < <(sed -n 's/^    //p' "$checkout/docs/questions.md")
    ((shown >= 10)) || fail "only $shown lines were checked"
}

test_each_broken_level_has_the_error_of_its_name() {
    local map name
    for map in "$levels"/*.png; do
        name=$(basename "$map" .png)
        run 1 verify "$map" --json
        json "[.findings[] | select(.severity == \"error\").code] | index(\"$name\") != null" true
    done
}

test_the_replays_of_the_answers_play() {
    local name replay
    for name in goal-unreachable too-tight sequence-break meant-unreachable; do
        run 1 verify "$levels/$name.png" --out "$name"
        for replay in "$name"/*.replay; do
            run 0 replay "$levels/$name.png" "$replay"
        done
    done
    run 0 verify "$checkout/maps/01-meadow.png" --require all-items --out all --json
    json .all_items.verdict reachable
    run 0 replay "$checkout/maps/01-meadow.png" "$(jq -r .all_items.replay stdout)"
}

test_notes_never_fail_a_map() {
    run 0 verify "$levels/sequence-break.png" --set 'goal exit.needs=' --strict --json
    json '[.notes[].code]' '["key-not-needed"]'
}

test_an_undecided_requirement_is_exit_3() {
    run 3 verify "$checkout/maps/04-canyon.png" --set verify.min_window=4 --json
    json '.status, .goals[0].timing' 'unknown null'
    has stdout 'routes by lifts are not measured'
}

run_tests "$@"
