#!/usr/bin/env bash
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

# refused TEXT ARGUMENT...: the command must refuse, naming the limit, with little memory and time.
refused() {
    (
        ulimit -t 3
        # The sanitizers reserve terabytes of addresses, so they keep their own count.
        if [[ $MASKCAST_SANITIZER == none ]]; then ulimit -v 100000; fi
        export ASAN_OPTIONS=${ASAN_OPTIONS:-}:hard_rss_limit_mb=500:max_allocation_size_mb=100
        run 2 "${@:2}"
    )
    has stderr "$1"
}

# lines COUNT FORMAT: the format with each number from 1.
lines() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i }'
}

test_image_size() {
    paint a.png claim 65537x1
    refused '65536 pixels a side' info a.png
    paint a.png claim 65536x4097
    refused '268435456 pixels' info a.png
    paint a.png claim 16384x16384
    refused 'too little pixel data' info a.png
    paint a.png 300x300
    refused 65536 info a.png --set image.scale=256
    refused 268435456 info a.png --set image.scale=100
}

test_an_endless_file() {
    flat_map a.png
    refused '1 MiB' info a.png --config /dev/zero
}

test_file_sizes() {
    flat_map a.png
    truncate -s 513M big.png
    refused '512 MiB' info big.png
    refused '1 MiB' info a.png --config big.png
    truncate -s 65M big.replay
    refused '64 MiB' replay a.png big.replay
}

test_objects() {
    flat_map a.png
    local kind limit keys
    while read -r kind limit keys; do
        lines $((limit + 1)) "[$kind n%d]\n$keys\n" >a.ini
        refused "$limit" info a.png
    done <<'END'
goal 1024 rect=1,1,1,1
item 1024 rect=1,1,1,1
door 256 rect=1,1,1,1
platform 256 rect=1,1,1,1
patrol 64 spawn=50,90
END
    { echo '[sensors]' && lines 17 's%d=123456\n'; } >a.ini
    refused 16 info a.png
}

test_painted_objects() {
    flat_map a.png ffff00:{0..80..2},{0..48..2},1,1
    refused 1024 info a.png --set colours.goal=ffff00
}

test_outlines() {
    # A chequerboard has four corners for each solid pixel.
    paint a.png 2832x2832 chequer
    refused '16040448 corners, and the limit is 16000000' convert a.png a.json
    run 0 convert a.png b.png
}

test_values() {
    flat_map a.png
    refused 120 info a.png --set "goal $(lines 121 a).rect=1,1,1,1"
    refused 16000 info a.png --set "image.art=$(lines 16001 a)"
    refused 64 info a.png --solid "$(lines 64 '%06d,')ffffff"
    refused 256 info a.png --set image.scale=257
    refused jump_height info a.png --set actor.jump_height=999999999
    refused 1024 info a.png --jobs 1025
    refused 1024 convert a.png a.svg --tolerance 1025
}

test_replays() {
    flat_map a.png
    local limit count format
    while read -r limit count format; do
        { echo 'maskcast-replay 1' && lines "$count" "$format"; } >a.replay
        refused "$limit" replay a.png a.replay
    done <<'END'
10000000 2 5000001 R\n
1000000 500001 1 R\n1 L\n
100000 100001 carve 1,1,1\n
4096 1 carve 1,1,4097\n
4096 4097 set actor.width=9\n
4096 4097 expect at 1,%d\n
END
}

run_tests "$@"
