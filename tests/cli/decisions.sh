# A path is told by its decisions, and branches says what predicts them.
. "$SOURCE_TREE/tests/cli/lib.sh"
cp "$SAMPLES/squeeze/"{program.bc,llvmprof.out} .
squeeze=(program.bc llvmprof.out)

# Without the source, an outcome goes by where it leads.
run paths --format csv --top 1 --columns route,decisions "${squeeze[@]}"
same out - <<END
route,decisions
loop at squeeze.c:58#1 -> 58#2 way 1 -> 58#3 -> 59 -> repeats,9:0 10:0 12:0
END
same err /dev/null

# With it, in any spelling of line ends, it has the condition's own text.
mkdir crlf
sed 's/$/\r/' "$SAMPLES/squeeze/squeeze.c" >crlf/squeeze.c
for folder in "$SAMPLES/squeeze" crlf; do
    run paths --format csv --top 1 --columns route --source-dir "$folder" "${squeeze[@]}"
    has out '^loop at squeeze.c:58#1 \(n < MAX_MATCH\) true -> 58#2 \(at \+ n < length\) true -> 58#3 \(n < MAX_MATCH && .*\]\) true -> repeats$'
done

# Optimized code may have turned a test round, so nothing is called true or false.
run paths --top 0 --format csv --columns route "$FILES/shapes-O2/"{program.bc,path.llvmprof.out}
lacks out ' (true|false)( |$)'

# A switch names its case, in 2.x's records and in 3.3's.
run paths --top 0 --format csv --columns route "$FILES/switches-3.3/"{program.bc,path.llvmprof.out}
has out ' case 4 -> '
has out ' default -> '

run annotate --path longest_match:57 --source-dir "$SAMPLES/squeeze" "${squeeze[@]}"
has out '\^ branch 58#2 \(at \+ n < length\): true on this path, and that way in 100\.0% of all$'
[ "$(grep -cE '^ +[0-9,]* +[0-9]+ ' out)" = 4 ] || fail "a path of two lines should come with one line on either side"

run branches --format csv --function longest_match --source-dir "$SAMPLES/squeeze" \
    --columns branch,condition,count,way,misses,predictor,predictor_way,bias_then,bias_otherwise,saved "${squeeze[@]}"
has out '^squeeze.c:63,n == MAX_MATCH,40485,false,267,58#1,true,100\.0+,0\.0+,267$'
has out '^squeeze.c:56,at - from > WINDOW,340421,false,3231,,,,,0$'
run branches --format csv --top 1 --columns misses,saved program.bc "$SAMPLES/squeeze/edge.llvmprof.out"
has out '^337190,$'
has err 'cannot tell what predicts'

# The report names a predictor only where it matters.
run "${squeeze[@]}"
lacks out 'Branches that'
