# No wrong number looks exact: a count is right, or it carries a mark into every output and file.
. "$SOURCE_TREE/tests/cli/lib.sh"

# Where the callers' counts and the flow settle what exit and exceptions cut short, the counts are the measured ones.
for case in "$FILES/exits" "$FILES/quits"; do
    for table in "blocks function_id,block,count,note" "edges function_id,from,slot,count,note"; do
        run ${table% *} --format csv --columns "${table#* }" "$case/program.bc" "$case/edge.llvmprof.out"
        mv out measured
        run ${table% *} --format csv --columns "${table#* }" "$case/program.bc" "$case/path.llvmprof.out"
        same out measured
    done
done
run functions --format csv --columns function,calls,unfinished,note "$FILES/exits/"{program.bc,path.llvmprof.out}
same out - <<END
function,calls,unfinished,note
main,1,1,
work,1,0,
finish,1,1,
END
run_with 1 check --strict "$FILES/exits/"{program.bc,path.llvmprof.out}
has out 'finish +path +abandoned +1 '

# A callee that is reached through a pointer gets a bound, and its throw may have run.
throws=("$SAMPLES/throws/program.bc" "$SAMPLES/throws/llvmprof.out")
run functions --top 0 --columns function,calls,note "${throws[@]}"
has out '^shop::order\(shop::Rule const&, double\) +50$'
has out '^shop::Bulk::price\(int\) const +>=46 +unfinished$'
has out '^shop::Flat::price\(int\) const +50$'
run llvm-prof -print-all-code "${throws[@]}"
has out 'called at least 46 times'
has out 'Basic block executed at least 0 times'
run stats "${throws[@]}"
has out '^Blocks that ran +>='
has out '^Note +unfinished'

jumps=("$FILES/jumps/program.bc" "$FILES/jumps/path.llvmprof.out")
run functions --columns function,calls,note "${jumps[@]}"
has out '^check +>=504 +unfinished$'
has out '^main +1 +setjmp'

# A run that lost nothing gains no marks.
run blocks --format csv --columns note "$SAMPLES/squeeze/"{program.bc,llvmprof.out}
[ "$(sort -u out | tr -d '\n"')" = note ] || fail "a complete run has notes"

# Paths and edges of the same runs are compared.
run check "$FILES/continues/"{program.bc,path.llvmprof.out,edge.llvmprof.out}
has out 'compared edge by edge'
has out '^0 errors, 0 warnings'
run_with 1 check --format csv "${jumps[@]}" "$FILES/jumps/edge.llvmprof.out"
lacks out disagrees
cat "$FILES/continues/edge.llvmprof.out"{,} >twice.out
{ cat "$FILES/continues/path.llvmprof.out" && arguments './program ' && words 5 1 1 2 0 1 8 1; } >paths.out
run_with 1 check "$FILES/continues/program.bc" paths.out twice.out
has out 'warning +main +path +disagrees +[0-9]+ '

# What export writes, it reads back, marks and all.
for source in jumps/path quits/optedge switches-3.3/optedge overflow/path; do
    module=$FILES/${source%/*}/program.bc
    for kind in edge block; do
        columns=function_id,$([ $kind = edge ] && echo from,slot || echo block),count,note
        run ${kind}s --top 0 --columns "$columns" "$module" "$FILES/$source.llvmprof.out"
        mv out original
        if "$PATHPROF" export --to $kind --wide -o exported "$module" "$FILES/$source.llvmprof.out" 2>err; then
            run ${kind}s --top 0 --columns "$columns" "$module" exported
            same out original
        else
            has err 'no mark for unknown'
        fi
    done
done
run export --to edge -o exported "${jumps[@]}"
run runs "$FILES/jumps/program.bc" exported
has out 'fits +\./jumps$'

# A saturated count keeps its mark when it is scaled, and scaled counts are not added to others.
overflow=$FILES/overflow
run merge --scale -o scaled "$overflow/path.llvmprof.out" "$overflow/path.llvmprof.out"
run paths --top 1 --columns count,note "$overflow/program.bc" scaled
has out '^~2,863,311,530 +saturated scaled$'
refuses 'run 3 is .* differently from' paths "$overflow/program.bc" scaled "$overflow/path.llvmprof.out"

# Files of release 0.1.0.
squeeze=$SAMPLES/squeeze/program.bc
run paths --format csv "$squeeze" "$FILES/squeeze-3-runs/path.llvmprof.out"
mv out original
run paths --format csv "$squeeze" "$FILES/stored/summed.llvmprof.out"
same out original
run edges --top 1 --columns count "$overflow/program.bc" "$FILES/stored/wide.llvmprof.out"
has out '^ *4,294,967,558$'
run paths --top 1 --columns count,note "$overflow/program.bc" "$FILES/stored/scaled.llvmprof.out"
has out '^~[0-9,]+ +scaled$'

# Runs that were summed give a mean, and nothing that depends on the single runs.
run paths --top 1 --format csv --columns mean,deviation,min,max "$squeeze" "$FILES/squeeze-3-runs/path.llvmprof.out"
has out ',706080\.[0-9]+,'
mean=$(tail -n 1 out | cut -d, -f1)
run paths --top 1 --format csv --columns mean,deviation,min,max "$squeeze" "$FILES/stored/summed.llvmprof.out"
has out "^$mean,,,$"
has err 'known only by their sum'

# A test of nothing fails.
profile=$SAMPLES/squeeze/llvmprof.out
refuses 'no overlap to test' diff --fail-below 99 --function nosuch "$squeeze" "$profile" "$profile"
refuses 'no overlap to test' diff --fail-below 99 --function nosuch "$profile" "$profile"
refuses 'leave no function' check --function nosuch "$squeeze" "$profile"
for verb in report paths functions blocks edges loops lines stats; do
    run $verb --function nosuch "$squeeze" "$profile"
    has err 'leave no function'
done
run_with 2 diff --function nosuch "$FILES/jumps/edge.llvmprof.out"{,}
has err 'need the module'

# LLVM counts a landing pad once for each call that leads to it.
run llvm-prof -print-all-code "$FILES/throws-3.3/"{program.bc,edge.llvmprof.out}
lacks out 'executed 12 times'
has out 'executed 4 times'

# A function with no name goes by its ID.
{ arguments './x ' && words 5 1 3 1 999 1; } >misfit.out
refuses 'in this module #3 has' paths "$FILES/squeeze-stripped/program.bc" misfit.out
