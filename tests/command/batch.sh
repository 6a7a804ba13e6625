#!/usr/bin/env bash
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

# Too wide to be enlarged, so that its pictures are small and quick under the sanitizers.
map_size=810x100

test_any_number_of_jobs_gives_the_same_bytes() {
    local i jobs
    for i in 1 2; do
        level "maps/$i/a.png" "000000:80,$((90 - 10 * i)),10,30"
        walled_level "maps/$i/b.png"
        echo damaged >"maps/$i/c.png"
    done
    for jobs in 1 5; do
        run 2 verify maps --jobs "$jobs" --out out --junit out/report.xml --json
        sed 's/ time="[0-9.]*"//' out/report.xml >untimed.xml
        rm out/report.xml
        mv stdout stderr untimed.xml out
        mv out "out-$jobs"
    done
    same "$(wc -l <out-1/stdout)" 6
    diff -r out-1 out-5
}

test_results_keep_their_order_behind_a_slow_map() {
    mkdir maps
    paint maps/0.png 800x800 000000:0,700,800,100
    paint small 2x2 000000:0,1,2,1
    tee maps/{100..349}.png <small >/dev/null
    run 0 info maps --jobs 3 --json
    json .map "$(echo maps/*.png)"
}

test_a_folder_is_not_listed_again_for_each_of_its_maps() {
    mkdir maps
    paint small 2x2 000000:0,1,2,1
    local i
    for i in 1 2 3 4 5 6; do
        tee maps/"$i"{100..299}.png <small >/dev/null
        touch maps/"$i"{100..299}.{ini,ini.{1..20}}
    done
    # Listing 26,000 names for each map would take minutes.
    ulimit -t 20
    run 0 info maps --jobs 3 --json
    json '.level_files[0]' "$(echo maps/*.ini)"
}

run_tests "$@"
