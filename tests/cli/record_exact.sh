# Programs that make counting hard, with every clang that has a pass.
. "$SOURCE_TREE/tests/cli/record_lib.sh"

stated() { sed -n "s|^ \* $1: \([^*]*\).*|\1|p" "$2"; }

for PATHPROF_CLANG in $RECORDER_CLANGS; do
    export PATHPROF_CLANG
    for source in "$PROGRAMS"/*.c*; do
        compiler=pathprof-cc
        [[ $source == *.c ]] || compiler=pathprof-c++
        for flags in -O0 -O2 "-Os -fPIC"; do
            context="$PATHPROF_CLANG $flags ${source##*/}"
            # shellcheck disable=SC2046,SC2086
            $compiler $flags $(stated flags "$source") -pthread "$source" -o program 2>err || fail "$context"
            rm -f llvmprof.out
            status=0
            (./program 2>err; exit $?) 2>/dev/null || status=$?
            want=$(stated status "$source")
            [ "$status" -eq "${want:-0}" ] && [ ! -s err ] || fail "$context: status $status"
            # shellcheck disable=SC2046
            calls $(stated calls "$source")
        done
    done

    # Whole paths, with their lines and case values, and a loop whose first round is a path of its own.
    context=$PATHPROF_CLANG
    cat >routes.c <<'END'
volatile int sink;
void route(int i) {
    if (i % 2)
        sink = 1;
    switch (i % 6) {
    case 1: case 4:
        sink = 2;
    }
}
int main(void) {
    for (int i = 0; i < 12; i++)
        route(i);
}
END
    rm llvmprof.out
    pathprof-cc routes.c -o program && ./program
    run paths --format csv --columns function,count,start,end,lines
    sed 's/routes.c://g' out | LC_ALL=C sort >paths
    same paths - <<'END'
function,count,start,end,lines
main,1,entry,loop,11 12 11
main,1,loop,exit,11 13
main,11,loop,loop,11 12 11
route,2,entry,exit,3 4 5 7 8 9
route,2,entry,exit,3 5 7 8 9
route,4,entry,exit,3 4 5 9
route,4,entry,exit,3 5 9
END
    run dump
    has out 'last column 5; to [0-9]+ on 1, 4$'

    # Other front ends reach the pass through opt, where running it twice changes nothing.
    tools=${PATHPROF_CLANG%/*} release=$("$PATHPROF_CLANG" -dumpversion)
    if [ -x "$tools/opt" ]; then
        rm llvmprof.out
        "$PATHPROF_CLANG" -g -emit-llvm -c routes.c
        "$tools/opt" -load-pass-plugin "$BUILD_TREE/recorder/pass-${release%%.*}.so" -passes=insert-path-profiling,verify \
            routes.bc -o counted.bc
        pathprof-cc counted.bc -o program && ./program
        calls route=12 main=1
    fi
done

# The standard library's inlined code lies at the line that called it.
rm llvmprof.out
printf '%s\n' '#include <vector>' 'std::vector<int> v(9);' 'int main(int n, char **) {' 'return v.at(n) + v.back(); }' >inlined.cpp
pathprof-c++ -O2 inlined.cpp -o program && ./program
run paths --function '^main$' --format csv --columns lines
same out - <<<$'lines\ninlined.cpp:4'
