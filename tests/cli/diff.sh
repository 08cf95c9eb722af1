# Comparing profiles.
. "$SOURCE_TREE/tests/cli/lib.sh"
module=$SAMPLES/squeeze/program.bc old=$SAMPLES/squeeze/llvmprof.out new=$SAMPLES/squeeze/noisy.llvmprof.out

{
    arguments './a '
    words 5 1 1 3 0 60 1 10 3 30
    arguments './a '
    words 5 1 1 3 0 80 2 40 3 80
} >both
run diff --summary --format csv --run 1 --run 2 - <both
same out - <<<$'unit,flow,overlap,old_covered,new_covered,old_executed,new_executed,vanished,new,note\npath,count,70.000000,90.000000,80.000000,3,3,1,1,'
run diff --format csv --columns path,change,status --run 1 --run 2 both
same out - <<<$'path,change,status\n0,-20.000000,\n2,20.000000,new\n1,-10.000000,vanished\n3,10.000000,'
run diff --fail-below 70 --run 1 --run 2 both
run_with 1 diff --fail-below 70.1 --run 1 --run 2 both
run_with 2 diff both

run diff --fail-below 100 "$module" "$old" "$old"
run diff "$module" "$old" "$new"
has out '^Overlap +87\.0%$'
has out 'longest_match +57 .*loop at squeeze.c:58'
# The same figure by its definition: the smaller of each route's two shares of the instructions, summed.
for profile in "$old" "$new"; do "$PATHPROF" paths --format tsv --columns function_id,start,blocks,count,instructions "$module" "$profile"; done |
    awk -F '\t' '$1 == "function_id" { side++; next }
        { route = $1 $2 $3; paths[route]; flow[side, route] += $4 * $5; total[side] += $4 * $5 }
        END {
            for (path in paths) { a = flow[1, path] / total[1]; b = flow[2, path] / total[2]; sum += a < b ? a : b }
            printf "overlap\n%.6f\n", 100 * sum
        }' >expected
run diff --summary --format csv --columns overlap "$module" "$old" "$new"
same out expected
run diff --summary --format csv --columns unit,overlap "$module" "$old" "$SAMPLES/squeeze/edge.llvmprof.out"
has out '^block,100.000000$'
refuses 'does not fit' diff "$module" "$old" "$SAMPLES/collatz/llvmprof.out"
refuses 'different programs' diff "$SAMPLES"/{squeeze,collatz}/edge.llvmprof.out

# A block that may have run has not vanished, and shares of counts that are off are marked.
throws=$SAMPLES/throws
run diff --format csv --columns status "$throws"/{program.bc,edge.llvmprof.out,llvmprof.out}
lacks out vanished
run diff "$throws"/{program.bc,edge.llvmprof.out,llvmprof.out}
has out '^Overlap +~99\.5%$'
has out '^Note +unfinished$'

# Two modules of one build give what one does, in either form.
run diff --format csv --columns function,path,old_count,new_count,change "$module" "$old" "$new"
mv out expected
run diff --format csv --columns function,path,old_count,new_count,change "$module" "$old" "${module%.bc}.path.bc" "$new"
same out expected
# Another build, in which everything was inlined into main.
optimized=("$FILES"/squeeze-presplit/{program.bc,path.llvmprof.out})
run diff --format csv --columns function,compared,status,old_count,new_count --top 2 "$module" "$old" "${optimized[@]}"
same out - <<<$'function,compared,status,old_count,new_count\nmain,total,changed,1,1\nlongest_match,total,removed,24575,0'
run diff --summary --format csv --columns functions_unchanged,functions_changed,functions_removed,functions_added "${optimized[@]}" "$module" "$old"
has out '^0,1,0,7$'
# Early termination numbers the same graph otherwise, but only where it has calls.
run diff --format csv --columns function,compared "$FILES"/quits/{program.bc,path.llvmprof.out} "$FILES"/quits-early/{program.bc,path.llvmprof.out}
has out '^main,total$'
run_with 2 diff "$module" "$module" "$module" "$old" "$new"
