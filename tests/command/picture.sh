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
    local apart close
    apart=$(lettering 25) close=$(lettering 1)
    ((apart > 1000 && close >= apart)) || fail "$close pixels of lettering, not $apart"
}

test_a_break_is_drawn_as_its_jump_and_no_line_crosses_rock() {
    local y rock=()
    # Two places for the goal, which a straight line would reach through different lengths of rock.
    paint a.png 300x200 000000:0,180,300,20 000000:150,104,150,96 ffffff:250,104,50,76
    for y in 60 120; do
        run 1 verify a.png --out out --spawn 20,180 --set "goal exit.rect=272,$y,8,20"
        has stdout 'is 12 px short (out/a.exit-break.replay)'
        (($(count 4df0ff) > 1000)) || fail 'the jump is not drawn'
        same "$(count ffb3a8)" 0
        rock+=("$(count 4b5468)")
    done
    same "${rock[0]}" "${rock[1]}"
}

test_a_timed_route_has_the_colour_of_its_window() {
    local width wanted ink
    while read -r width wanted; do
        pit_level a.png "$width"
        run 0 verify a.png --out out --timing
        for ink in c6f25c ffa126 ff3d71; do
            same "$ink $(($(count $ink) > 1000))" "$ink $((0x$ink == 0x$wanted))"
        done
    done <<'ROWS'
40 0
100 c6f25c
118 ffa126
128 ff3d71
ROWS
}

run_tests "$@"
