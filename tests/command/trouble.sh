#!/usr/bin/env bash
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

# Too wide to be enlarged, so that its pictures are small and quick under the sanitizers.
map_size=810x100

# Runs a command that file permissions apply to, even for root.
unprivileged() {
    if ((EUID == 0)); then setpriv --bounding-set=-dac_override,-dac_read_search "$@"; else "$@"; fi
}

# Runs maskcast where no file can grow past 0 bytes. Its messages go through a pipe.
without_room() {
    (ulimit -f 0 && exec "$MASKCAST" "$@") 2>&1 | cat >&2
    return "${PIPESTATUS[0]}"
}

test_a_full_disk_destroys_nothing() {
    [[ $MASKCAST_SANITIZER != thread ]] || skip 'ThreadSanitizer writes a file as it starts'
    level a.png
    flat_map b.png
    mkdir out
    echo old | tee out/{a.png,a.svg,a.report.png,a.exit.replay,report.xml} >kept
    local arguments file
    for arguments in 'convert a.png out/a.png' 'convert a.png out/a.svg' 'init b.png' \
        'verify a.png --out out' 'verify a.png --junit out/report.xml'; do
        read -ra arguments <<<"$arguments"
        expect 2 without_room "${arguments[@]}"
        has stderr 'cannot write'
    done
    for file in out/*; do cmp "$file" kept; done
    [[ ! -e b.ini ]]
    no_temporary_files
}

test_the_files_of_a_map_are_replaced_all_or_none() {
    [[ -c /dev/full ]] || skip 'no /dev/full'
    level a.png
    mkdir old
    echo old | tee old/a.{exit.replay,key.replay} >old/a.report.png
    local failing
    for failing in a.exit.replay a.key.replay a.report.png; do
        rm -rf out
        cp -R old out
        ln -sf /dev/full "out/$failing"
        run 2 verify a.png --out out --json --set 'item key.rect=40,80,4,4'
        has stderr "out/$failing: cannot write"
        json '[.goals[0].replay, .items[0].replay, .picture]' '[null,null,null]'
        diff -r -x "$failing" -x index.html old out
    done
}

into_full_device() {
    "$MASKCAST" "$@" >/dev/full
}

test_standard_output_on_a_full_disk_is_reported() {
    [[ -c /dev/full ]] || skip 'no /dev/full'
    level a.png
    expect 2 into_full_device verify a.png
    has stderr 'cannot write to standard output: No space'
    expect 2 into_full_device ray a.png 1,1
    has stderr 'cannot write to standard output: No space'
}

test_read_only_and_unreadable_folders_are_reported() {
    level maps/a.png
    mkdir locked maps/private
    echo old >kept.svg
    chmod a-w locked kept.svg
    chmod 0 maps/private
    if ! unprivileged true || unprivileged touch locked/probe; then skip 'permissions do not apply'; fi
    expect 2 unprivileged "$MASKCAST" verify maps/a.png --out locked
    has stderr 'locked/: cannot write: Permission denied'
    expect 2 unprivileged "$MASKCAST" convert maps/a.png locked/a.png
    has stderr 'locked/a.png: cannot write'
    expect 2 unprivileged "$MASKCAST" convert maps/a.png kept.svg
    same "$(cat kept.svg)" old
    expect 2 unprivileged "$MASKCAST" verify maps --json
    json .status 'pass error'
    has stderr 'maps/private'
    no_temporary_files
}

test_an_output_path_that_is_a_file_or_a_loop_is_reported() {
    level a.png
    ln -s loop.svg loop.svg
    run 2 verify a.png --out a.ini
    has stderr 'Not a directory'
    run 2 verify a.png --out loop.svg
    run 2 convert a.png loop.svg
    [[ -L loop.svg ]]
}

into_head() {
    "$MASKCAST" "$@" | head -c 1
    return "${PIPESTATUS[0]}"
}

many_maps() {
    level a.png
    mv a.ini maskcast.ini
    mkdir maps
    tee maps/{1000..1499}.png <a.png >/dev/null
}

test_a_closed_pipe_stops_the_work_quietly() {
    many_maps
    expect 2 into_head verify maps --budget 1000 --jobs 3 --out out --junit report.xml
    same "$(cat stderr)" ''
    (($(find out -name '*.png' | wc -l) < 500))
    [[ ! -e report.xml ]]
    no_temporary_files
    printf 'maskcast-replay 1\n10000000 -\n' >long.replay
    expect 2 into_head replay a.png long.replay --trace
}

test_an_interrupt_leaves_only_whole_files() {
    many_maps
    local signal status pid
    for signal in INT TERM HUP; do
        rm -rf out
        env --default-signal "$MASKCAST" verify maps --budget 1000 --jobs 3 --out out --junit report.xml >/dev/null &
        pid=$!
        until compgen -G 'out/*.png' >/dev/null; do kill -0 "$pid"; sleep 0.01; done
        kill -s "$signal" "$pid"
        status=0
        wait "$pid" || status=$?
        same "$status" $((128 + $(kill -l "$signal")))
        no_temporary_files
        [[ ! -e report.xml ]]
        run 0 info out/*.png
    done
}

test_an_interrupt_waits_for_the_file_being_written() {
    local pid status=0
    flat_map a.png 000000:{0..198..2},{0..88..2},1,1
    run 0 convert a.png whole.svg
    # The file is larger than a pipe holds, so the write lasts until it is read.
    mkfifo slow.svg
    "$MASKCAST" convert a.png slow.svg &
    pid=$!
    exec 3<slow.svg
    kill "$pid"
    sleep 0.1
    kill "$pid"
    cmp whole.svg - <&3
    wait "$pid" || status=$?
    same "$status" 143
}

run_tests "$@"
