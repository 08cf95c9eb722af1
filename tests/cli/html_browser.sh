# Writes pages, and has html_browser.py use them in Chromium.
. "$SOURCE_TREE/tests/cli/export_lib.sh"
need "${CHROMIUM:-chromium}" python3 dot

run html -o squeeze.html "${squeeze[@]}"
run report --format json "${squeeze[@]}"
python3 -c 'import json; print(json.dumps(json.load(open("out"))["paths"]))' >squeeze.json
run html -o estimated.html "${squeeze[0]}" "$SAMPLES/squeeze/edge.llvmprof.out"
run html -o bare-paths.html "${squeeze[1]}"
run html -o bare-edges.html "$SAMPLES/squeeze/edge.llvmprof.out"
run html -o calls.html "$FILES/switches-2.6/program.bc" "$FILES/switches-2.6/function.llvmprof.out"
run html -o blocks.html "$FILES/switches-2.6/program.bc" "$FILES/switches-2.6/block.llvmprof.out"
for name in overflow escapes wrapped; do
    run html -o $name.html "$FILES/$name/program.bc" "$FILES/$name/path.llvmprof.out"
done
PATH=$WORK/nowhere "$PATHPROF" html -o no-dot.html "${squeeze[@]}" 2>err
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

python3 "$SOURCE_TREE/tests/cli/html_browser.py"
