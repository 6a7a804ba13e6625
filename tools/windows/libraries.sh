#!/usr/bin/env bash
# libraries.sh FOLDER [LIBRARY...]: builds what maskcast needs for Windows, from Debian's source
# packages, as static libraries in FOLDER. One that cannot be had is named and left out.
set -uo pipefail

prefix=$1
shift
libraries=("$@")
(($#)) || libraries=(jansson cmocka expat libzstd tre libpng1.6 libsdl2)
host=x86_64-w64-mingw32
mkdir -p "$prefix"/{apt/lists/partial,apt/sources,include,lib/pkgconfig,licenses,sources}

# apt, with lists of its own, so that the system's need no deb-src lines.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$prefix/apt/sources" \
        -o "Dir::State::Lists=$prefix/apt/lists" -o "Dir::Cache=$prefix/apt" "$@"
}

list_sources() {
    [[ ! -s $prefix/apt/sources/debian.list ]] || return 0
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
        sort -u >"$prefix/apt/sources/debian.list"
    apt_sources update || rm "$prefix/apt/sources/debian.list"
}

# Unpacks the newest version that the mirror has, and enters its folder.
fetch() {
    local version
    for version in $(apt-cache -o "Dir::Etc::SourceParts=$prefix/apt/sources" \
        -o "Dir::State::Lists=$prefix/apt/lists" -o "Dir::Cache=$prefix/apt" showsrc --only-source "$1" |
        sed -n 's/^Version: //p' | sort -urV); do
        apt_sources source --only-source "$1=$version" && cd "$1"-*/ && return
    done
    return 1
}

# with_cmake FOLDER [OPTION...]
with_cmake() {
    cmake -S "$1" -B out -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$host-gcc \
        -DCMAKE_CXX_COMPILER=$host-gcc -DCMAKE_CXX_COMPILER_WORKS=ON -DCMAKE_RC_COMPILER=$host-windres \
        -DCMAKE_FIND_ROOT_PATH=/usr/$host -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF "${@:2}" &&
        ninja -C out install
}

# describe NAME [LINKER FLAG...]: for a library that brings no file for pkg-config.
describe() {
    printf 'Name: %s\nDescription:\nVersion: 1\nCflags: -I%s/include\nLibs: -L%s/lib %s\n' \
        "$1" "$prefix" "$prefix" "${*:2}" >"$prefix/lib/pkgconfig/$1.pc"
}

# by_hand NAME [COMPILER ARGUMENT...]
by_hand() {
    $host-gcc -O1 -c "${@:2}" && $host-ar rcs "$prefix/lib/lib${1#lib}.a" ./*.o && describe "$1" "-l${1#lib}"
}

compile() {
    case $1 in
    jansson) with_cmake . -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -DJANSSON_WITHOUT_TESTS=ON ;;
    expat)
        cd expat && touch expat_config.h && cp lib/expat{,_external}.h "$prefix/include" &&
            by_hand expat -I. -DXML_{STATIC,DTD,NS,GE} -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234 \
                lib/xml{parse,role,tok}.c && cd ..
        ;;
    libsdl2)
        with_cmake . -DSDL_{SHARED,TEST,AUDIO,HAPTIC,SENSOR,POWER,OPENGL,OPENGLES,VULKAN}=OFF \
            -DSDL2_DISABLE_SDL2MAIN=ON &&
            sed -i 's/-mwindows//g' "$prefix/lib/pkgconfig/sdl2.pc"
        ;;
    libzstd)
        cp lib/zstd{,_errors}.h "$prefix/include" &&
            by_hand libzstd -DZSTD_{DISABLE_ASM,NO_INLINE} -DDYNAMIC_BMI2=0 lib/{common,compress,decompress}/*.c
        ;;
    cmocka)
        cp include/cmocka.h "$prefix/include" &&
            by_hand cmocka -Iinclude -DHAVE_{SIGNAL,INTTYPES,STRINGS,IO,MALLOC}_H src/cmocka.c
        ;;
    libpng1.6)
        cp scripts/pnglibconf.h.prebuilt pnglibconf.h && rm pngtest.c &&
            cp png.h pngconf.h pnglibconf.h "$prefix/include" && by_hand libpng png*.c
        ;;
    tre)
        ./configure --host=$host --prefix="$prefix" --disable-{shared,nls,agrep,approx,wchar,multibyte} CFLAGS=-O1 &&
            make -C lib install && cp tre.pc "$prefix/lib/pkgconfig" && cp lib/{regex,tre,tre-config}.h "$prefix/include"
        ;;
    esac
}

# Debian has these two ready: zlib for MinGW, and stb, which is only headers.
describe zlib -l:libz.a
cp /usr/include/stb/stb_{image,image_write,easy_font}.h "$prefix/include" -u && describe stb
cp /usr/share/doc/libz-mingw-w64/copyright "$prefix/licenses/zlib.txt"
cp /usr/share/doc/libstb-dev/copyright "$prefix/licenses/stb.txt"
cp /usr/share/doc/mingw-w64-common/copyright "$prefix/licenses/mingw-w64.txt"

# A library's licence is copied last, and so marks it as built.
for library in "${libraries[@]}"; do
    [[ ! -f $prefix/licenses/$library.txt ]] || continue
    echo "Building $library for Windows" >&2
    folder=$prefix/sources/$library
    rm -rf "$folder"
    mkdir "$folder"
    (list_sources && cd "$folder" && fetch "$library" && compile "$library" &&
        cp debian/copyright "$prefix/licenses/$library.txt") >"$folder.log" 2>&1 ||
        echo "$library cannot be had, so what needs it is left out; see $folder.log" >&2
done
