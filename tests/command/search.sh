#!/usr/bin/env bash
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

test_folders_are_searched_in_sorted_order() {
    for map in maps/{b.png,a/z.png,C.PNG,.hidden/x.png,._b.png,b.report.png}; do flat_map "$map"; done
    mkfifo maps/pipe.png
    touch maps/notes.txt
    run 0 info maps/ maps/a --json
    json .map 'maps/C.PNG maps/a/z.png maps/b.png maps/a/z.png'
    has stderr 'maps/pipe.png is not a regular file'
}

test_finding_no_map_is_an_error() {
    mkdir maps
    run 2 info maps
    has stderr 'found no map in maps'
}

test_exclude_matches_names_folders_and_paths() {
    for map in maps/{a.png,draft-1.png,old/b.png,new/b.png,new/c.png}; do flat_map "$map"; done
    run 0 info maps maps/draft-1.png --json --exclude 'draft-*' --exclude old/ --exclude 'new/c.*'
    json .map 'maps/a.png maps/new/b.png'
    run 0 info . --json --exclude 'maps/*/*'
    json .map './maps/a.png ./maps/draft-1.png'
}

test_art_is_passed_over_unless_named() {
    for map in maps/{art/a.png,z.png}; do flat_map "$map"; done
    printf '[image]\nart = art/a.png\n' >maps/z.ini
    run 0 info maps --json
    json .map maps/z.png
    run 0 info maps/art/a.png --json
    json .map maps/art/a.png
}

test_symbolic_links_are_followed_but_not_round_a_loop() {
    flat_map maps/a/a.png
    flat_map elsewhere/b.png
    ln -s .. maps/a/up
    ln -s ../elsewhere maps/b
    ln -s self maps/self
    run 0 info maps --json
    json .map 'maps/a/a.png maps/b/b.png'
    ln -s loop.png maps/loop.png
    run 2 info maps --json
    json .status 'pass pass error'
    has stderr 'maps/loop.png: cannot read'
}

test_odd_names_stay_text() {
    mkdir maps
    flat_map $'maps/1 h\xc3\xb6hle "<&>.png'
    flat_map $'maps/2\e[31m\n\xc2\x9b.png'
    flat_map $'maps/3\xff\xf4\x90\x80\x80%s%n.png'
    run 0 info maps
    same "$(cut -d: -f1 stdout | paste -sd '|' -)" \
        $'maps/1 h\xc3\xb6hle "<&>.png''|maps/2\x1b[31m\x0a\xc2\x9b.png|maps/3\xff\xf4\x90\x80\x80%s%n.png'
    run 0 info maps --json
    same "$(jq -r .map stdout)" \
        $'maps/1 h\xc3\xb6hle "<&>.png\nmaps/2\e[31m\n\xc2\x9b.png\n''maps/3\xff\xf4\x90\x80\x80%s%n.png'
    run 2 info $'\e]0;x\a.png'
    lacks stderr $'\e'
}

test_a_piped_config_is_never_lost_on_the_way_to_a_map() {
    flat_map maps/a.png
    run 0 verify maps/a.png --json --junit report.xml --config <(printf '[image]\nscale = 2\n')
    json .width 400
    flat_map maps/b.png
    printf '[image]\nscale = 3\n' >maps/b.ini
    echo nonsense >maps/maskcast.ini
    printf 'maskcast-replay 1\nset level.spawn=20,100\nexpect at 20,180\n60 -\n' >maps/a.replay
    run 0 verify maps --json --config <(printf '[image]\nscale = 2\n')
    json '[.width, (.level_files | length), .replays[0].holds]' '[400,1,true] [600,2,null]'
}

test_a_pipe_named_like_a_level_file_is_refused() {
    flat_map maps/a.png
    local name
    for name in maps/a.ini maps/A.INI maskcast.ini; do
        mkfifo "$name"
        run 2 verify maps
        has stderr "$name: a pipe"
        rm "$name"
    done
}

without_locale() {
    ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 LD_PRELOAD=$NO_LOCALE "$MASKCAST" "$@"
}

test_names_need_no_locale() {
    flat_map höhle-鍵-🗝.png
    expect 0 without_locale verify . --json --junit report.xml
    json .map ./höhle-鍵-🗝.png
    has report.xml höhle-鍵-🗝.png
    expect 0 without_locale info .
    has stdout höhle-鍵-🗝.png
    # Reordering, no character, a surrogate, a long form and a cut-off one.
    expect 2 without_locale info $'\xe2\x80\xae \xef\xbf\xbf \xed\xa0\x80 \xc0\xaf \xe9\x8d'
    has stderr '\xe2\x80\xae \xef\xbf\xbf \xed\xa0\x80 \xc0\xaf \xe9\x8d'
}

run_tests "$@"
