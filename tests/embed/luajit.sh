#!/usr/bin/env bash
# An installed maskcast, used from LuaJIT through its declarations file.
if ! command -v luajit >/dev/null; then
    echo '1..0 # SKIP there is no LuaJIT'
    exit 0
fi
# shellcheck source=tests/embed/stage.sh
source "$(dirname "$0")/stage.sh"

export LD_LIBRARY_PATH=$lib
declarations=$prefix/share/maskcast/maskcast.cdef
map=$checkout/maps/01-meadow.png

# Builds a C file as ./program.
compile() {
    expect 0 cc "${strict[@]}" -I"$prefix/include" "$1" -L"$lib" -lmaskcast-io -lmaskcast -o program
}

# Runs the Lua on standard input, once the declarations are loaded.
with_declarations() {
    luajit -e "ffi = require 'ffi'; ffi.cdef(io.open('$declarations'):read '*a')" -
}

test_the_example_plays_as_the_one_in_c_does() {
    compile "$examples/first_level.c"
    expect 0 luajit "$examples/run.lua" "$declarations" "$checkout/maps/02-classic.png"
    same "$(cat stdout)" "$(./program "$checkout/maps/02-classic.png" | sed -n 1p)"
    expect 1 luajit "$examples/run.lua" "$declarations" missing.png
    has stderr 'missing.png: cannot read'
}

test_the_manual_shows_the_example() {
    code_blocks lua "$checkout/docs/embedding.md" | diff - "$examples/run.lua"
}

test_the_pointer_forms_give_what_c_gets_by_value() {
    compile "$checkout/tests/embed/hot_loop.c"
    expect 0 luajit "$checkout/tests/embed/hot_loop.lua" "$declarations" "$map"
    ./program "$map" | diff - stdout
}

test_a_loop_of_pointer_forms_is_compiled_and_one_by_value_is_not() {
    luajit -e 'os.exit(jit.status())' || skip 'this LuaJIT has no compiler'
    expect 0 luajit "$checkout/tests/embed/hot_loop.lua" "$declarations" "$map"
    same "$(cat stderr)" 'compiled: true, aborts: 0'
    expect 0 luajit "$checkout/tests/embed/hot_loop.lua" "$declarations" "$map" by-value
    lacks stderr 'aborts: 0'
}

# The compiler lists the names, so one that the declarations lack is found too.
test_every_constant_and_struct_is_as_in_c() {
    printf '#include <maskcast/%s>\n' maskcast.h io.h >values.c
    cc -E -dD -I"$prefix/include" values.c >expanded
    {
        sed -nE 's/^#define (MC_\w+) .*/\1/p; s/^ +(MC_\w+) = .*/\1/p' expanded |
            grep -vxE 'MC_(API|PLUGIN|VERSION|BEGIN_DECLS|END_DECLS)'
        sed -nE 's/^\} (mc_\w+);/sizeof(\1)/p' expanded
    } >names
    (($(wc -l <names) > 200)) || fail 'too few names were found'
    {
        echo '#include <stdio.h>'
        echo 'int main(void) {'
        sed 's/.*/printf("& %lld\\n", (long long)&);/' names
        echo '}'
    } >>values.c
    compile values.c
    sed -E 's/^MC.*/print("& " .. ffi.C.&)/; s/^sizeof\((.*)\)/print("& " .. ffi.sizeof "\1")/' names |
        with_declarations | diff - <(./program)
}

test_every_exported_function_is_declared() {
    local library
    for library in "$lib"/libmaskcast*.so; do
        echo "library = ffi.load '$library'"
        nm -D --defined-only "$library" | sed -nE 's/.* T (\w+).*/assert(library.\1)/p'
    done >calls.lua
    has calls.lua mc_actor_tick_ptr
    with_declarations <calls.lua
}

test_the_manuals_figures_are_what_the_engine_draws() {
    expect 0 luajit "$checkout/docs/figures/draw.lua" "$declarations" .
    local figure
    for figure in *.svg; do
        cmp "$figure" "$checkout/docs/images/$figure" || fail 'run tools/dev pictures'
    done
}

run_tests "$@"
