# Annotated source and IR, and finding the sources.
. "$SOURCE_TREE/tests/cli/lib.sh"

squeeze=$SAMPLES/squeeze
run annotate "$squeeze/program.bc" "$squeeze/llvmprof.out"
has out '^longest_match: 24,575 calls, 73\.9% of executed instructions$'
has out '^ +1,745,122 +59 +n\+\+;$'
has out '\^ branch 58#3 \(n < MAX_MATCH && .*\): 83\.8% true, 16\.2% false$'
has out '\^ branch \(at \+ MIN_MATCH > length\): <0\.1% true, >99\.9% false$'
lacks out '^report_mismatch'
mv out from_paths
run annotate "$squeeze/program.path.bc" "$squeeze/edge.llvmprof.out"
same out from_paths

mkdir alone && cp "$squeeze/program.bc" "$squeeze/llvmprof.out" alone && cd alone
run annotate program.bc --top 1
has err 'note: .*squeeze\.c: the source is not there.*--source-dir'
has out '^ +1,745,122 +59$'
has out '^7 more functions'

run annotate program.bc --source-dir "$squeeze" --all
has out '^ +1  '
has out '^ +0 +[0-9]+ .*differs'
run annotate program.bc --source-dir "$squeeze" --function '^report_mismatch$'
has out '^report_mismatch: never ran'
run_with 2 annotate program.bc --source-dir nowhere
refuses 'leave no function' annotate program.bc --function '^nothing$'

# Line ends and a byte-order mark change nothing.
cp "$squeeze/squeeze.c" .
run annotate program.bc --all
mv out plain
{ printf '\357\273\277'; sed $'s/$/\r/' "$squeeze/squeeze.c"; } >squeeze.c
run annotate program.bc --all
same out plain
tr '\n' '\r' <"$squeeze/squeeze.c" >squeeze.c
run annotate program.bc --all
same out plain
LC_ALL=C sed $'59s/.*/\\\tcaf\351\\\tx\033[2J/' "$squeeze/squeeze.c" >squeeze.c
run annotate program.bc
has out ' 59 {10}café {4}x\\x1b\[2J$'
refuses 'squeeze\.c: this is also an input' annotate program.bc -o squeeze.c
head -n 20 "$squeeze/squeeze.c" >squeeze.c
run annotate program.bc
has err 'past its end'
rm squeeze.c && mkfifo squeeze.c
run annotate program.bc
has err 'the source is not there'

run annotate program.bc --source-dir "$squeeze" --path longest_match:57
has out 'path 57 ran 1,409,083 times'
awk '$3 ~ /^>[0-9]+$/ { print $2, substr($3, 2) }' out >steps
same steps - <<'END'
58 1
59 2
END
run annotate program.bc --ir --path longest_match:57
has out '^; +57\.9% +1,409,083 +57  loop at %34 -> %37 -> %43 -> %59 -> %61 -> loop at %34$'
has out '^  ; count 1,745,122  >>> step 5 of 5$'
has out '^  ; to %61: 1,745,122 \(83\.8%\), to %64: 337,190 \(16\.2%\)$'
has out '  ; squeeze\.c:59$'
[ "$(grep -c '^define' out)" = 1 ] || fail "--path shows more than its function"
run annotate program.bc --ir --path '#1:0'
has out 'path 0 never ran'
run annotate program.bc "$squeeze/edge.llvmprof.out" --ir --path longest_match:57
has out 'path 57, which this profile does not count'
run_with 2 annotate program.bc --path longest_matsh:57
has err "Did you mean 'longest_match'"
run_with 2 annotate program.bc --path longest_match:4000
has err 'has no path 4000'
run_with 2 annotate program.bc --path longest_match

run annotate --ir program.bc --function '^bucket_of$'
[ "$(grep -c '^define' out)" = 1 ] || fail "--function did not choose one function"
lacks out '; count'
run annotate --ir program.bc llvmprof.out --all
has out '^target triple'
has out '^  ; count 1,745,122$'

run annotate "$SAMPLES/throws/program.bc" "$SAMPLES/throws/llvmprof.out" --path shop::Bulk::price:0 --ir
has out '^; shop::Bulk::price\('

# Without debug information the IR stands in, and what function counters cannot tell is not shown as 0.
{ arguments 'a '; words 2 2 5 0; } >functions.out
run annotate "$FILES/listing/cases.bc" functions.out
has err 'no source lines'
has out '^  ; count \?$'

run -A program.bc
has out '^Hot paths'
has out '^; longest_match: 24,575 calls'
run_with 2 -A program.bc --format json

# classify is inlined into main twice, and its lines count both copies.
run annotate "$FILES/switches-3.3/program.bc" "$FILES/switches-3.3/edge.llvmprof.out" --function '^main$'
has out '^ +3,451 +6$'

refuses 'ambiguous' annotate "$FILES/escapes/program.bc" "$FILES/escapes/path.llvmprof.out" --path fan_out:0

# A share of a saturated count is marked too.
run annotate --ir "$FILES/overflow/"{program.bc,path.llvmprof.out}
has out '^; +~100\.0% >=4,294,967,295 +4  loop'
has out '^; +<0\.1% +262 +3  loop'
