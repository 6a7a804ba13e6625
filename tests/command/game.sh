#!/usr/bin/env bash
# --game and --patrols. JETPACK is the example's plug-in, and PLUGIN is plugin.c.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

test_a_game_wins_where_the_actor_cannot() {
    local game=${JETPACK##*/}
    cp "$checkout"/tests/levels/goal-unreachable.* "$JETPACK" .
    run 1 verify goal-unreachable.png
    run 0 verify goal-unreachable.png --game "$game" --out out --junit out/all.xml --json
    json '.goals[0].verdict, .win.verdict, .win.replay, .game, .places > 20' \
        "reachable reachable out/goal-unreachable.exit.replay $game true"
    [[ -s out/goal-unreachable.report.png ]] || fail 'no picture'
    xmllint --noout out/all.xml
    has out/all.xml "a win by $game: reachable"
    run 0 replay goal-unreachable.png out/goal-unreachable.exit.replay --game "$game"
    has stdout 'Reached goal exit'
    run 2 replay goal-unreachable.png out/goal-unreachable.exit.replay
    has stderr 'name that with --game'
    run 2 verify goal-unreachable.png --game "$game" --junit "$game"
}

test_a_game_with_globals_gives_the_same_reports_with_any_jobs() {
    mkdir maps
    cp "$checkout"/tests/levels/{goal-unreachable,softlock}.* maps
    run 0 verify maps --game "$JETPACK" --json --jobs 4
    mv stdout together
    run 0 verify maps/softlock.png --game "$JETPACK" --json
    tail -n 1 together | cmp - stdout
    run 0 verify maps/softlock.png --game "$JETPACK" --json --seed 1
    ! tail -n 1 together | cmp -s - stdout || fail 'the seed changed nothing'
}

test_what_a_game_does_not_reach_is_unknown() {
    flat_map a.png 000000:100,0,4,100
    printf '[level]\nspawn = 20,90\ntop = wall\n[goal exit]\nrect = 180,70,10,20\n' >a.ini
    run 3 verify a.png --game "$JETPACK" --budget 400000 --json
    json '.goals[0].verdict, .goals[0].gap, .win.gap, .out_of_budget, .findings' 'unknown 81 81 true []'
}

test_a_game_s_own_win_is_saved_with_all_of_its_buttons() {
    flat_map a.png
    flat_map b.png
    run 0 verify . --game "$PLUGIN" --out out --jobs 2
    has out/a.win.replay 'expect win'
    has out/a.win.replay ' X'
    has out/a.win.replay ' +31'
    run 0 replay a.png out/a.win.replay --game "$PLUGIN" --json
    json '.ticks < 170, .state' 'true won'
    run 0 replay a.png out/a.win.replay --game "$PLUGIN" --trace
    same "$(sed -n '1p;2p' stdout | paste -sd ' ' -)" 'tick,x,y,state 0,43,90,going'
    same "$(tail -n 1 stdout | cut -d, -f2-)" 123,90,won
    printf 'maskcast-replay 1\ngame\nexpect win\n200 +31\n' >a.replay
    run 1 replay a.png a.replay --game "$PLUGIN"
    has stderr 'expected a win'
}

test_replays_beside_a_map_are_played_by_whom_they_are_for() {
    flat_map a.png
    printf 'maskcast-replay 1\ngame\nexpect win\n40 +5\n120 +31\n' >a.replay
    printf 'maskcast-replay 1\n10 R\n' >a.actor.replay
    run 0 verify a.png --game "$PLUGIN" --budget 1 --json
    json '.win.verdict, (.replays[] | .replay, .holds), (.notes[] | .code, .replay)' \
        'reachable a.replay true other-replay a.actor.replay'
    run 0 verify a.png --json
    json '.replays[].replay, .notes[].replay' 'a.actor.replay a.replay'
    printf 'maskcast-replay 1\ngame\ncarve 5,5,5\n40 +5\n' >a.replay
    run 2 verify a.png --game "$PLUGIN"
    has stderr 'a.replay: a game takes only buttons'
}

test_a_route_that_fails_from_a_real_start_is_not_given() {
    flat_map a.png
    MISTAKE=door run 1 verify a.png --game "$PLUGIN" --out out --json
    json '.win.verdict, .findings[].code' 'unknown not-repeatable'
    has stdout 'at tick 21 '
    same "$(cd out && echo ./*)" './a.report.png ./index.html'
    printf '[verify]\nignore = not-repeatable\n' >a.ini
    MISTAKE=door run 3 verify a.png --game "$PLUGIN" --json
    json '.win.verdict, .findings' 'unknown []'
}

test_a_plug_in_whose_globals_cannot_start_anew_gives_no_pass() {
    flat_map a.png
    MISTAKE=stays run 2 verify a.png --game "$PLUGIN"
    has stderr 'stays loaded'
}

test_a_game_that_is_lost_at_once_is_not_told_to_raise_the_budget() {
    flat_map a.png
    MISTAKE=doomed run 3 verify a.png --game "$PLUGIN" --budget 500000
    has stdout 'never left its start'
}

test_a_bad_plug_in_is_named() {
    flat_map a.png
    run 2 verify a.png --game missing.so
    has stderr ./missing.so
    run 2 verify a.png --game a.png
    run 2 verify a.png --game "$NO_LOCALE"
    has stderr 'does not define maskcast_game'
    MISTAKE=refuses run 2 verify a.png --game "$PLUGIN"
    has stderr 'did not start: no sprites'
    MISTAKE=nowhere run 2 verify a.png --game "$PLUGIN"
    has stderr 'did not set the game'
    MISTAKE=huge run 2 verify a.png --game "$PLUGIN"
    has stderr 'the most is 67108864'
    run 2 verify a.png --game "$PLUGIN" --patrols
}

test_no_file_can_name_a_plug_in() {
    flat_map a.png
    printf 'maskcast-replay 1\ngame %s\n' "$PLUGIN" >r.replay
    run 2 replay a.png r.replay
    has stderr 'only --game can name a plug-in'
}

test_patrols_adds_a_route_that_wins_with_them_on() {
    cp "$checkout"/maps/05-vault.{png,ini} .
    run 0 verify 05-vault.png --patrols --out out --json
    json '.with_patrols | .verdict, .replay' 'reachable out/05-vault.with-patrols.replay'
    lacks out/05-vault.with-patrols.replay patrols=no
    run 0 replay 05-vault.png out/05-vault.with-patrols.replay
    has stdout 'Reached goal vault'
}

test_patrols_leave_a_map_unknown_where_no_such_route_is_found() {
    # A guard who fills the only passage, and knocks the actor up into spikes.
    paint a.png 400x100 000000:0,90,400,10 000000:0,0,400,64 ff0000:60,64,280,1
    printf '[level]\nspawn = 20,90\n[goal exit]\nrect = 380,70,10,20\n' >a.ini
    printf '[colours]\nhazard = ff0000\n' >>a.ini
    printf '[patrol guard]\nspawn = 200,90\nsize = 200,25\nspeed = 0.01\n' >>a.ini
    run 0 verify a.png
    run 3 verify a.png --patrols --budget 1000000
    has stdout 'a win with the patrols on: unknown'
}

run_tests "$@"
