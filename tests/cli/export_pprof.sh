# export --to pprof, read by the pprof that comes with Go.
. "$SOURCE_TREE/tests/cli/export_lib.sh"
need go
export GOCACHE=$WORK/cache PPROF_TMPDIR=$WORK

top() {
    go tool pprof -top -nodefraction=0 -unit=count "$@" profile.gz >top 2>err || fail "pprof refuses the profile"
    same err /dev/null
}
total() { sed -En 's/^Showing nodes .* of ([0-9]+) total$/\1/p' top; }

check_totals() {
    run export --to pprof -o profile.gz "$@"
    top
    equal "instructions of $2" "$(column_sum functions executed "$@")" "$(total)"
}
for_each_case check_totals
has top 'path 4 of main \[at least\]$'

run export --to pprof -o profile.gz "${squeeze[@]}"
top
has top '^ +43681573 .* path 57 of longest_match$'
has top '^ +0 .* 75461559 .*  longest_match$'
top -sample_index=executions
equal executions "$(column_sum paths count "${squeeze[@]}")" "$(total)"
go tool pprof -traces profile.gz | grep -A 1 'path 57 of' | awk '{ print $NF }' >stack
same stack - <<END
longest_match
longest_match
END

run export --to pprof -o profile.gz "${squeeze[0]}" "$SAMPLES/squeeze/edge.llvmprof.out"
has err 'frames under each function are its blocks'
top -sample_index=executions
has top '^ +2082312 .* block 9 of longest_match$'

calls_only=("$FILES/switches-2.6/program.bc" "$FILES/switches-2.6/function.llvmprof.out")
run export --to pprof -o profile.gz "${calls_only[@]}"
top
has top '^Type: calls'
equal calls "$(column_sum functions calls "${calls_only[@]}")" "$(total)"

run export --to pprof -o profile.gz "$FILES/escapes/program.bc" "$FILES/escapes/path.llvmprof.out"
has err 'pprof cannot say "unknown"'
top -sample_index=executions
has top '\[instructions unknown\]$'

make_hostile
run export --to pprof -o profile.gz hostile.bc hostile.out
top
has top '^ +43681573 .* path 57 of \(1\) f"\];x.*\\x0afn=evil'
