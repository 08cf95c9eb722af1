# export --to callgrind, read by Valgrind's callgrind_annotate.
. "$SOURCE_TREE/tests/cli/export_lib.sh"
need callgrind_annotate

# Without the totals line, callgrind_annotate has to add the costs up itself.
annotate() {
    grep -v '^totals:' callgrind.out >costs
    callgrind_annotate --threshold=100 --show-percs=no costs 2>err | tr -d , >annotated || fail "it is refused"
    same err /dev/null
}
total() { awk '/PROGRAM TOTALS/ { print $1 }' annotated; }

check_totals() {
    run export --to callgrind -o callgrind.out "$@"
    annotate
    equal "instructions of $2" "$(column_sum functions executed "$@")" "$(total)"
    has callgrind.out "^totals: $(total)$"
}
for_each_case check_totals
has annotated 'at least'

run export --to callgrind -o callgrind.out "${squeeze[@]}"
annotate
has annotated '^ *75461559 .*squeeze\.c:longest_match$'
line_cost=$("$PATHPROF" lines --format tsv --columns line,executed "${squeeze[@]}" | awk '$1 == 58 { print $2 }')
has annotated "^ *$line_cost +while \\(n < MAX_MATCH"
# The inner loop's test at line 58 goes on to line 59, which jumps back.
grep -A 1 -x -e 'jcnd=1745122/2082312 59' -e 'jump=1745122 58' callgrind.out | grep -v '^--' >jumps
same jumps - <<END
jcnd=1745122/2082312 59
58
jump=1745122 58
59
END

run export --to callgrind --function '^pack$' -o callgrind.out "${squeeze[@]}"
annotate
equal pack "$(column_sum functions executed --function '^pack$' "${squeeze[@]}")" "$(total)"

calls_only=("$FILES/switches-2.6/program.bc" "$FILES/switches-2.6/function.llvmprof.out")
run export --to callgrind -o callgrind.out "${calls_only[@]}"
annotate
equal calls "$(column_sum functions calls "${calls_only[@]}")" "$(total)"

ambiguous=("$FILES/wrapped/program.bc" "$FILES/wrapped/path.llvmprof.out")
check_totals "${ambiguous[@]}"
has annotated 'at least'
run export --to callgrind "${ambiguous[@]}"
has err 'callgrind cannot say "unknown"'

make_hostile
check_totals hostile.bc hostile.out
lacks callgrind.out '^(fn=evil|events: Evil)'
has annotated ':\(1\) f"\];x'
