#!/usr/bin/env bash
# The options, files and refusals of maskcast generate.
# shellcheck source=tests/command/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../command/harness.sh"

make() {
    run "$1" generate "$2" --size 480x270 "${@:3}"
}

files() {
    find . -type f ! -name 'std*' | cut -c 3- | sort | paste -sd ' ' -
}

# These seeds need no mending, so their terrain does not depend on the verifier.
test_a_seed_gives_the_same_terrain_everywhere() {
    local kind hashes=()
    for kind in hills caves islands tower course; do
        make 0 "$kind" --seed 2 --out "$kind.png" --json
        json '[.drafts, .mends]' '[1,0]'
        hashes+=("$(jq -r .hash stdout)")
    done
    same "${hashes[*]}" \
        'fdce0df421c8b883 bca17f156e74782e 330229e33535c441 66be44d2490aad00 307538508fec1675'
}

test_count_numbers_the_files_by_seed_and_jobs_change_nothing() {
    make 0 islands --seed 9 --count 3 --jobs 3 --out many/a.png --json
    json .map 'many/a-009.png many/a-010.png many/a-011.png'
    same "$(jq -r .hash stdout | sort -u | wc -l)" 3
    make 0 islands --seed 10 --out one.png
    local ending
    for ending in png ini replay; do
        cmp "one.$ending" "many/a-010.$ending"
    done
}

test_any_existing_file_is_kept_unless_forced() {
    local ending
    for ending in png ini replay; do
        echo mine >"a.$ending"
        make 2 hills --out a.png
        has stderr "a.$ending exists already"
        same "$(files)" "a.$ending"
        same "$(cat "a.$ending")" mine
        rm "a.$ending"
    done
    printf '[actor]\njump_height = 20\n' >a.ini
    make 0 hills --out a.png --force
    make 0 hills --out b.png
    cmp a.png b.png
    cmp a.ini b.ini
}

test_the_shared_level_file_gives_the_tuning_and_colours() {
    printf '[actor]\njump_height = 40\n[colours]\none_way = 00ff00\ngoal = ffff00\n[image]\nscale = 2\n' \
        >maskcast.ini
    make 0 tower --out new/a.png --set actor.run_speed=2
    has new/a.ini 'jump_height = 40'
    has new/a.ini 'run_speed = 2'
    has new/a.ini 'one_way = 00ff00'
    run 0 verify new --strict
    printf '[actor]\nheight = 200\n' >maskcast.ini
    run 0 replay new/a.png new/a.replay
}

test_a_level_asks_for_rules_2_unless_told_otherwise() {
    make 0 course --out new.png
    has new.ini 'rules = 2'
    has new.replay 'rules 2'
    make 0 course --out old.png --set actor.rules=1
    has old.replay 'rules 1'
}

test_a_course_cannot_be_won_without_its_actors_move() {
    local move
    for move in dash_distance=48 wall_jump_height=48; do
        run 0 generate course --set "actor.$move" --out a.png --force
        run 1 verify a.png --set "actor.${move%=*}=0" --json
        json '.goals[0].verdict' unreachable
    done
}

test_a_named_colour_is_drawn_and_played() {
    printf '[colours]\nladder = ff00ff\nwater = 0000ff\nice = 00ffff\nbelt_left = 00ff00\n' >maskcast.ini
    run 0 generate course --out a.png
    local colour
    for colour in ff00ff 0000ff 00ffff 00ff00; do
        (($(paint a.png count "$colour") > 0)) || fail "nothing is $colour"
    done
    run 0 replay a.png a.replay --trace
    has stdout ,climb,
}

test_a_plain_level_needs_no_colours() {
    local kind
    for kind in hills caves islands tower course; do
        make 0 "$kind" --plain --out "$kind.png"
        lacks "$kind.ini" '[colours]'
        run 0 convert "$kind.png" again.png
        cmp "$kind.png" again.png
        run 0 replay "$kind.png" "$kind.replay"
    done
}

test_the_paint_follows_the_solid_rule() {
    make 0 hills --out a.png --json
    local rule hash
    hash=$(jq -r .hash stdout)
    for rule in --solid={light,opaque,transparent,ffffff,'#3C78B4,000000'} --empty=ff00ff; do
        make 0 hills "$rule" --out a.png --force --json
        json .hash "$hash"
        run 0 replay a.png a.replay "$rule"
    done
}

test_a_hard_course_defeats_an_actor_that_wins_an_easy_one() {
    local weaker=(--set actor.jump_height=44 --set actor.run_speed=2)
    run 0 generate course --size 960x360 --difficulty 0 --out easy.png
    run 0 generate course --size 960x360 --difficulty 100 --out hard.png
    rm ./*.replay
    "$MASKCAST" verify easy.png hard.png "${weaker[@]}" --json >stdout || true
    json '.goals[0].verdict' 'reachable unreachable'
}

test_other_styles_and_a_given_spawn() {
    make 0 caves --set actor.style=topdown --out a.png
    make 0 islands --set actor.style=classic --out b.png
    make 0 caves --set actor.style=classic --out c.png
    make 0 hills --spawn '430, 120' --out d.png
    run 0 verify . --strict --json
    json 'select(.map | endswith("d.png")) | .spawn' '[430,120]'
}

refused() {
    run 2 generate "${@:2}"
    has stderr "$1"
    same "$(ls)" $'stderr\nstdout'
}

test_a_request_that_cannot_be_met_says_why_and_writes_nothing() {
    refused 'the kinds are' maze --out a.png
    refused '--out must name' hills
    refused '--out must name' hills --out a.ini
    refused 'too small for a 12x24 actor' hills --size 100x60 --out new/a.png
    refused 'too small for a 12x200 actor' caves --size 640x360 --set actor.height=200 --out a.png
    refused limit hills --size 8192x8192 --out a.png
    refused limit hills --size 70000x300 --out a.png
    refused --size hills --size 0x0 --out a.png
    refused --difficulty hills --difficulty 101 --out a.png
    refused jump_height tower --set actor.jump_height=0 --out a.png
    refused topdown tower --set actor.style=topdown --out a.png
    refused level.sides hills --set level.sides=open --out a.png
    refused 'the spawn must lie' hills --spawn 5000,10 --out a.png
}

test_a_map_that_cannot_be_written_leaves_no_other_file() {
    (
        ulimit -f 1
        make 2 caves --out a.png
    )
    has stderr a.png
    same "$(files)" ''
}

test_force_replaces_all_three_files_or_none() {
    [[ -c /dev/full ]] || skip 'no /dev/full'
    make 0 hills --out old/a.png
    local failing
    for failing in png ini replay; do
        rm -rf new
        cp -R old new
        ln -sf /dev/full "new/a.$failing"
        make 2 caves --out new/a.png --force
        has stderr "new/a.$failing: cannot write"
        diff -r -x "a.$failing" old new
    done
}

test_force_spares_the_level_files_that_were_read() {
    printf '[actor]\njump_height = 40\n' | tee hero.ini maskcast.ini >kept
    make 2 hills --config hero.ini --out hero.png --force
    has stderr 'hero.ini is an input'
    make 2 hills --out maskcast.png --force
    cmp hero.ini kept
    cmp maskcast.ini kept
    same "$(files)" 'hero.ini kept maskcast.ini'
}

test_a_level_is_proved_free_of_traps_but_does_not_require_it() {
    make 0 caves --out a.png
    run 0 verify a.png --json
    json .traps none
    run 0 verify a.png --quick --json
    json .quick true
}

test_terrain_that_cannot_be_mended_fails() {
    run 1 generate tower --size 320x400 --plain --set actor.jump_height=8 --out a.png --json
    json .status fail
    has stderr 'cannot be reached'
    same "$(files)" ''
}

test_flaws_of_the_shared_level_file_reject_no_draft() {
    touch maskcast.ini.txt
    printf '[patrol a]\nspawn = 50, 50\n[patrol a]\nspawn = 60, 50\n' >maskcast.ini
    make 0 hills --seed 2 --out a.png --json
    json .drafts 1
    has stderr 'maskcast.ini.txt looks like'
    has stderr 'maskcast.ini:4: another [patrol a]'
}

test_old_files_keep_their_letter_case() {
    touch A.PNG A.INI A.REPLAY
    [[ ! -e a.png ]] || skip 'the file system ignores case'
    make 0 hills --out A.PNG --force
    same "$(files)" 'A.INI A.PNG A.REPLAY'
    make 0 hills --out a.png --force --seed 2
    same "$(files)" 'A.INI A.PNG A.REPLAY a.ini a.png a.replay'
    run 0 replay A.PNG A.REPLAY
}

run_tests "$@"
