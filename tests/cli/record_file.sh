# The life of a recorded file: appending, rebuilding, accidents, merging, and every verb.
. "$SOURCE_TREE/tests/cli/record_lib.sh"
write_two_files
size() { wc -c <"${1:-llvmprof.out}"; }
pathprof-cc -O2 main.c library.c -o program

./program
cp llvmprof.out one.out
./program
later=$(($(size) - $(size one.out)))
[ "$later" -lt 120 ] || fail "a further run takes $later bytes"
for _ in $(seq 30); do ./program & done
wait
calls main=32 local=32,224 shared=256
[ "$(size)" -eq $(($(size one.out) + 31 * later)) ] || fail "runs at once repeat the description"

LLVMPROF_OUTPUT=run-%p.out sh -c 'echo $$ >id; exec ./program'
cmp one.out "run-$(cat id).out" || fail "%p is not the process ID"

# Files that are joined, compressed or merged.
cat one.out one.out | gzip >llvmprof.out
calls main=2 local=2,14
run merge -o merged.out llvmprof.out one.out
mv merged.out llvmprof.out
before=$(size)
./program
calls main=4 local=4,28 entry=4
[ "$(size)" -eq $((before + later)) ] || fail "a run after a merge repeats the description"
run runs --format csv --columns run,command
has out '^4,./program$'

# A writer that was killed, in the first run or in a later one.
for cut in 2 9 40 $(($(size one.out) - 1)); do
    head -c "$cut" one.out >llvmprof.out
    ./program
    calls main=1
    has err 'not written to its end'
    head -c "$cut" one.out | cat one.out - >llvmprof.out
    calls main=1
    ./program
    calls main=2 local=2,14
done

# Damage of another kind is an error.
cat one.out one.out >llvmprof.out
printf X | dd of=llvmprof.out bs=1 seek=60 conv=notrunc 2>/dev/null
refuses 'offset 20: damaged unit packet: its size or its checksum is wrong'
run functions --keep-going --function main --format csv --columns calls
has out '^1$'

# A full disk leaves the file as it was, and the exit status too.
cp one.out llvmprof.out
(ulimit -f 1 && exec ./program "$(printf %2000s long)") 2>err || fail "a failed write changed the status"
has err '^pathprof: cannot write .*/llvmprof.out: File too large'
cmp one.out llvmprof.out || fail "a failed write changed the file"
LLVMPROF_OUTPUT=absent/out ./program 2>err
has err 'cannot write .*absent/out: No such file'

# A rebuild stores only the unit that changed.
sed -i 's/entry(7)/entry(5)/' main.c
pathprof-cc -O2 main.c library.c -o program
./program
calls main=1 local=1,5
has err 'left out run 1 .*another build than the last run; --program 1 chooses it'
run functions --program 1 --format csv --columns function,calls
has out '^local,7$'
run dump
[ "$(grep -c 'packet type 200: unit' out)" = 3 ] || fail "the unchanged unit is stored again"

# LLVM's own runs may come first in the file.
cp "$SAMPLES/collatz/llvmprof.out" llvmprof.out
chmod u+w llvmprof.out
./program
calls main=1 local=1,5
has err "LLVM's own profiler wrote it"
refuses 'pathprof-cc recorded this run' "$SAMPLES/collatz/program.bc"
run --keep-going "$SAMPLES/collatz/program.bc"

# A report needs neither the binary nor the sources.
cp one.out llvmprof.out
rm program main.c library.c
for verb in report paths functions blocks edges loops lines runs stats check dump "diff one.out one.out" "html -o page.html" \
    "export --to "{dot,pprof,callgrind,lcov}" -o exported"; do
    # shellcheck disable=SC2086
    run $verb
done
refuses 'holds no IR' annotate --ir
refuses 'has no module' export --to edge -o edges.out
