# shellcheck shell=bash
# What the command tests share. A test is a function named test_*, run in an empty folder; it fails
# at the first command that does. MASKCAST and PAINT name the programs.

export LC_ALL=C
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
export checkout=$here/../..

paint() {
    "$PAINT" "$@"
}

fail() {
    echo "$*"
    tail -n 20 stdout stderr 2>/dev/null
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# expect STATUS COMMAND...: leaves what it printed in the files stdout and stderr.
expect() {
    local wanted=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    ((status == wanted)) || fail "status $status, not $wanted, from: $*"
    lacks stderr Sanitizer
}

run() {
    expect "$1" "$MASKCAST" "${@:2}"
}

# As `run 0`, but on a terminal.
on_terminal() {
    script --version 2>&1 | grep -q util-linux || skip 'no script(1)'
    expect 0 env TERM=xterm script -qec "$(printf '%q ' "$MASKCAST" "$@")" /dev/null </dev/null
}

has() {
    grep -qaF -- "$2" "$1" || fail "$1 lacks: $2"
}

lacks() {
    ! grep -qaF -- "$2" "$1" || fail "$1 has: $2"
}

same() {
    [[ $1 == "$2" ]] || fail "got '$1', not '$2'"
}

# json FILTER VALUE: compares the results of a jq filter on stdout, joined by spaces.
json() {
    same "$(jq -rc "$1" stdout | paste -sd ' ' -)" "$2"
}

no_temporary_files() {
    same "$(find . -name '.maskcast-*')" ''
}

# A map, by default 200x100, with a floor 200 wide whose top row is 90.
flat_map() {
    mkdir -p "$(dirname "$1")"
    paint "$1" "${map_size:-200x100}" 000000:0,90,200,10 "${@:2}"
}

# The same with a level file: the spawn on the left and a goal on the right.
level() {
    flat_map "$@"
    printf '[level]\nspawn = 20, 90\ntop = wall\n[goal exit]\nrect = 180, 70, 8, 20\n' >"${1%.*}.ini"
}

walled_level() {
    level "$1" 000000:100,0,10,100
}

# pit_level FILE WIDTH: a level with a bottomless pit from x = 150. A jump clears 128.
pit_level() {
    mkdir -p "$(dirname "$1")"
    paint "$1" 500x200 000000:0,150,500,50 "ffffff:150,150,$2,50"
    printf '[level]\nspawn = 20, 150\n[goal exit]\nrect = 480, 120, 10, 30\n' >"${1%.*}.ini"
}

# Prints TAP. With arguments, runs only the tests of those names.
run_tests() {
    local names=("$@") name number=0 failed=0 status scratch
    (($#)) || read -ra names <<<"$(compgen -A function test_ | paste -sd ' ' -)"
    scratch=$(mktemp -d)
    echo "1..${#names[@]}"
    for name in "${names[@]}"; do
        number=$((number + 1))
        mkdir "$scratch/$number"
        (
            set -eEu
            trap 'echo "failed: $BASH_COMMAND"' ERR
            cd "$scratch/$number"
            "$name"
        ) >"$scratch/log" 2>&1
        status=$?
        case $status in
        0) echo "ok $number ${name#test_}" ;;
        77) echo "ok $number ${name#test_} # SKIP $(tail -n 1 "$scratch/log")" ;;
        *)
            echo "not ok $number ${name#test_}"
            cat -v "$scratch/log" | sed 's/^/# /' >&2
            failed=1
            ;;
        esac
    done
    chmod -R u+rwX "$scratch"
    rm -rf "$scratch"
    return "$failed"
}
