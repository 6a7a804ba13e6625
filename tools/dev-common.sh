# shellcheck shell=bash
# What tools/dev, its tools/dev-NAME scripts and .ci/run share.

# macOS has bash 3.2 and the BSD utilities, so these scripts use nothing newer and no GNU options.
# Before 4.4, bash takes an empty list for an unset variable.
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || set +u

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${MASKCAST_BUILD:-$root/build}
[[ $build == /* ]] || build=$PWD/$build

say() {
    printf '%s\n' "$*" >&2
}

# Installs those of the named Debian packages that are missing. One that this release does not have
# is passed over: Ubuntu 22.04 keeps libclang-rt-dev's files in a package that clang brings along.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        say "This system has no apt. Install its equivalents of these Debian packages: $*"
        return
    fi
    local package missing=() known=() as_root=()
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "Packages are missing. As root, run: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    say "Installing: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq || say "Going on with the package lists at hand."
    for package in "${missing[@]}"; do
        if apt-cache show "$package" 2>/dev/null | grep '^Package:' >/dev/null; then
            known+=("$package")
        else
            say "This system has no package $package; going on without it."
        fi
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${known[@]}" >&2
}

# configure FOLDER [MESON OPTION...]: sets up a build folder, or brings its options up to date.
configure() {
    local folder=$1 log again=()
    shift
    if [[ -f $folder/build.ninja ]]; then
        if [[ $(cat "$folder/dev-options" 2>/dev/null) == "options $*" ]]; then
            # 'meson compile' looks up its targets' names before it notices a changed meson.build.
            log=$(ninja -C "$folder" build.ninja 2>&1) && return 0
        fi
        again=(--reconfigure)
    fi
    if ! log=$(meson setup "${again[@]}" "$@" "$folder" "$root" 2>&1); then
        say "$log"
        return 1
    fi
    echo "options $*" >"$folder/dev-options"
}

# Prints "N passed, N failed, N skipped" for the last test run in the given build folders. It counts
# the cases of cmocka and TAP programs, and any other program as one case.
count_tests() {
    jq -rs '
        def count($pattern): [(.stdout // "") | split("\n")[] | select(test($pattern))] | length;
        map({passed: count("^\\[ +OK \\]|^ok (?!.*# SKIP)"),
             failed: count("^\\[  FAILED  \\] [a-z]|^not ok "),
             skipped: count("^\\[  SKIPPED \\] [a-z]|^ok .*# SKIP"),
             result}
            | if .result == "SKIP" then .skipped |= ([., 1] | max)
              elif .result != "OK" and .result != "EXPECTEDFAIL" then .failed |= ([., 1] | max)
              elif .passed + .skipped == 0 then .passed = 1
              else . end)
        | "\(map(.passed) | add // 0) passed, \(map(.failed) | add // 0) failed, " +
          "\(map(.skipped) | add // 0) skipped"' "${@/%//meson-logs/testlog.json}"
}
