# Writes pages, and has html_browser.py use them in Chromium.
. "$SOURCE_TREE/tests/cli/export_lib.sh"
need "${CHROMIUM:-chromium}" python3

run html -o squeeze.html "${squeeze[@]}"
! grep -q 'built without dagre' err || skip "the build has no dagre"
run report --format json "${squeeze[@]}"
python3 -c 'import json; print(json.dumps(json.load(open("out"))["paths"]))' >squeeze.json
run html -o estimated.html "${squeeze[0]}" "$SAMPLES/squeeze/edge.llvmprof.out"
run html -o cut.html --top 5 "${squeeze[0]}" "$SAMPLES/squeeze/edge.llvmprof.out"
run html -o filtered.html --function '^longest_match$' "${squeeze[@]}"
run html -o nothing.html --function nosuch "${squeeze[@]}"
run html -o throws.html "$SAMPLES/throws/program.bc" "$SAMPLES/throws/llvmprof.out"
run branches --format json "${squeeze[@]}"
mv out branches.json
run html -o bare-paths.html "${squeeze[1]}"
run html -o bare-edges.html "$SAMPLES/squeeze/edge.llvmprof.out"
run html -o calls.html "$FILES/switches-2.6/program.bc" "$FILES/switches-2.6/function.llvmprof.out"
run html -o blocks.html "$FILES/switches-2.6/program.bc" "$FILES/switches-2.6/block.llvmprof.out"
for name in overflow escapes wrapped exits jumps continues; do
    run html -o $name.html "$FILES/$name/program.bc" "$FILES/$name/path.llvmprof.out"
done
sed '/^<script id="dagre">$/,/^<\/script>$/d' squeeze.html >no-dagre.html
run html -o recorded.html --source-dir "$SAMPLES/collatz" "$FILES/recorded/collatz.out"
run html -o recorded-bare.html "$FILES/recorded/two-programs.out" --program 1
"$BUILD_TREE/bench/generate" . 1 900 1
run html -o large.html program.bc path.llvmprof.out

# 60 tests in a row, whose paths have numbers that no double holds.
if [ -n "$RECORDER_CLANGS" ]; then
    {
        echo 'volatile int sum; void many(unsigned long long bits) {'
        for bit in {0..59}; do echo "if (bits >> $bit & 1) sum++;"; done
        echo '} int main(void) { for (unsigned long long i = 0; i < 4; i++) many(i << 58), many(~(i << 58)); }'
    } >many.c
    "$BUILD_TREE/pathprof-cc" -g many.c -o many
    LLVMPROF_OUTPUT=many.out ./many
    run html -o many.html --function many many.out
    run paths --format json --function many many.out
    mv out many.json
fi
cp "$SAMPLES/squeeze/program.path.bc" .
run html -o instrumented.html program.path.bc "${squeeze[1]}"
make_hostile
run html -o hostile.html hostile.bc hostile.out

folder='suite/<b>odd #1?%20'
mkdir -p "$folder" suite/collatz suite/broken
cp "${squeeze[@]}" "$folder"
cp "$SAMPLES/collatz/program.bc" "$SAMPLES/collatz/llvmprof.out" suite/collatz
head -c 100 "${squeeze[1]}" >suite/broken/llvmprof.out
run_with 1 batch --out-dir pages suite
mkdir -p averaged/run-twice
for name in collatz throws; do
    mkdir -p averaged/run-$name
    cp "$SAMPLES/$name/program.bc" "$SAMPLES/$name/llvmprof.out" averaged/run-$name
done
cp "$SAMPLES/squeeze/"{program.bc,llvmprof.out,edge.llvmprof.out} averaged/run-twice
run batch --out-dir two averaged
mkdir averaged/other
cp "$FILES/exits/"{program.bc,path.llvmprof.out} averaged/other
run batch --out-dir three averaged

python3 "$SOURCE_TREE/tests/cli/html_browser.py"
