# What html puts into a page and what it keeps out. html_browser.sh tests how the page behaves.
. "$SOURCE_TREE/tests/cli/export_lib.sh"

# write ARGUMENT...: leaves the page's data in the file data.
write() {
    run html -o page.html "$@"
    page_data page.html >data
}

write "${squeeze[@]}"
has data 'while \(n < MAX_MATCH'
# Neither what stands between the functions, nor a function that never ran.
lacks data '#include|static unsigned seed|void report_mismatch'
lacks page.html '(src|href)=|url\([^#]|@import'
has page.html "default-src 'none'"
run html --jobs 1 "${squeeze[@]}"
same out page.html

write --function '^pack$' --top 2 "${squeeze[@]}"
lacks data 'int best = 0|int unpack'
has data '"paths":\{"leftOut":[1-9]'
# A top that all estimates fit under cuts nothing.
estimates=$("$PATHPROF" paths --format tsv "${squeeze[0]}" "$SAMPLES/squeeze/edge.llvmprof.out" 2>/dev/null | wc -l)
write --top $((estimates - 1)) "${squeeze[0]}" "$SAMPLES/squeeze/edge.llvmprof.out"
has data '"paths":\{"leftOut":0'
write --top $((estimates - 2)) "${squeeze[0]}" "$SAMPLES/squeeze/edge.llvmprof.out"
has data '"paths":\{"leftOut":1'

cp "${squeeze[@]}" "$SAMPLES/squeeze/squeeze.c" .
refuses 'also an input' html -o squeeze.c program.bc llvmprof.out
refuses 'also an input' html -o program.bc program.bc llvmprof.out
same squeeze.c "$SAMPLES/squeeze/squeeze.c"
head -c 100 llvmprof.out >cut.out
run_with 1 html -o none.html program.bc cut.out
[ ! -e none.html ] || fail "a file was left behind"

# The run of another program in the same file is none of the reader's business.
{ arguments './other --password=hunter2 '; words 4 3 1 1 1; cat llvmprof.out; } >shared.out
write program.bc shared.out
has data 'squeeze 200000 5'
lacks data hunter2
has data '1 run that did not fit'

# Without source there is IR; a link named like the source does not stand in for it.
rm squeeze.c
write program.bc llvmprof.out
has data 'icmp slt i32'
lacks data 'llvm\.dbg'
yes 'a private key' | head -n 300 >id_secret || true
ln -s id_secret squeeze.c
write program.bc llvmprof.out
has err 'not named like a source file'
lacks data 'private key'
has data 'icmp slt i32'
# Nor are its conditions quoted, though it reads like source.
cp "$SAMPLES/squeeze/squeeze.c" id_secret
write program.bc llvmprof.out
lacks data 'MAX_MATCH'
yes 'a private key' | head -n 300 >id_secret || true

# Nothing is run, and the layout library comes with its licence.
PATH=$WORK/nowhere "$PATHPROF" html -o alone.html "${squeeze[@]}" 2>err
run html "${squeeze[@]}"
same out alone.html
if grep -q 'built without dagre' err; then
    lacks out 'Chris Pettitt'
else
    has out 'Copyright \(c\) 2012-2014 Chris Pettitt'
    has out 'graphlib:'
fi

mkdir suite
cp program.bc suite/
cp llvmprof.out suite/index
run batch --out-dir pages suite
page_data pages/index.html >data
has data '"links":\["index\.page\.html"\]'
page_data pages/index.page.html >data
has data longest_match
run batch --out-dir shards --shard 1/2 suite
[ -s shards/index-1-of-2.html ] || fail "the shard has no index of its own"
run batch --out-dir shards --shard 1/1 suite
page_data shards/index.page.html >data
has data '"index":"index-1-of-1\.html"'

need python3
disguise thief.bc longest_match id_secret
write thief.bc llvmprof.out
has err 'id_secret: this is not named like a source file'
lacks data 'private key'
