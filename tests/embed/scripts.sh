#!/usr/bin/env bash
# The project's own scripts, on systems that are older or other than the one at hand.
# shellcheck source=tests/embed/common.sh
source "$(dirname "$0")/common.sh"

test_nothing_needs_bash_4_gnu_utilities_or_a_new_ninja() {
    local bash4='mapfile|readarray|coproc|(declare|local) -[Agn]|\[\[ -v |&>>|\|&|;&|\$\{\w+(,|\^|@[A-Z]|\[-)'
    local gnu='realpath|readlink -f|-printf|sed -i|nproc|ninja .*--quiet'
    expect 1 grep -nE "$bash4|$gnu" "$checkout"/tools/dev*
    [[ ! -f $checkout/.ci/run ]] || expect 1 grep -nE "$bash4|$gnu" "$checkout/.ci/run"
}

# Functions stand in for apt, on a system where nothing is installed and only clang is offered.
test_a_package_that_the_system_does_not_have_is_passed_over() {
    cat >try.sh <<'END'
set -euo pipefail
source "$checkout/tools/dev-common.sh"
dpkg-query() { return 1; }
apt-cache() { [[ $2 == clang ]] && echo 'Package: clang'; }
apt-get() { :; }
env() { echo "$@"; }
sudo() { "$@"; }
need_packages libclang-rt-dev clang
END
    expect 0 bash try.sh
    has stderr 'no package libclang-rt-dev'
    has stderr '--no-install-recommends clang'
}

run_tests "$@"
