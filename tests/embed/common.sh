# shellcheck shell=bash
# What the embedding tests share. Each works in an empty folder outside the checkout.
# shellcheck source=tests/command/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../command/harness.sh"

# Meson points this at the build folder, which would hide a broken installation.
unset LD_LIBRARY_PATH

examples=$checkout/demo/examples
export strict=(-Wall -Wextra -Wpedantic -Werror)

# Runs a build of ray.c.
casts_rays() {
    expect 0 "$@"
    same "$(cat stdout)" $'150 pixels of air\nhit 160,150 after 120 pixels'
}

# Runs a build of first_level.c.
plays_a_level() {
    expect 0 "$@" "$checkout/maps/02-classic.png"
    has stdout 'goal: reachable'
}

# Makes a git repository of the project as it is now, committed or not.
repository() {
    mkdir "$1"
    local entry
    for entry in engine demo maps tools tests docs meson.build meson_options.txt LICENSE README.md; do
        [[ ! -e $checkout/$entry ]] || cp -R "$checkout/$entry" "$1"
    done
    git -C "$1" init -q -b main
    git -C "$1" add .
    git -C "$1" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit -qm test
}

copy_examples() {
    cp "$examples"/*.c .
}

# code_blocks LANGUAGE PAGE: prints what a Markdown page has in that language.
code_blocks() {
    awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "$2"
}
