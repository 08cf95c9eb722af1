# The IR printer. Each fixture was assembled from its .ll file, which is written just as LLVM prints it.
. "$SOURCE_TREE/tests/cli/lib.sh"

for name in old new 2.5-purged 2.6-named 2.6-named-constant 2.7-union 3.4 3.5; do
    cp "$FILES/ir/$name.bc" .
    run annotate --ir $name.bc
    same out "$FILES/ir/$name.ll"
done

run annotate --ir - <"$SAMPLES/squeeze/program.path.bc"
has out '^define .*@longest_match\('
has out 'call i32 @llvm_start_path_profiling'

head -c 900 old.bc >cut.bc
refuses 'cut.bc: offset [0-9]+' annotate --ir cut.bc -o cut.ll
[ ! -e cut.ll ] || fail "a failure left an output file"
