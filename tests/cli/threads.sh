# Inputs that are large enough to be shared among threads give the same output as on one.
. "$SOURCE_TREE/tests/cli/lib.sh"
[ "$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)" -gt 1 ] || skip "there is only one processor"
"$BUILD_TREE/bench/generate" . 3000 300 1

# LeakSanitizer cannot work in a process that is traced. ThreadSanitizer starts a thread of its own at the first of ours.
starts_threads() {
    ! strace true 2>/dev/null ||
        { ASAN_OPTIONS=detect_leaks=0 strace -o calls -e trace=clone,clone3 "$PATHPROF" "$@" >/dev/null 2>&1; grep -q CLONE_THREAD calls; }
}

agrees() {
    run "$@" --jobs 1
    mv out alone
    [ "$(wc -l <alone)" -gt 20 ] || fail "$1 printed too little to compare"
    run "$@"
    cmp out alone || fail "pathprof $*: threads change the output"
    starts_threads "$@" || fail "pathprof $*: the input is too small for threads"
}

agrees paths --format csv program.bc path.llvmprof.out
agrees blocks --format csv program.bc path.llvmprof.out
agrees edges --format csv program.bc edge.llvmprof.out
agrees annotate --ir program.bc
agrees llvm-prof -print-all-code program.bc edge.llvmprof.out

for n in $(seq 100); do
    mkdir -p "suite/$n"
    cp "$FILES/profraw/llvm-19-front.profraw" "suite/$n"
done
agrees merge -text suite
for name in squeeze collatz throws; do cp -R "$SAMPLES/$name" suite; done
agrees batch --format csv --out-dir reports suite
