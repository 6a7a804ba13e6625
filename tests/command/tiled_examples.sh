#!/usr/bin/env bash
# The tile layers of the maps that come with Tiled, against what its own tmxrasterizer draws.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

examples=/usr/share/doc/tiled/examples

matches_tmxrasterizer() {
    local map=$1 name shown=() solid=''
    while read -r name; do
        shown+=(--show-layer "$name")
        solid+="layer:$name, "
    done < <(sed -n 's/^ *<layer.* name="\([^"]*\)".*/\1/p' "$map")
    ((${#shown[@]})) || return 0
    expect 0 tmxrasterizer --no-smoothing --ignore-visibility "${shown[@]}" "$map" drawn.png
    run 0 convert drawn.png theirs.png --solid opaque
    run 0 convert "$map" ours.png --config alpha.ini --set "import.solid=$solid"
    cmp theirs.png ours.png || fail "$map differs"
    compared=$((compared + 1))
}

test_orthogonal_examples_match_pixel_for_pixel_and_the_others_are_refused() {
    command -v tmxrasterizer >/dev/null || skip 'no tmxrasterizer'
    [[ -f $examples/desert.tmx ]] || skip "Tiled's examples are not installed"
    export HOME=$PWD XDG_RUNTIME_DIR=$PWD QT_QPA_PLATFORM=offscreen
    cp -RL "$examples" maps
    gunzip -r maps
    printf '[import]\nshapes = alpha\n' >alpha.ini
    printf '%s =\n' ignore one_way hazard spawn goal item door platform >>alpha.ini
    local map compared=0
    while read -r map; do
        sed -i 's/ opacity="[^"]*"//' "$map"
        if grep -q '<map .*orientation="orthogonal"' "$map"; then
            matches_tmxrasterizer "$map"
        else
            run 2 info "$map"
            has stderr 'only orthogonal maps'
        fi
    done < <(find maps -name '*.tmx')
    ((compared >= 5)) || fail "only $compared maps were compared"
}

run_tests "$@"
