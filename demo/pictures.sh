#!/usr/bin/env bash
# Remakes docs/images/ with the programs of a build folder. `tools/dev pictures` builds and runs it.
set -euo pipefail

build=$(cd "${1:?usage: demo/pictures.sh BUILD_FOLDER}" && pwd)
cd "$(dirname "${BASH_SOURCE[0]}")/.."
map=maps/01-meadow.png
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p docs/images

LD_LIBRARY_PATH=$build/engine:$build/engine/io \
    luajit docs/figures/draw.lua "$build/engine/package/maskcast.cdef" docs/images

# A leap from the hill to the gem over the lake, with a crowd behind and a freshly dug tunnel.
{
    printf '%s\n' 'maskcast-replay 1' 'set level.spawn=760,416' '40 L'
    for ((step = 0; step < 42; step++)); do
        echo "carve $((680 + 4 * step)),$((462 + step * (36 - step) / 16)),15"
    done
    printf '%s\n' '7 L' '40 LJ'
} >"$scratch/leap.replay"
SDL_VIDEODRIVER=dummy "$build/demo/maskcast-demo" "$map" --replay "$scratch/leap.replay" \
    --press C --press Escape@55 --frames 56 --screenshot docs/images/demo.png

# The same map with a weaker jump, which the verifier fails with status 1.
"$build/tools/maskcast" verify "$map" --set actor.jump_height=44 \
    --set verify.ignore=replay-broken --out "$scratch" || (($? == 1))
mv "$scratch/01-meadow.report.png" docs/images/verify.png

"$build/tools/maskcast" verify maps/05-vault.png --game "$build/demo/examples/jetpack.so" --out "$scratch"
mv "$scratch/05-vault.report.png" docs/images/own-game.png

# The tutorial's level, with its first level file.
mkdir "$scratch/levels"
cp docs/images/hill.png "$scratch/levels"
sed -n '/^\[colours\]/,/^rules/p' docs/tutorial.md >"$scratch/levels/maskcast.ini"
(cd "$scratch" && "$build/tools/maskcast" verify levels --out out) || (($? == 1))
mv "$scratch/out/hill.report.png" docs/images
