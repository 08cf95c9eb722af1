# Runs of other programs and builds are told apart, and check says how far the rest can be trusted.
. "$SOURCE_TREE/tests/cli/lib.sh"
module=$SAMPLES/squeeze/program.bc profile=$SAMPLES/squeeze/llvmprof.out

cat "$FILES/quits/path.llvmprof.out" "$profile" "$SAMPLES"/collatz/{,edge.}llvmprof.out >mixed
run paths --format csv "$module" "$profile"
mv out alone
run paths --format csv "$module" mixed
same out alone
has err "left out run 1 \('./quits"
has err "left out runs 3-4 \('./collatz"
run runs --format csv --columns program,status "$module" mixed
same out - <<<$'program,status\n1,left out\n2,fits\n3,left out\n3,left out'
run_with 1 check "$module" mixed
has out '1 of 4 runs fits'

# With no module, the programs are still not summed.
run paths --format csv --columns count --top 1 mixed --program 2
same out - <<<$'count\n1409083'
run paths mixed
has err 'left out run 2 .*another program'

refuses 'the profile has [0-9]+ edge counters, this module has 115.*loop-simplify' "$module" "$FILES/squeeze-presplit/edge.llvmprof.out"
refuses 'does not fit' "$module" "$FILES/quits/path.llvmprof.out"
refuses 'does not fit' "$FILES/wide/program.bc" "$SAMPLES/collatz/llvmprof.out"
refuses 'lists 9 functions, but it defines 2.*probably optimized' "$FILES/odd/optimized-after-instrumenting.bc" "$profile"
run "$module" "$FILES/odd/two-passes.llvmprof.out"
has err 'instrumented twice'

early=("$FILES"/quits-early/{program.bc,path.llvmprof.out})
run "${early[@]}"
has err 'early-termination'
has out 'stops in a call'
refuses 'does not fit' --no-early-termination "${early[@]}"
run --early-termination "${early[@]}"

run check "$module" "$profile"
has out '^0 errors, 0 warnings, 0 remarks$'
run check --format csv --columns function,finding,amount "$FILES"/quits/{program.bc,edge.llvmprof.out}
same out - <<<$'function,finding,amount\nmain,abandoned,1\nbatch,abandoned,1'
run_with 1 check --strict "$FILES"/quits/{program.bc,edge.llvmprof.out}
run_with 1 check "$FILES"/quits/{program.bc,optedge.llvmprof.out}
has out 'batch +optedge +unsolved'
run_with 1 check "$FILES"/overflow/{program.bc,path.llvmprof.out,edge.llvmprof.out}
has out 'main +path +saturated'
has out 'main +edge +wrapped'
run_with 1 check "$FILES"/throws-3.3/{program.bc,edge.llvmprof.out}
has out 'miscounted'
run check "$FILES"/jumps/{program.bc,edge.llvmprof.out}
has out 'main +edge +setjmp +111'
run_with 1 check "$FILES"/jumps/{program.bc,path.llvmprof.out}
has out 'warning +main +path +setjmp'

# Four of the orders are refused with an exception.
run check --format csv --columns function,finding,amount "$SAMPLES"/throws/{program.bc,llvmprof.out}
has out '^main,unwound,4$'
