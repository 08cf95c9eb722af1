# The old tool's arguments and layout.
. "$SOURCE_TREE/tests/cli/lib.sh"

cp "$FILES/listing/cases.bc" .
{ arguments './cases one '; words 4 6 12345678 12345668 7 3 10 0; } >llvmprof.out

run llvm-prof -print-all-code cases.bc
tr '\t' '>' <out | sed 's/ $/_/' >visible
same visible - <<'END'
===-------------------------------------------------------------------------===
LLVM profiling output for execution:
  ./cases one_

===-------------------------------------------------------------------------===
Function execution frequencies:

 ##   Frequency
  1. 1.2e+07/1.23457e+07 pick

  NOTE: 1 function was never executed!

===-------------------------------------------------------------------------===
Top 20 most frequently executed basic blocks:

 ##      %% >Frequency
  1.    50% 12345678/2.46914e+07>pick() - entry
  2.    50% 12345678/2.46914e+07>pick() - other
  3. 4.05e-05%    10/2.46914e+07>pick() - small

===-------------------------------------------------------------------------===
Annotated LLVM code for the module:

; ModuleID = 'cases.bc'

;;; %pick called 12345678 times.
;;;
define i32 @pick(i32 %n) {
entry:
>;;; Basic block executed 12345678 times.
  switch i32 %n, label %other [
    i32 1, label %small
    i32 2, label %small
  ]
>;;; Out-edge counts: [1.234567e+07 -> other] [1.000000e+01 -> small] [1.000000e+01 -> small]

small:                                            ; preds = %entry, %entry
>;;; Basic block executed 10 times.
  br label %other
>;;; Out-edge counts: [1.000000e+01 -> other]

dead:                                             ; No predecessors!
  unreachable

other:                                            ; preds = %small, %entry
>;;; Basic block executed 12345678 times.
  ret i32 0
}

;;; %idle called 0 times.
;;;
define void @idle() {
entry:
>;;; Never executed!
  ret void
}
END

run llvm-prof -A cases.bc llvmprof.out
has out '^define i32 @pick'
lacks out 'define void @idle'
mv out hot
for flag in --A -annotated-llvm --annotated-llvm=true; do
    run llvm-prof cases.bc $flag
    same out hot
done
ln -s "$PATHPROF" llvm-prof
./llvm-prof -A - <cases.bc >out
same out hot

# Function counters say nothing of blocks, so the whole module is printed.
{ arguments 'a '; words 2 2 5 0; arguments $'b\033[2J '; words 2 2 1 0; } >functions.out
run llvm-prof -A cases.bc functions.out
has out '^  2\. b\\x1b\[2J $'
has out '^;;; %pick called 6 times'
has out '^define void @idle'
lacks out 'Basic block|Never executed|\(\) -'

# Paths, the instrumented module and a mixed file all give the measured edge profile's tables.
squeeze=$SAMPLES/squeeze
run llvm-prof "$squeeze/program.bc" "$squeeze/edge.llvmprof.out"
mv out measured
cat "$squeeze/edge.llvmprof.out" "$squeeze/llvmprof.out" >mixed.out
for module in program.bc program.path.bc; do
    for profile in "$squeeze/llvmprof.out" mixed.out; do
        run llvm-prof "$squeeze/$module" "$profile"
        same out measured
    done
done
run llvm-prof -A "$squeeze/program.path.bc" "$squeeze/llvmprof.out"
has out ';;; Added by instrumenting'

refuses 'does not fit' llvm-prof "$squeeze/program.bc" llvmprof.out
run_with 2 llvm-prof llvmprof.out
