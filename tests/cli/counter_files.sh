# export --to edge and block, and merge of llvmprof.out files.
. "$SOURCE_TREE/tests/cli/lib.sh"

squeeze=$SAMPLES/squeeze
cp "$FILES/listing/cases.bc" .
same_bytes() { cmp "$1" "$2" || fail "$1 is not $2"; }

for sample in squeeze collatz; do
    run export --to edge -o edge.out "$SAMPLES/$sample/program.bc" "$SAMPLES/$sample/llvmprof.out"
    same_bytes edge.out "$SAMPLES/$sample/edge.llvmprof.out"
done

{ arguments './cases 1 '; words 4 6 20 10 7 3 10 0; } >one.out
{ arguments './cases 22 '; words 4 6 5 4 0 1 1 2; } >two.out
run export --to block cases.bc one.out two.out
same_bytes out <(arguments './cases 1 '; arguments './cases 22 '; words 3 5 25 11 0 25 2)
mv out blocks.out
run merge one.out two.out
same_bytes out <(arguments './cases 1 '; arguments './cases 22 '; words 4 6 25 14 7 4 11 2)

# Of the parallel edges only the sum follows from blocks. From calls, nothing follows.
run export --to edge cases.bc blocks.out
has err 'only the sum is known'
same_bytes out <(arguments './cases 1 '; arguments './cases 22 [notes: parallel 2-3] '; words 4 6 25 14 11 0 11 2)
{ arguments 'a '; words 2 2 5 0; } >functions.out
refuses 'block counts of pick do not follow' export --to block -o none.out cases.bc functions.out
[ ! -e none.out ] || fail "a failure left an output file"

# LLVM reads 0xffffffff as "not counted", so that sum does not fit either.
{ arguments 'big '; words 4 6 4294967290 4294967289 1 0 1 0; } >big.out
{ arguments 'big '; words 4 6 5 5 0 0 0 0; } >small.out
refuses '4294967295, does not fit 32 bits.*--scale.*--wide' merge big.out small.out
[ ! -s out ] || fail "a failure wrote part of a file"
run merge --wide big.out small.out
same_bytes out <(arguments 'big '; arguments 'big '; words 105 6 0 4294967295 0 4294967294 0 1 0 0 0 1 0 0 0)
run export --to edge --scale -o scaled.out cases.bc big.out small.out
mark='big [counts divided by 2] '
same_bytes scaled.out <(arguments "$mark"; arguments "$mark"; words 4 6 2147483648 2147483647 1 0 1 0)
refuses 'scaled differently' merge scaled.out small.out
{ arguments "$mark"; words 4 6 1 0 1 1 1 0; } >rounded.out
run llvm-prof cases.bc rounded.out

# Paths are summed and sorted, a saturated counter stays so, and unmeasured edges stay unmeasured.
{ arguments 'p '; words 5 2 1 2 9 1 3 2 4 1 0 4294967295; } >p1.out
{ arguments 'p '; words 5 2 1 1 3 5 2 1 1 6; } >p2.out
run merge p1.out p2.out
same_bytes out <(arguments 'p '; arguments 'p '; words 5 3 1 2 3 7 9 1 2 1 1 6 4 1 0 4294967295)
refuses 'highest path count.*--scale' merge p1.out p1.out
{ arguments 'p '; words 7 2 4294967295 4; } >optimal.out
run merge optimal.out p2.out optimal.out
same_bytes out <(cat p2.out; arguments 'p '; arguments 'p '; words 7 2 4294967295 8)

mkdir runs && cp "$squeeze/llvmprof.out" runs/1.out && cp "$squeeze/noisy.llvmprof.out" runs/2.out
cp "$squeeze/squeeze.c" runs
run merge -o sum.out runs
run export --to edge -o direct.out "$squeeze/program.bc" runs/*.out
run export --to edge "$squeeze/program.bc" sum.out
same_bytes out direct.out

refuses 'does not belong with the others' merge -o none.out "$squeeze/llvmprof.out" "$SAMPLES/collatz/llvmprof.out"
run merge "$squeeze/program.bc" "$squeeze/llvmprof.out" "$SAMPLES/collatz/llvmprof.out"
has err 'left out run 2'
same_bytes out "$squeeze/llvmprof.out"
{ cat p2.out; words 4 1 1; } >twice.out
refuses 'instrumented twice' merge twice.out
{ arguments 'p '; words 6 2 0 1; } >trace.out
refuses 'lose their order' merge trace.out
refuses 'one\.out: this is also an input' merge -o one.out one.out two.out
run_with 2 merge -weighted-input=2,one.out
run_with 2 export cases.bc one.out
refuses 'ambiguous path numbers' export --to edge "$FILES/wrapped/program.bc" "$FILES/wrapped/path.llvmprof.out"
