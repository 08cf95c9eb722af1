# The IR printer. Each fixture was assembled from its .ll file, which is written just as LLVM prints it.
. "$SOURCE_TREE/tests/cli/lib.sh"

for syntax in old new; do
    cp "$FILES/ir/$syntax.bc" .
    run annotate --ir $syntax.bc
    same out "$FILES/ir/$syntax.ll"
done

run annotate --ir - <"$SAMPLES/squeeze/program.path.bc"
has out '^define .*@longest_match\('
has out 'call i32 @llvm_start_path_profiling'

head -c 900 old.bc >cut.bc
refuses 'cut.bc: offset [0-9]+' annotate --ir cut.bc -o cut.ll
[ ! -e cut.ll ] || fail "a failure left an output file"
