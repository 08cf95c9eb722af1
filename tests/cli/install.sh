# The installed command, library, header, pkg-config file, manual page and completion.
. "$SOURCE_TREE/tests/cli/lib.sh"
need pkg-config nm

MAKEFLAGS= $MAKE -s -C "$BUILD_TREE" install DESTDIR="$WORK/root" >out 2>err || fail "make install"
root=$WORK/root$PREFIX
sample=$root/share/pathprof/samples/squeeze
"$root/bin/pathprof" "$sample/program.path.bc" "$sample/llvmprof.out" >out
has out '1,409,083 +longest_match'

package=$(find "$WORK/root" -name pathprof.pc)
libraries=${package%/pkgconfig/*}
flags=$(PKG_CONFIG_PATH=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$WORK/root pkg-config --cflags --libs pathprof)
# shellcheck disable=SC2086
$CC $CFLAGS -std=c99 -Wall -Wextra -Werror "$root/share/pathprof/samples/library/hottest.c" $flags -o hottest
export LD_LIBRARY_PATH=$libraries DYLD_LIBRARY_PATH=$libraries
./hottest "$sample/program.bc" "$SAMPLES/collatz/llvmprof.out" "$sample/llvmprof.out" >out 2>err
has out '^left out: ./collatz 1000$'
has out '^longest_match: 24575 calls$'
has out '^  path 57 ran 1409083 times: blocks( [0-9]+)+$'
has out '^  squeeze.c:58 ran 2082312 times$'
has out '^  edge [0-9]+ -> [0-9]+ was taken 2082045 times$'
has err '^note: .*left out run 1'
! ./hottest "$sample/program.bc" "$SAMPLES/collatz/llvmprof.out" 2>err || fail "a misfit was accepted"
has err 'does not fit'

# The first release's sample compiles as it is, and prints what it did.
# shellcheck disable=SC2086
$CC $CFLAGS -std=c99 -Wall -Wextra -Werror "$FILES/library-0.1.0/hottest.c" $flags -o first
for profile in squeeze/llvmprof.out squeeze/edge.llvmprof.out collatz/llvmprof.out; do
    ./first "$SAMPLES/${profile%/*}/program.bc" "$SAMPLES/$profile"
done >out
same out "$FILES/library-0.1.0/expected.txt"

# A recorded profile needs no module, and the one path through 40 branches has a number past 32 bits.
if [ -n "$RECORDER_CLANGS" ]; then
    { echo 'volatile int on; int main(void) {' && printf 'if (on) on--;%.0s' {1..20} && printf 'if (!on) on = 0;%.0s' {1..20} && echo '}'; } >wide.c
    LLVMPROF_OUTPUT=wide.out
    export LLVMPROF_OUTPUT
    "$BUILD_TREE/pathprof-cc" wide.c -o wide
    ./wide
    number=$("$PATHPROF" paths --format csv --columns path wide.out | tail -n 1)
    [ "$number" -gt 4294967295 ] || fail "path $number is too low to tell"
    ./hottest wide.out >out
    has out "^  path $number ran 1 times"
fi

if [ -f "$libraries/libpathprof.so" ]; then
    nm -D --defined-only "$libraries/libpathprof.so" | awk '{ print $3 }' | sort >exported
    grep -v '^ */\?\*' "$root/include/pathprof.h" | grep -o 'pathprof_[a-z_]*(' | tr -d '(' | sort -u | same exported -
fi

# The manual page names every verb and option that the help does.
sed 's/\\-/-/g' "$root/share/man/man1/pathprof.1" >manual
list_verbs
for verb in "${verbs[@]}"; do
    has manual "^\.SS $verb"
    "$PATHPROF" "$verb" --help | sed -n 's/^  ... --\([A-Za-z0-9-]*\) .*/\1/p' >options
    has options '^output$'
    for option in $(cat options); do
        has manual "-$option([^a-z-]|\$)"
    done
done

. "$root/share/bash-completion/completions/pathprof"
completes() {
    COMP_WORDS=(pathprof "${@:2}") COMP_CWORD=$(($# - 1))
    _pathprof "$PATHPROF" || true
    [ "${COMPREPLY[*]}" = "$1" ] || fail "${*:2} completes to '${COMPREPLY[*]}'"
}
completes 'loops' loo
completes '--shard' batch --sh
completes 'json' paths --format j
