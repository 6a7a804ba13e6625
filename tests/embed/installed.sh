#!/usr/bin/env bash
# Games built against an installed maskcast. MASKCAST_VERSION is its version, and OWN_STB is
# own_stb.c as a static library.
# shellcheck source=tests/embed/stage.sh
source "$(dirname "$0")/stage.sh"

# build 'PKG-CONFIG ARGUMENTS' COMPILER ARGUMENT...: makes ./game.
build() {
    local arguments flags
    read -ra arguments <<<"$1"
    read -ra flags <<<"$(pkg-config --cflags --libs "${arguments[@]}")"
    expect 0 "${@:2}" "${flags[@]}" -o game
}

shared() {
    LD_LIBRARY_PATH=$lib "$@"
}

needed() {
    readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | paste -sd ' '
}

test_shared_libraries_through_pkg_config() {
    copy_examples
    same "$(pkg-config --modversion maskcast)" "$MASKCAST_VERSION"
    build maskcast cc "${strict[@]}" ray.c
    casts_rays shared ./game
    [[ $(needed game) == *libmaskcast.so.1* ]] || fail "the game needs $(needed game)"
    build maskcast-io cc "${strict[@]}" first_level.c
    plays_a_level shared ./game
}

test_static_libraries_through_pkg_config() {
    copy_examples
    build '--static maskcast' cc -static ray.c
    casts_rays ./game
    build '--static maskcast-io' cc -static first_level.c
    plays_a_level ./game
}

test_cmake_finds_the_package() {
    copy_examples
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.10)
project(game C)
find_package(maskcast ${WANTED} REQUIRED COMPONENTS io)
add_executable(ray ray.c)
target_link_libraries(ray maskcast::maskcast)
add_executable(first_level first_level.c)
target_link_libraries(first_level maskcast::io)
END
    local static
    for static in OFF ON; do
        expect 0 cmake -G Ninja -B out -DCMAKE_PREFIX_PATH="$prefix" -DWANTED=1.0 \
            -Dmaskcast_STATIC=$static
        expect 0 cmake --build out
        casts_rays out/ray
        plays_a_level out/first_level
        same "$([[ $(needed out/first_level) == *maskcast* ]] && echo OFF || echo ON)" $static
    done
    expect 1 cmake -B out -DWANTED=2.0
    has stderr 'compatible with requested version'
}

# Writes game.c, which imports level.tmx.
importing_game() {
    [[ -e $lib/libmaskcast-import.a ]] || skip 'libmaskcast-import is not built'
    cp "$checkout/tests/embed/importer.c" game.c
    echo '<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8">
        <objectgroup name="Ground"><object y="70" width="30" height="2"/></objectgroup></map>' >level.tmx
}

imports_a_level() {
    expect 0 "$@" level.tmx
    same "$(cat stdout)" '60 solid pixels'
}

test_the_importer_through_pkg_config() {
    importing_game
    build maskcast-import cc "${strict[@]}" game.c
    imports_a_level shared ./game
    build '--static maskcast-import' cc -static game.c
    imports_a_level ./game
    [[ $(needed "$lib/libmaskcast-io.so") != *@(expat|jansson|zstd)* ]] || fail 'io needs a parser'
}

test_the_importer_through_cmake() {
    importing_game
    printf '%s\n' 'cmake_minimum_required(VERSION 3.10)' 'project(game C)' \
        'find_package(maskcast REQUIRED COMPONENTS import)' 'add_executable(game game.c)' \
        'target_link_libraries(game maskcast::import)' >CMakeLists.txt
    local static
    for static in OFF ON; do
        expect 0 cmake -G Ninja -B out -DCMAKE_PREFIX_PATH="$prefix" -Dmaskcast_STATIC=$static
        expect 0 cmake --build out
        imports_a_level out/game
        same "$([[ $(needed out/game) == *maskcast* ]] && echo OFF || echo ON)" $static
    done
}

test_each_header_stands_alone_in_c99_and_in_cpp() {
    local header
    for header in "$prefix"/include/maskcast/*.h; do
        echo "#include <maskcast/${header##*/}>" >"${header##*/}.c"
    done
    expect 0 cc -std=c99 "${strict[@]}" -fsyntax-only -I"$prefix/include" ./*.c
    expect 0 c++ -std=c++11 "${strict[@]}" -fsyntax-only -I"$prefix/include" -x c++ ./*.c
}

test_a_game_in_cpp_links() {
    build maskcast-io c++ -std=c++11 "${strict[@]}" "$checkout/tests/embed/game.cpp"
    expect 0 shared ./game "$checkout/maps/01-meadow.png"
    has stdout "$MASKCAST_VERSION is $MASKCAST_VERSION: walk"
}

test_a_game_keeps_its_own_stb_image() {
    build maskcast-io cc "$OWN_STB" -lm
    expect 0 shared ./game
    build '--static maskcast-io' cc -static "$OWN_STB" -lm
    expect 0 ./game
}

test_a_game_needs_no_stb_and_gets_none_on_its_include_path() {
    same "$(pkg-config --print-requires --print-requires-private maskcast-io | grep -v zlib)" maskcast
    pkg-config --static --cflags --libs maskcast-io | sed "s|$stage||g" >flags
    lacks flags stb
    lacks "$lib/cmake/maskcast/maskcast-config.cmake" stb
}

declared() {
    cat "$@" | tr '\n' ' ' | grep -oE 'MC_API [a-z][a-z0-9_ *]*\(' | grep -oE 'mc_[a-z_]+\($' |
        tr -d '(' | sort
}

exported() {
    nm -D --defined-only "$1" | awk '$2 != "A" { print $3 }' | sed 's/@@MASKCAST_.*//' | sort
}

test_exactly_the_declared_functions_are_exported() {
    cd "$prefix/include/maskcast"
    (($(exported "$lib/libmaskcast.so" | wc -l) > 100)) || fail 'too few functions were found'
    diff <(declared io*.h) <(exported "$lib/libmaskcast-io.so")
    [[ ! -e import.h ]] || diff <(declared import.h) <(exported "$lib/libmaskcast-import.so")
    diff <(declared ./*.h) <(sort <(exported "$lib/libmaskcast.so") <(declared i[om]*.h))
}

# The first node takes whatever no other lists, so a new function that is forgotten would be in it.
test_release_1_0_has_no_more_functions_than_it_had() {
    same "$(nm -D --defined-only "$lib"/libmaskcast{,-io}.so | grep -c '@@MASKCAST_1\.0$')" 215
}

test_the_archives_define_only_mc_names_and_the_core_has_no_variables() {
    same "$(nm -g --defined-only "$lib"/libmaskcast*.a | awk 'NF == 3 && $3 !~ /^mc_/')" ''
    same "$(size -A "$lib/libmaskcast.a" | awk '$1 ~ /^\.t?(bss|data)/ && $1 !~ /\.ro/ && $2')" ''
}

test_the_core_needs_only_the_c_library_and_never_prints_or_exits() {
    same "$(needed "$lib/libmaskcast.so")" libc.so.6
    nm -Du "$lib/libmaskcast.so" >used
    has used calloc
    same "$(awk '/ _*(v?f?printf|f?puts|fwrite|exit|abort|assert_fail)(_chk)?@/' used)" ''
}

test_manuals_completion_and_maps_are_installed() {
    [[ -x $prefix/bin/maskcast && -x $prefix/bin/maskcast-demo ]] || skip 'the programs are not built'
    ls "$prefix"/share/{man/man1/maskcast{,-demo}.1,bash-completion/completions/maskcast}
    diff -r "$checkout/maps" "$prefix/share/maskcast/maps"
}

run_tests "$@"
