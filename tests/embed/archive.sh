#!/usr/bin/env bash
# A release archive, built and installed from nothing. It takes minutes, so only .ci/run runs it.
# shellcheck source=tests/embed/common.sh
source "$(dirname "$0")/common.sh"

test_an_install_from_the_archive_runs_the_demo_and_verify() {
    repository upstream
    expect 0 meson setup upstream/build upstream -Dauto_features=disabled
    expect 0 meson dist -C upstream/build --no-tests
    tar -xf upstream/build/meson-dist/maskcast-*.tar.xz
    rm -rf upstream

    CMAKE=false expect 0 meson setup --prefix="$PWD/prefix" -Dtests=disabled build maskcast-*
    expect 0 meson install -C build
    rm -rf build maskcast-*

    SDL_VIDEODRIVER=dummy expect 0 prefix/bin/maskcast-demo --frames 30 --screenshot demo.png
    has stdout 'share/maskcast/maps/01-meadow.png: tick 30'
    [[ -s demo.png ]] || fail 'there is no screenshot'
    expect 0 prefix/bin/maskcast verify --json prefix/share/maskcast/maps/01-meadow.png
    json '.goals[0].verdict' reachable
}

run_tests "$@"
