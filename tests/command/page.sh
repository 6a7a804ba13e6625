#!/usr/bin/env bash
# The page that verify --out writes. page.js has what is done with it in a browser.
# shellcheck source=tests/command/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# browse SCENARIO: on a copy of the page that has none of the other files beside it.
browse() {
    CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser)} || skip 'no Chromium'
    command -v node >/dev/null || skip 'no Node.js'
    cp out/index.html page.html
    CHROMIUM=$CHROMIUM expect 0 node "$here/page.js" "$1"
}

test_maps_are_listed_worst_first_and_filtered() {
    level maps/a-good.png
    level maps/b-speck.png 000000:50,5,1,1
    walled_level maps/c-walled.png
    echo damaged >maps/d-damaged.png
    run 2 verify maps --out out
    has stdout 'page: out/index.html'
    browse list
}

test_the_picture_zooms_and_moves_and_has_layers() {
    level a.png 000000:100,70,20,20
    run 0 verify a.png --out out
    browse picture
}

test_a_finding_far_along_a_level_leads_to_its_place_and_plays() {
    paint a.png 16000x260 000000:0,100,16000,160 ffffff:15000,100,40,140
    run 1 verify a.png --out out --spawn 14800,100 --set 'goal exit.rect=15100,80,8,20' \
        --set 'item far.rect=14900,90,6,6'
    browse finding
}

test_a_break_and_a_tight_window_lead_to_their_jumps() {
    pit_level maps/a-easy.png 100
    pit_level maps/b-tight.png 128
    pit_level maps/c-broken.png 140
    run 1 verify maps --timing --out out
    browse answers
}

test_lifts_move_and_doors_open_as_a_route_plays() {
    level a.png
    run 0 verify a.png --out out --set 'item key.rect=50,80,4,4' --set 'door d.rect=120,0,8,90' \
        --set 'door d.opens_on=key' --set 'platform p.rect=10,10,20,6' --set 'platform p.to=170,10' \
        --set 'platform p.speed=1'
    browse props
}

test_names_stay_text() {
    local name='<img src=x onerror=alert(1)> "é" & #1 %41<!--'
    level "maps/$name.png"
    level $'maps/\xff\n.png' || :
    run 0 verify maps --out out --set 'item </script><b>.rect=50,80,4,4'
    browse names
}

test_changes_since_a_baseline_come_first() {
    walled_level maps/a-known.png
    level maps/b-breaks.png
    run 1 verify maps --json
    mv stdout base.jsonl
    walled_level maps/b-breaks.png
    run 1 verify maps --baseline base.jsonl --out out
    browse baseline
}

test_a_noisy_map_keeps_the_page_small() {
    paint a.png 1500x1500 chequer
    run 1 verify a.png --out out --quick --budget 1000
    (($(wc -c <out/index.html) < 100000))
    has out/index.html '"grain":2'
}

test_only_an_earlier_page_is_replaced() {
    level a.png
    run 0 verify a.png --out out
    level b.png
    run 0 verify b.png --out out
    lacks out/index.html a.png
    echo 'my game' >out/index.html
    run 0 verify a.png --out out
    has stdout 'page: out/index-2.html'
    same "$(cat out/index.html)" 'my game'
}

run_tests "$@"
