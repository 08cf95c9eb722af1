# A recorded profile tells its decisions in the source's words, and knows when that source has changed.
. "$SOURCE_TREE/tests/cli/record_lib.sh"

cat >choose.c <<'END'
volatile int sink;
__attribute__((noinline)) void choose(int i) {
    if (i < 900)
        sink = 1;
    if (!(i % 5 == 0) && i != 7)
        sink = 2;
    if (i >= 900 || !(i % 3))
        sink = 3;
}
int main(void) {
    for (int i = 0; i < 1000; i++)
        choose(i);
}
END
for PATHPROF_CLANG in $RECORDER_CLANGS; do
    export PATHPROF_CLANG
    rm -f llvmprof.out
    pathprof-cc choose.c -o program && ./program
    run branches --format csv --sort block --function choose --columns condition,count,way,misses,saved
    LC_ALL=C sort out >sorted
    same sorted - <<'END'
!(i % 3),900,false,300,0
!(i % 5 == 0),1000,true,200,0
condition,count,way,misses,saved
i != 7,800,true,1,0
i < 900,1000,true,100,0
i >= 900,1000,false,100,100
END
    rm llvmprof.out
    pathprof-cc -O2 choose.c -o program && ./program
    run paths --format csv --columns route --function choose
    has out '\(i < 900\) -> '
    lacks out ' (true|false)( |$)'
done

run
has out '^llvmprof.out: path profile of 1 run$'
run -A
has out '^ +1,000 +3 +if \(i < 900\)$'
run check
has out '^llvmprof.out: 1 of 1 run is in use$'

# Lines that have moved would put the wrong words on a branch.
sed -i '2a\    if (i == 1000) return;' choose.c
run paths --format csv --columns route --function choose
lacks out '\('
run annotate
has err 'choose.c.* has changed'
