#!/usr/bin/env bash
# pack.sh FOLDER: builds the programs for Windows in FOLDER/build, and packs FOLDER/maskcast.zip.
set -euo pipefail
# shellcheck source=tools/dev-common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../dev-common.sh"

folder=$1
libraries=$folder/libraries
"$root/tools/windows/libraries.sh" "$libraries"

# The programs lie beside maps/, which is where the demo then looks. Naming the libraries in an
# option makes Meson look again when there are more of them.
built=$(cd "$libraries/licenses" && echo *)
PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig configure "$folder/build" \
    --cross-file "$root/tools/windows/cross.ini" -Dwerror=true -Doptimization=2 \
    -Ddatadir=share -Dbindir=share/maskcast "-Dinfodir=${built// /+}"

packed=$folder/packed/maskcast
rm -rf "$folder/packed" "$folder/maskcast.zip"
mkdir -p "$packed"/{licenses,plug-ins}
targets=$(ninja -C "$folder/build" -t targets all)
grep -q '^engine/import/libmaskcast-import.a:' <<<"$targets" || say "Left out: the importer"
for program in tools/maskcast.exe demo/maskcast-demo.exe; do
    if grep -q "^$program:" <<<"$targets"; then
        ninja --quiet -C "$folder/build" "$program"
        x86_64-w64-mingw32-strip -o "$packed/${program#*/}" "$folder/build/$program"
    else
        say "Left out: ${program#*/}"
    fi
done

cp -R "$root"/{maps,docs,README.md} "$packed"
cp "$root/LICENSE" "$packed/licenses/maskcast.txt"
find "$libraries/licenses" -type f ! -name 'cmocka.*' ! -name 'libpng*' -exec cp {} "$packed/licenses" \;
if [[ -f $packed/maskcast.exe ]]; then
    cp -R "$root/engine/include" "$root/demo/examples"/jetpack.c "$packed/plug-ins"
    cp "$folder/build/tools/libmaskcast.exe.a" "$packed/plug-ins"
fi
(cd "$folder/packed" && zip -qr ../maskcast.zip maskcast)
echo "Packed $folder/maskcast.zip"
