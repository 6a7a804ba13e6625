#!/usr/bin/env bash
# Games that build maskcast from its sources.
# shellcheck source=tests/embed/common.sh
source "$(dirname "$0")/common.sh"

test_the_single_file_compiles_with_a_bare_cc() {
    expect 0 "$checkout/tools/dev" single-file .
    sed 's|<maskcast/maskcast.h>|"maskcast.h"|' "$examples/ray.c" >game.c
    expect 0 cc game.c maskcast.c
    same "$(cat stderr)" ''
    casts_rays ./a.out
    expect 0 c++ "${strict[@]}" -fsyntax-only -x c++ maskcast.h
}

test_a_meson_subproject_from_git_builds_the_core_alone() {
    repository upstream
    mkdir -p game/subprojects
    cd game
    copy_examples
    printf '%s\n' '[wrap-git]' "url = file://$PWD/../upstream" 'revision = main' \
        '[provide]' 'dependency_names = maskcast, maskcast-io' >subprojects/maskcast.wrap
    printf '%s\n' "project('game', 'c', default_options: ['debug=false'])" \
        "executable('game', 'ray.c', dependencies: dependency('maskcast', static: true))" >meson.build
    expect 0 meson setup --force-fallback-for=maskcast out
    same "$(awk '/Run-time dependency .* YES/' stdout)" ''
    expect 0 meson compile -C out
    casts_rays out/game
    same "$(cd out && find . -name 'lib*.a' -o -name '*.so')" ./subprojects/maskcast/engine/libmaskcast.a

    echo "executable('first', 'first_level.c', dependencies: dependency('maskcast-io'))" >>meson.build
    expect 0 meson setup --reconfigure -Dmaskcast:io=enabled --force-fallback-for=maskcast out
    expect 0 meson compile -C out
    plays_a_level out/first
}

test_io_needs_only_zlib_and_stbs_headers_and_takes_gnu_source() {
    cc -E - <<<'#include <stb/stb_image.h>' &>/dev/null || skip 'stb is not in a folder stb/'
    mkdir no-packages
    CMAKE=false PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$PWD/no-packages expect 0 meson setup \
        -Dauto_features=disabled -Dio=enabled -Dbuildtype=plain -Ddefault_library=static \
        -Dc_args=-D_GNU_SOURCE out "$checkout"
    expect 0 ninja -C out demo/examples/first_level
    plays_a_level out/demo/examples/first_level
    expect 1 out/demo/examples/first_level missing.png
    has stderr 'missing.png: cannot read: No such file'
}

test_the_command_works_without_the_importer() {
    pkg-config --exists jansson || skip 'the command needs Jansson'
    expect 0 meson setup -Dauto_features=disabled -Dio=enabled -Dtools=enabled -Dimport=disabled \
        -Dbuildtype=plain -Ddefault_library=static -Dwerror=true out "$checkout"
    expect 0 ninja -C out tools/maskcast
    expect 0 out/tools/maskcast info "$checkout/maps/02-classic.png"
    echo '<map orientation="orthogonal"/>' >level.tmx
    expect 2 out/tools/maskcast info level.tmx
    has stderr 'level.tmx: this program was built without libmaskcast-import'
}

run_tests "$@"
