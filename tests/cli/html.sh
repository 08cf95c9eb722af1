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

# with_dot SCRIPT: writes the page with a PATH that has only this dot, or none if the script is empty.
with_dot() {
    rm -rf bin && mkdir bin
    [ -z "$1" ] || { printf '#!/bin/sh\n%s\n' "$1" >bin/dot && chmod +x bin/dot; }
    PATH=$WORK/bin "$PATHPROF" html -o page.html "${squeeze[@]}" 2>err || fail "html needs dot"
    page_data page.html >data
    has data 'while \(n < MAX_MATCH'
}
with_dot ''
has err 'install graphviz'
has data '"layouts":\{\},"layoutProblem":"Graphviz'
with_dot 'echo graph 1; kill -SEGV $$'
has err 'lacks 8 graphs'
# Each run lays out three graphs and fails on the fourth, which alone is lost.
with_dot 'for i in 1 2 3; do printf "graph 1 1 1\nstop\n"; done; exit 1'
has err 'lacks 2 graphs'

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

need python3
disguise thief.bc longest_match id_secret
write thief.bc llvmprof.out
has err 'id_secret: this is not named like a source file'
lacks data 'private key'
