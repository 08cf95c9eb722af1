#!/bin/bash
# Times recording beside clang's own edge counters. `make bench` runs it; doc/recording.md gives the method.
#   WORKLOADS   a folder with more programs, each a single C or C++ file
#   ROUNDS      how often each program is timed (default 15)
#   ONLY        a pattern: time only the programs that match
set -euo pipefail
command -v hyperfine >/dev/null || { echo "the benchmark needs hyperfine and GNU time" >&2; exit 1; }
: "${WORKLOADS:=$SOURCE_TREE/../shared/workloads}" "${ROUNDS:=15}"
export PATHPROF_CLANG=${PATHPROF_CLANG:-$RECORDER_CLANG} LLVM_PROFILE_FILE=edges.profraw
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# best ROUNDS COMMAND...: each one's least processor time in milliseconds. They take turns, so that they share any load.
best() {
    local round
    for ((round = 0; round < $1; round++)); do
        hyperfine -N --runs "${BATCH:-1}" --export-csv times "${@:2}" >/dev/null 2>&1
        awk -F, 'NR > 1 { print NR - 1, ($(NF - 3) + $(NF - 2)) * 1000 }' times
    done | awk '!($1 in least) || $2 < least[$1] { least[$1] = $2 } END { for (i = 1; i in least; i++) printf "%s ", least[i] }'
}

memory() { env time -f %M "$@" 2>&1 >/dev/null | tail -n 1; }

# compilers SOURCE: sets `plain` and `ours`.
compilers() {
    plain="$PATHPROF_CLANG -O2 -w" ours="$BUILD_TREE/pathprof-cc -O2 -w"
    [[ $1 == *.c ]] || plain="$plain --driver-mode=g++" ours="$BUILD_TREE/pathprof-c++ -O2 -w"
}

# row NAME COMPILE-TIMES: times ./plain, ./edges and ./paths.
row() {
    rm -f llvmprof.out
    local times sizes
    sizes="$(memory ./plain) $(memory ./paths)"
    cp llvmprof.out one.out
    times="$(best "$ROUNDS" ./plain ./edges ./paths) $(BATCH=10 best 3 "$PATHPROF one.out")"
    echo "$1 $times $sizes ${2-}" | tee -a rows | awk '{
        printf "%-14s %7.0f ms %7.1f%% %7.1f%% %7.1f ms %7.1f MB", $1, $2, 100 * ($3 / $2 - 1), 100 * ($4 / $2 - 1), $5, ($7 - $6) / 1024
        if (NF > 7) printf " %7.0f%% %7.0f%% %7.0f%%", 100 * ($9 / $8 - 1), 100 * ($10 / $8 - 1), 100 * ($11 / $8 - 1)
        print "" }'
}

program() {
    compilers "$1"
    local compiling
    compiling=$(best 3 "$plain $1 -lm -o plain" "$plain -gline-tables-only $1 -lm -o lines" \
        "$plain -fprofile-generate $1 -lm -o edges" "$ours $1 -lm -o paths")
    row "$(basename "$1")" "$compiling"
}

library() {
    compilers "$1"
    local -A commands=([plain]=$plain [edges]="$plain -fprofile-generate" [paths]=$ours)
    : >empty.c
    for name in "${!commands[@]}"; do
        ${commands[$name]} -fPIC -shared "$1" -lm -o "$name.so"
        ${commands[$name]} -x c empty.c -x none "./$name.so" -o "$name"
    done
    row "$(basename "${1%.*}").so"
}

echo "Recording, with $("$PATHPROF_CLANG" --version | head -n 1)"
printf '%-14s %10s %17s %10s %10s %26s\n' "" "" slowdown "" "" "more time to compile"
printf '%-14s %10s %8s %8s %10s %10s %8s %8s %8s\n' program plain edges paths report memory lines edges paths
for source in "$WORKLOADS"/*.c* "$SOURCE_TREE"/bench/programs/*.c*; do
    [[ -f $source && $source =~ ${ONLY-} ]] || continue
    program "$source"
    [[ $source != */@(words|script).* ]] || library "$source"
done
[ ! -f rows ] || awk '{ edges += log($3 / $2); paths += log($4 / $2) }
    END { printf "%-25s %7.1f%% %7.1f%%\n", "geometric mean", 100 * (exp(edges / NR) - 1), 100 * (exp(paths / NR) - 1) }' rows

echo 'int main(void) { return 0; }' >small.c
compilers small.c
$plain small.c -o plain
$ours small.c -o paths
BATCH=100 best 5 ./plain ./paths | awk '{ printf "starting and ending a small program: %.2f ms more\n", $2 - $1 }'
