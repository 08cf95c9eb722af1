#!/bin/bash
# Times `merge -sparse` against llvm-profdata on folders of copies of one raw profile, and measures peak memory.
#   bench/profraw.sh PATHPROF LLVM-PROFDATA PROFILE [COPIES]...     (by default 1 and 50 copies)
# The llvm-profdata must be of the release that wrote the profile. Needs hyperfine and GNU time.
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: $0 PATHPROF LLVM-PROFDATA PROFILE [COPIES]..." >&2; exit 2; }
[ $# -gt 3 ] || set -- "$@" 1 50
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# measure TOOL COPIES: prints the median in milliseconds and the peak in MiB.
measure() {
    local command=("$1" merge -sparse "$work/$2" -o "$work/merged")
    hyperfine -N --warmup 1 --min-runs 5 --export-csv "$work/times" "${command[*]@Q}" >/dev/null 2>&1
    env time -f %M -o "$work/memory" "${command[@]}" 2>/dev/null
    awk -F, -v peak="$(cat "$work/memory")" 'NR == 2 { print $(NF - 4) * 1000, peak / 1024 }' "$work/times"
}

printf '%6s  %18s  %18s  %s\n' copies pathprof llvm-profdata speed-up
for copies in "${@:4}"; do
    mkdir "$work/$copies"
    seq -f "$work/$copies/%g.profraw" "$copies" | xargs -d '\n' -n 500 sh -c 'tee "$@" <"$0" >/dev/null' "$3"
    ours=$(measure "$1" "$copies")
    theirs=$(measure "$2" "$copies")
    echo "$copies $ours $theirs" |
        awk '{ printf "%6d  %6.0f ms %4.0f MiB  %6.0f ms %4.0f MiB  %7.1fx\n", $1, $2, $3, $4, $5, $4 / $2 }'
done
