#!/usr/bin/env bash
# pinned.sh COMMAND...: runs a build of the bits program, prints what it printed, and fails unless
# that has every line of pinned.txt.
set -euo pipefail

output=$("$@" | tr -d '\r')
echo "$output"
pinned=$(dirname "$0")/pinned.txt
if ! grep -Fxf "$pinned" <<<"$output" | diff "$pinned" - >&2; then
    echo "The results above differ from those that are pinned." >&2
    exit 1
fi
