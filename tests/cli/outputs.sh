# Files are written whole or not at all, and a file's text cannot act.
. "$SOURCE_TREE/tests/cli/lib.sh"
cp "$SAMPLES"/squeeze/{program.bc,llvmprof.out} .
chmod u+w llvmprof.out

run paths program.bc
mv out printed
run paths program.bc -o table
same table printed

ln -s llvmprof.out link
refuses 'also an input' paths program.bc -o link
cmp llvmprof.out "$SAMPLES/squeeze/llvmprof.out"

# A link stays one, even if what it names does not exist yet.
mkdir links
ln -s ../second links/first
ln -s made second
run paths program.bc -o links/first
[ -L links/first ] && [ -L second ] || fail "a dangling link was replaced"
same made printed
ln -s circle circle
refuses 'circle: cannot write' paths program.bc -o circle

head -c 100 llvmprof.out >truncated
run_with 1 dump truncated -o table
same table printed
status=0
(ulimit -f 1 && "$PATHPROF" edges --format json program.bc -o table 2>err) || status=$?
[ "$status" = 1 ] || fail "status $status when the file could not grow"
same table printed
[ -z "$(find . -name '.pathprof*')" ] || fail "a temporary file was left"
refuses 'cannot write' paths program.bc -o absent/table
if [ -w /dev/full ]; then
    refuses 'No space left' paths program.bc -o /dev/full
fi

for _ in $(seq 200); do cat llvmprof.out; done >long
{ "$PATHPROF" dump long 2>err || echo $? >status; } | head -n 1 >/dev/null
same status - <<<1
same err /dev/null

{ arguments $'=cmd|\033]0;title\a\xff\x9b"\\ '; words 2 1 1; } >hostile
for verb in report runs dump check; do
    run "$verb" hostile
    [ $verb = check ] || has out 'x1b]0;title'
    LC_ALL=C lacks out $'[\033\a\xff\x9b]'
done
refuses 'x1b]0;title' program.bc hostile
LC_ALL=C lacks err $'[\033\a\xff\x9b]'
{ words 1 12; printf './a\0b\xff\xe2\x80\x8bcde'; words 4 1 1; } >hidden
refuses '\./a\\x00b\\xff\\u200bcde' program.bc hidden
run runs --format csv --columns command hostile
has out "^\"'=cmd"
if command -v python3 >/dev/null; then
    run report --format json hostile
    python3 -c 'import json; assert json.load(open("out", encoding="utf-8"))["runs"][0]["command"].startswith("=cmd|")'
fi
