#!/usr/bin/env bash
# What a report of maskcast verify says about its own reach.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

test_every_form_of_report_says_what_is_known_of_traps() {
    level a.png
    paint pit.png 300x260 000000:0,100,300,160 ffffff:120,100,40,140
    printf '[level]\nspawn = 20, 100\n[goal exit]\nrect = 280, 80, 8, 20\n' >pit.ini
    run 2 verify a.png pit.png missing.png --json --junit report.xml
    json '[.traps, .notes]' '["none",[]] ["found",[]] ["unknown",[]]'
    same "$(xmllint --xpath '//testcase' report.xml | grep -o 'traps: [a-z]*' | paste -sd ' ' -)" \
        'traps: none traps: found traps: unknown'
    run 0 verify a.png pit.png --set verify.ignore=softlock
    same "$(grep -o 'traps: [a-z]*' stdout | paste -sd ' ' -)" 'traps: none traps: found'
}

test_require_goal_fails_a_map_without_one() {
    flat_map hub.png
    run 0 verify hub.png --require goal --set verify.ignore=no-goal
    flat_map a.png
    level b.png
    run 1 verify a.png b.png --require goal --json --out out
    json '[.status, .findings[].code]' '["fail","no-goal"] ["pass"]'
    lacks out/b.exit.replay require
    run 1 verify a.png --require 'Goal, goal' --require goal --set verify.require=goal
}

test_required_no_traps_passes_with_a_proof() {
    run 0 verify "$checkout/maps/01-meadow.png" --require no-traps --junit report.xml --out out
    has stdout 'traps: none (proved: '
    has report.xml 'traps: none (proved: '
    lacks stdout traps-unproved
    level a.png
    run 0 verify a.png --require no-traps --quick --json
    json '.traps, .quick, .notes[].code' 'none null not-quick'
}

test_required_no_traps_without_a_proof_is_unknown_and_says_why() {
    level a.png
    printf 'maskcast-replay 1\nexpect goal exit\n200 R\n' >a.replay
    flat_map hub.png
    walled_level walled.png
    run 0 verify a.png --budget 1
    run 3 verify a.png --budget 1 --require no-traps --json
    json '.status, .traps, .notes[].code' 'unknown unknown traps-unproved'
    run 3 verify hub.png walled.png --require no-traps --set verify.ignore=goal-unreachable \
        --junit report.xml --out out
    has stdout 'unknown hub.png: no-traps is required, but it cannot be proved for a map without a goal'
    has stdout 'unknown walled.png: no-traps is required, but it cannot be proved where no goal is'
    has report.xml 'message="no-traps is required, but'
    run 3 verify a.png --game "$JETPACK" --require no-traps
    has stdout "cannot be proved for a game's own code"
}

test_required_no_traps_fails_a_softlock_that_is_ignored() {
    cp "$checkout"/tests/levels/softlock.* .
    run 1 verify softlock.png --require no-traps --json
    json '[.findings[].code]' '["softlock"]'
    run 1 verify softlock.png softlock.png --require no-traps --set verify.ignore=softlock \
        --junit report.xml --out out
    has stdout 'fail    softlock.png: ignored-softlock'
    has report.xml 'type="ignored-softlock" message="no-traps is required, but there is a softlock'
}

test_a_note_explains_a_replay_that_reaches_the_unreachable() {
    map_size=500x100 flat_map a.png 000000:400,90,100,10
    printf '[level]\nspawn = 20, 90\n[goal exit]\nrect = 450, 0, 30, 90\n' >a.ini
    printf 'maskcast-replay 1\nexpect goal exit\n60 R\n15 RJ\nimpulse 12,0\n10 RJ\nimpulse 12,0\n120 RJ\n' >a.replay
    run 1 verify a.png
    has stdout "note aided-replay: a.replay reaches goal 'exit' with its own impulses; 'unreachable' is"
    run 0 verify a.png --strict --set verify.ignore=goal-unreachable --json
    json '.notes[] | .severity, .x, .count, .replay' 'note 450 1 a.replay'

    walled_level b.png
    printf '[item gem]\nrect = 160, 80, 4, 4\n' >>b.ini
    printf 'maskcast-replay 1\ncarve 105,50,40\ncarve 105,80,10\n20 R\n200 RJ\n' >b.dig.replay
    printf 'maskcast-replay 1\nset level.spawn=150,90\n200 R\n' >b.set.replay
    printf 'maskcast-replay 1\ncarve 5,5,1\n5 R\n' >b.short.replay
    run 1 verify b.png
    has stdout "b.dig.replay reaches goal 'exit' with its own digging"
    has stdout "b.set.replay reaches item 'gem' with its own settings"
    lacks stdout b.short.replay
}

test_a_batch_ends_with_the_maps_that_did_not_pass() {
    level a.png
    level b.png 000000:10,60,20,30
    flat_map c.png
    run 2 verify a.png b.png c.png d.png --budget 1
    same "$(tail -n 3 stdout)" '  unknown a.png: the budget ran out
  fail    b.png: spawn-buried
  error   d.png: not read or written'
}

test_text_groups_many_unreachable_items_and_json_keeps_each() {
    level a.png 00ffff:{30..90..10},95,2,2
    printf '[colours]\nitem = 00ffff\n[item near]\nrect = 40, 80, 4, 4\n' >>a.ini
    run 1 verify a.png
    has stdout 'items: 7 of 8 unreachable: item-1, item-2, item-3, item-4 and 3 more'
    has stdout 'item near: reachable'
    same "$(grep -c item-unreachable stdout)" 1
    run 1 verify a.png --json
    json '[.findings[] | select(.code == "item-unreachable")] | length' 7
}

test_what_the_timeout_leaves_is_unknown() {
    level a.png
    walled_level b.png
    run 3 verify a.png b.png --timeout 0.000001 --json --junit report.xml
    json '[.goals[0].verdict, .traps, .out_of_time]' '["unknown","unknown",true] ["unknown","unknown",true]'
    has report.xml 'message="the time ran out"'
    run 3 verify a.png --timeout 0.000001
    has stdout 'a longer --timeout'
    run 1 verify a.png b.png --json
    mv stdout unlimited
    run 1 verify a.png b.png --json --timeout 1000
    cmp stdout unlimited
}

test_a_replay_that_the_timeout_cuts_short_neither_passes_nor_fails() {
    map_size=2000x2000 flat_map a.png
    # Long digging with no tick between, so that it is the clock that ends it.
    awk 'BEGIN { print "maskcast-replay 1\nexpect at 1,1"
        for (i = 0; i < 100000; i++) print "carve 2000,4200,4096" }' >a.replay
    cp a.replay a.next.replay
    run 3 verify a.png --timeout 0.5 --json
    json '.replays[].holds, .out_of_time, .findings' 'null null true []'
}

test_junit_times_add_up() {
    level a.png
    run 0 verify a.png a.png --junit report.xml
    same "$(xmllint --xpath 'count(//@time) = 4 and /testsuites/@time = //testsuite/@time and
        sum(//testcase/@time) - //testsuite/@time < 0.002 and
        sum(//testcase/@time) - //testsuite/@time > -0.002' report.xml)" true
}

run_tests "$@"
