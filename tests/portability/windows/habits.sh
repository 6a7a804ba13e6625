#!/usr/bin/env bash
# What only Windows does to the command, and that it still agrees with Linux's, which LINUX names.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/../../command/harness.sh"

# This folder as Wine's drive Z: has it.
on_drive() {
    echo "Z:${PWD//\//\\}"
}

# agrees ARGUMENT...: the same status, the same bytes on both streams, and the same files in out/.
agrees() {
    local status=0
    "$LINUX" "$@" >linux.stdout 2>linux.stderr || status=$?
    [[ ! -e out ]] || mv out linux.out
    run "$status" "$@"
    cmp stdout linux.stdout
    cmp stderr linux.stderr
    [[ ! -e linux.out ]] || diff -r out linux.out
    rm -rf out linux.out
}

test_the_maps_give_the_reports_and_files_of_linux() {
    cp -R "$checkout/maps" .
    local editors=(--include '*.tmx' --include '*.ldtk') maps
    [[ $HAS_IMPORT == true ]] || editors=()
    agrees verify maps --include '*.png' "${editors[@]}" --json --out out
    maps=$(jq -r 'select(.status == "pass").map' stdout)
    (($(wc -l <<<"$maps") >= 11))
    agrees info maps --include '*.png' "${editors[@]}" --json
}

test_the_replays_give_the_hashes_of_linux() {
    cp -R "$checkout/maps" .
    local map replay
    for map in maps/*.{png,tmx,ldtk}; do
        [[ $HAS_IMPORT == true || $map == *.png ]] || continue
        for replay in "${map%.*}".*replay; do
            agrees replay "$map" "$replay" --json
            json '.hash | length > 0' true
            agrees replay "$map" "$replay" --trace
        done
    done
}

test_no_carriage_return_is_written() {
    flat_map a.png
    level b.png
    run 0 init a.png
    run 0 convert a.png a.svg
    run 2 verify b.png missing.png --out out --junit out/all.xml
    local file
    for file in a.ini a.svg out/{all.xml,index.html,b.exit.replay} stdout stderr; do
        [[ -s $file ]]
        lacks "$file" $'\r'
    done
}

test_files_are_replaced() {
    level a.png
    run 0 verify a.png --out first
    mkdir out
    echo old | tee out/{a.report.png,a.exit.replay} >out/all.xml
    run 0 verify a.png --out out --junit out/all.xml
    cmp {first,out}/a.report.png
    cmp {first,out}/a.exit.replay
    has out/all.xml '<testsuite'
    no_temporary_files
}

test_an_input_is_known_under_any_spelling() {
    level maps/a.png
    cp maps/a.png kept
    local spelling
    for spelling in MAPS/A.PNG 'maps\a.png' "$(on_drive)\\maps\\a.png"; do
        run 2 convert maps/a.png "$spelling"
        cmp maps/a.png kept
    done
    cp kept maps/b.png
    run 0 convert maps/a.png maps/b.png
}

test_backslashes_and_drives_lead_to_the_same_files() {
    level maps/one/a.png
    flat_map maps/one/art/a.png
    printf '[image]\nart = art\\a.png\n' >>maps/one/a.ini
    printf '[actor]\nheight = 10\n' >maps/maskcast.ini
    run 0 verify 'maps\one' --out 'out\deep' --json
    json '.map, .level_files[], .picture' \
        'maps/one/a.png maps/maskcast.ini maps/one/a.ini out/deep/a.report.png'
    run 0 verify "$(on_drive)\\maps\\one\\a.png" --out "$(on_drive)\\far\\off" --json
    json '.level_files[0]' "Z:$PWD/maps/maskcast.ini"
    cmp out/deep/a.exit.replay far/off/a.exit.replay
    printf 'art = %s\\maps\\one\\art\\a.png\n' "$(on_drive)" >line
    sed -i -e '/^art/{r line' -e 'd}' maps/one/a.ini
    run 0 verify maps --json --exclude 'no\such'
    json .map maps/one/a.png
    cd maps/one
    run 0 verify Z:a.png --out Z:near
    [[ -s near/a.report.png ]]
}

test_a_baseline_from_linux_holds_on_a_drive() {
    walled_level maps/a.png
    expect 1 "$LINUX" verify maps --json
    mv stdout old.jsonl
    run 0 verify "$(on_drive)\\maps" --baseline old.jsonl
}

test_names_outside_ascii_work_and_stay_as_they_are() {
    level 'карты/höhle 洞窟 🗻.png'
    agrees verify карты --out out --json
    run 0 verify 'карты\höhle 洞窟 🗻.png' --out 出力
    has stdout 'карты/höhle 洞窟 🗻.png'
    [[ -s '出力/höhle 洞窟 🗻.exit.replay' ]]
    run 2 verify карты --exclude 'h?hle [洞-洟]? ?.png'
    has stderr 'found no map'
}

test_a_path_may_be_longer_than_260_letters() {
    local folder
    folder=$(printf 'a-long-name-for-a-folder/%.0s' {1..12})
    level "${folder}a.png"
    agrees verify a-long-name-for-a-folder --out out --json
}

test_wildcards_are_expanded_in_operands_alone() {
    level maps/b.png
    level maps/A.PNG
    level 'maps/[x]1.png'
    level more/c.png
    run 0 verify 'maps\*.png' --json
    json .map 'maps/A.PNG maps/[x]1.png maps/b.png'
    run 0 info 'm*\?.png' --exclude '*.PNG' --json
    json .map 'maps/b.png more/c.png'
    run 0 info 'maps/[x]?.png' --json
    json .map 'maps/[x]1.png'
    run 2 verify 'maps\*.bmp'
    has stderr 'maps/*.bmp: cannot read: No such file'
}

test_names_that_windows_reserves_are_refused() {
    level a.png
    local name
    for name in nul.png AUX.svg com1.png con/a.png a.png:b.png 'what?.png' 'end./a.png'; do
        run 2 convert a.png "$name"
        has stderr 'Windows allows none of that name'
    done
    for name in con prn/deep 'a|b'; do
        run 2 verify a.png --out "$name"
        has stderr 'Windows allows none of that name'
    done
    same "$(echo *)" 'a.ini a.png stderr stdout'
    run 0 verify a.png --junit NUL --out console --set 'item nul.rect=40,80,4,4'
    [[ -s console/a.nul.replay ]]
}

test_names_that_differ_only_in_case_get_files_of_their_own() {
    level one/Été.png
    level two/éTÉ.png 000000:80,80,10,10
    run 0 verify one/Été.png two/éTÉ.png --out out --json
    json .picture 'out/Été.report.png out/éTÉ-2.report.png'
    same "$(find out -name '*.png' | wc -l)" 2
}

test_a_dll_in_a_folder_outside_ascii_plays_as_on_linux() {
    cp "$checkout"/tests/levels/goal-unreachable.* .
    mkdir игра
    cp "$LINUX_JETPACK" игра/jetpack.dll
    expect 0 "$LINUX" verify goal-unreachable.png --game игра/jetpack.dll --json
    mv stdout linux
    cp "$JETPACK" игра/jetpack.dll
    run 0 verify goal-unreachable.png --game 'игра\jetpack.dll' --json
    cmp stdout linux
    run 2 verify goal-unreachable.png --game "$LINUX_JETPACK"
    has stderr 'not a DLL for 64-bit Windows'
}

test_only_a_console_gets_colours() {
    level höhle.png
    run 0 verify höhle.png
    lacks stdout $'\033'
    LC_ALL=C.UTF-8 on_terminal verify höhle.png
    has stdout höhle.png
    has stdout '32m'
    NO_COLOR=1 on_terminal verify höhle.png
    lacks stdout '32m'
}

test_ctrl_c_leaves_only_whole_files_and_no_verdict() {
    map_size=810x100 level a.png
    mv a.ini maskcast.ini
    mkdir maps
    tee maps/{1000..1499}.png <a.png >/dev/null
    local status=0
    env --default-signal "$MASKCAST" verify maps --budget 1000 --jobs 3 --out out --junit all.xml >/dev/null &
    until compgen -G 'out/*.png' >/dev/null; do kill -0 $! && sleep 0.01; done
    kill -s INT $!
    wait $! || status=$?
    same "$status" $((0xC000013A % 256))
    no_temporary_files
    [[ ! -e all.xml ]]
    run 0 info 'out\*.png'
}

run_tests "$@"
