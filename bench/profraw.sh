#!/bin/bash
# Times `merge -sparse` against llvm-profdata, on one raw profile and on 50 copies of it, and measures peak memory.
#   bench/profraw.sh PATHPROF LLVM-PROFDATA PROFILE
# The llvm-profdata must be of the release that wrote the profile. Needs hyperfine and GNU time.
set -euo pipefail
[ $# = 3 ] || { echo "usage: $0 PATHPROF LLVM-PROFDATA PROFILE" >&2; exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/1" "$work/50"
cp "$3" "$work/1"
for copy in $(seq 50); do cp "$3" "$work/50/$copy.profraw"; done

# measure TOOL COPIES: prints the median in milliseconds and the peak in MiB.
measure() {
    local command=("$1" merge -sparse "$work/$2" -o "$work/merged")
    hyperfine -N --warmup 1 --min-runs 5 --export-csv "$work/times" "${command[*]@Q}" >/dev/null 2>&1
    env time -f %M -o "$work/memory" "${command[@]}" 2>/dev/null
    awk -F, -v peak="$(cat "$work/memory")" 'NR == 2 { print $(NF - 4) * 1000, peak / 1024 }' "$work/times"
}

printf '%6s  %18s  %18s  %s\n' copies pathprof llvm-profdata speed-up
for copies in 1 50; do
    ours=$(measure "$1" $copies)
    theirs=$(measure "$2" $copies)
    echo "$copies $ours $theirs" |
        awk '{ printf "%6d  %6.0f ms %4.0f MiB  %6.0f ms %4.0f MiB  %7.1fx\n", $1, $2, $3, $4, $5, $4 / $2 }'
done
