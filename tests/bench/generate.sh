#!/usr/bin/env bash
# The processor time of `maskcast generate` for a 1920x1080 level, with its proof and its files.
set -euo pipefail
export LC_ALL=C

maskcast=${1:?usage: generate.sh MASKCAST [SEEDS]}
seeds=${2:-9}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
TIMEFORMAT='%U %S'

echo "Seconds for one 1920x1080 level on one core, over $seeds seeds"
printf '%-10s%8s%8s\n' kind median worst
for kind in hills caves islands tower course; do
    for ((seed = 1; seed <= seeds; seed++)); do
        { time "$maskcast" generate "$kind" --seed "$seed" --size 1920x1080 --jobs 1 --force \
            --out "$scratch/map.png" >/dev/null 2>&3; } 3>&2 2>>"$scratch/$kind"
    done
    awk '{ print $1 + $2 }' "$scratch/$kind" | sort -n | awk -v kind="$kind" '
        { seconds[NR] = $1 }
        END { printf "%-10s%8.2f%8.2f\n", kind, seconds[int((NR + 1) / 2)], seconds[NR] }'
done
