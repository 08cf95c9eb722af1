# What the tests of the page and of the exports share.
. "$SOURCE_TREE/tests/cli/lib.sh"
export PYTHONDONTWRITEBYTECODE=1
squeeze=("$SAMPLES/squeeze/program.bc" "$SAMPLES/squeeze/llvmprof.out")

# A module and a profile on each line: every kind of counter, C++, optimized code, and counts that went wrong.
cases="$SAMPLES/squeeze/program.bc|$SAMPLES/squeeze/llvmprof.out
$SAMPLES/squeeze/program.path.bc|$SAMPLES/squeeze/llvmprof.out
$SAMPLES/squeeze/program.bc|$SAMPLES/squeeze/edge.llvmprof.out
$SAMPLES/throws/program.bc|$SAMPLES/throws/llvmprof.out
$FILES/shapes-O2/program.bc|$FILES/shapes-O2/optedge.llvmprof.out
$FILES/switches-2.6/program.bc|$FILES/switches-2.6/block.llvmprof.out
$FILES/overflow/program.bc|$FILES/overflow/path.llvmprof.out"

# for_each_case COMMAND: calls it with each module and profile.
for_each_case() {
    local module profile
    while IFS='|' read -r module profile; do "$1" "$module" "$profile" </dev/null; done <<<"$cases"
}

add_up() { awk '{ sum += $1 } END { printf "%.0f\n", sum }'; }

# column_sum VERB COLUMN FILE...
column_sum() { "$PATHPROF" "$1" --format tsv --columns "$2" "${@:3}" 2>/dev/null | tail -n +2 | add_up; }

# equal WHAT A B
equal() { [ -n "$2" ] && [ "$2" = "$3" ] || fail "$1: '$2' is not '$3'"; }

# disguise OUT NAME FILE_NAME: squeeze's module, with longest_match and squeeze.c renamed. The file's name has 9 bytes.
disguise() { python3 "$SOURCE_TREE/tests/cli/disguise.py" "${squeeze[0]}" "$1" 26 "$2" squeeze.c "$3"; }

# Writes hostile.bc, hostile.out and their source, whose every text tries to be something else.
make_hostile() {
    need python3
    hostile_file='a"<i>& .c'
    local name=$'(1) f"];x[label=\\N&lt;,</script><img src=x onerror=alert(1)>\nfn=evil\xff'
    disguise hostile.bc "$name" "$hostile_file"
    sed 's|int best = 0|/* </script><script>alert(2)</script><b>\&amp; */ &|' \
        "$SAMPLES/squeeze/squeeze.c" >"$hostile_file"
    # The sample's own argument packet takes 28 bytes.
    { arguments $'./x <img/src=x/onerror=alert(3)>\nevents: Evil '; tail -c +29 "${squeeze[1]}"; } >hostile.out
}

# page_data PAGE: writes the JSON that a page holds.
page_data() { sed -n '/<script id="data"/,/<\/script>/p' "$1" | grep -v script'[ >]' | base64 -d | gzip -d; }
