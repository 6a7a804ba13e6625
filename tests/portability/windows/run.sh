#!/usr/bin/env bash
# run.sh FOLDER: tests under Wine what tools/windows/pack.sh has left in FOLDER. The scripts run the
# programs from the unpacked zip, in a folder whose name has a space and a letter outside ASCII.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tools/dev-common.sh
source "$here/../../../tools/dev-common.sh"

folder=$1
windows=$folder/build linux=$folder/linux unpacked="$folder/unpacked/für alle/maskcast"
export LC_ALL=C.UTF-8
unset DISPLAY

configure "$linux" -Doptimization=1 -Dtools=enabled -Dtests=enabled
ninja --quiet -C "$linux" tools/maskcast tests/command/paint demo/examples/jetpack.so
ninja --quiet -C "$windows" tests/command/{libplugin,libno_locale,jetpack}.dll

rm -rf "$folder/unpacked"
mkdir -p "${unpacked%/*}"
unzip -q "$folder/maskcast.zip" -d "${unpacked%/*}"
ln -s "$here/under-wine" "$unpacked/maskcast"
ln -s "$here/under-wine" "$unpacked/maskcast-demo"

# Wine's own services start once, and hold none of the tests' pipes.
wineserver --kill || true
wineserver --wait
wineserver --persistent
trap 'wineserver --kill || true' EXIT
wineboot >/dev/null 2>&1

status=0
meson test -C "$windows" --print-errorlogs -t 3 --suite={io,level,import,demo} || status=1

export MASKCAST=$unpacked/maskcast DEMO=$unpacked/maskcast-demo PAINT=$linux/tests/command/paint
export PLUGIN=$windows/tests/command/libplugin.dll JETPACK=$windows/tests/command/jetpack.dll
export NO_LOCALE=$windows/tests/command/libno_locale.dll MASKCAST_SANITIZER=wine # like one, it needs much address space
export LINUX=$linux/tools/maskcast LINUX_JETPACK=$linux/demo/examples/jetpack.so
export SKIP_LIST=$here/skipped.txt HAS_IMPORT=false MASKCAST_VERSION
MASKCAST_VERSION=$(meson introspect --projectinfo "$windows" | jq -r .version)
[[ ! -f $windows/engine/import/libmaskcast-import-internal.a ]] || HAS_IMPORT=true

scripts=("$here/habits.sh")
for script in "$root"/tests/command/*.sh; do
    case ${script##*/} in
    harness.sh) ;;
    editors.sh | tiled_examples.sh) ! $HAS_IMPORT || scripts+=("$script") ;;
    *) scripts+=("$script") ;;
    esac
done
[[ ! -f $DEMO.exe ]] || scripts+=("$root/tests/demo/headless.sh" "$root/tests/demo/window.sh")

for script in "${scripts[@]}"; do
    results=$folder/$(basename "$script" .sh).tap
    "$script" >"$results" </dev/null || status=1
    grep '^not ok' "$results" || true
    echo "${script#"$root"/}: $(grep -c '^ok [^#]*$' "$results" || true) passed," \
        "$(grep -c '^not ok' "$results" || true) failed, $(grep -c '# SKIP' "$results" || true) skipped"
done
exit "$status"
