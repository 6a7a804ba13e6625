#!/usr/bin/env bash
# What the picture of a verified map shows.
# shellcheck source=tests/command/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# The pixels of one colour in the picture, of which the legend has a few hundred.
count() {
    paint out/a.report.png count "$1"
}

test_every_layer_and_sensor_is_drawn() {
    local setting ink
    level a.png 123456:60,20,20,20
    while read -r setting ink; do
        run 0 verify a.png --out out --set "$setting=123456"
        (($(count "$ink") > 10000)) || fail "$setting is not drawn"
    done <<'ROWS'
colours.ladder 7d62b0
colours.water 1f4480
colours.ice a5dcec
colours.belt_left a85f35
colours.belt_right 8fa32e
sensors.fog 24505a
ROWS
}

test_a_route_has_no_line_across_a_link_or_a_side_that_wraps() {
    level a.png
    run 0 verify a.png --out out
    local whole_way
    whole_way=$(count ffffff)
    walled_level a.png
    run 0 verify a.png --out out --set level.sides=wrap
    (($(count ffffff) * 2 < whole_way)) || fail 'a line crosses the map'
    (($(count 9be8d8) > 1000)) || fail 'the sides are not marked'
    run 0 verify a.png --out out --set 'link l.rect=36,60,8,30' --set 'link l.to=164,90'
    (($(count ffffff) * 2 < whole_way)) || fail 'a line crosses the wall'
    (($(count f078b4) > 10000)) || fail 'the link is not drawn'
}

# lettering STEP: the ink that longer names add to five items which lie STEP px apart.
lettering() {
    local name i items inks=()
    for name in '' MMMM; do
        items=()
        for i in 1 2 3 4 5; do items+=(--set "item $name$i.rect=$((40 + i * $1)),40,2,2"); done
        run 0 verify a.png --out out "${items[@]}"
        inks+=("$(count 35e0a1)")
    done
    echo $((inks[1] - inks[0]))
}

test_labels_that_are_close_together_do_not_cover_each_other() {
    level a.png
    (($(lettering 25) > 1000))
    same "$(lettering 1)" "$(lettering 25)"
}

test_no_line_leads_through_rock_to_what_is_walled_in() {
    walled_level a.png
    run 1 verify a.png --out out --set 'goal exit.rect=180,0,8,4'
    local solid
    solid=$(count 4b5468)
    run 1 verify a.png --out out
    same "$(count 4b5468)" "$solid"
}

run_tests "$@"
