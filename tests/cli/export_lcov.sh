# export --to lcov, read by lcov and genhtml.
. "$SOURCE_TREE/tests/cli/export_lib.sh"

refuses 'no source lines' export --to lcov -o none.info "$FILES/wrapped/program.bc" "$FILES/wrapped/path.llvmprof.out"
[ ! -e none.info ] || fail "a file was left behind"
cp "$SAMPLES/squeeze/squeeze.c" .
refuses 'also an input' export --to lcov --source-dir . -o squeeze.c "${squeeze[@]}"
same squeeze.c "$SAMPLES/squeeze/squeeze.c"

# Every line whose count is known, and no other.
check_lines() {
    run export --to lcov -o trace.info "$@"
    sed -n 's/^DA://p' trace.info | sort >exported
    "$PATHPROF" lines --format csv --columns line,count "$@" 2>/dev/null | tr -d '\r' |
        grep '^[0-9]*,[0-9]' | sort >listed
    [ -s listed ] || fail "$2 has no lines"
    same exported listed
}
check_lines "$SAMPLES/throws/program.bc" "$SAMPLES/throws/edge.llvmprof.out"
has trace.info '^FNDA:100,_ZN4shop5orderERKNS_4RuleEi$'
# Function counters: nine of them, which leave most lines unknown.
{ arguments './squeeze '; words 2 9 1 1 1 1 1 1 1 1 1; } >calls.out
check_lines "${squeeze[0]}" calls.out
has err 'lcov cannot say "unknown"'
lacks trace.info '^(DA|BRDA):.*,0$'
check_lines "${squeeze[@]}"
has trace.info '^FNDA:24575,longest_match$'
has trace.info '^FNDA:0,report_mismatch$'
grep '^BRDA:52,' trace.info | cut -d , -f 3,4 >branch
same branch - <<END
0,1
1,24574
END

need genhtml lcov
genhtml --branch-coverage -o site trace.info >summary 2>err || fail "genhtml refuses the file"
same err /dev/null
has summary "lines.*\\($(grep -vc ',0$' listed) of $(grep -c . listed) lines\\)"
has summary 'functions.*\(8 of 9 functions\)'
has summary "branches.*\\($(sed -n 's/^BRH://p' trace.info) of $(sed -n 's/^BRF://p' trace.info) branches\\)"

# Another input ranks the functions otherwise, but its branches are the same branches.
run export --to lcov -o noisy.info "${squeeze[0]}" "$SAMPLES/squeeze/noisy.llvmprof.out"
lcov -q --rc lcov_branch_coverage=1 -a trace.info -a noisy.info -o sum.info
equal branches "$(grep -c ^BRDA trace.info)" "$(grep -c ^BRDA sum.info)"

make_hostile
run export --to lcov -o hostile.info hostile.bc hostile.out
lacks hostile.info '^fn=evil'
genhtml -o hostile hostile.info >summary 2>err || fail "genhtml refuses hostile names"
has summary 'functions.*\(8 of 9 functions\)'
! grep -rqE '<img src=x|<script>alert' hostile || fail "text became markup"
