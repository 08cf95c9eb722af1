# Sourced by the tests of recording, in place of lib.sh.
. "$SOURCE_TREE/tests/cli/lib.sh"
[ -n "$RECORDER_CLANGS" ] || skip "no pass was built; install clang and llvm-dev"
PROGRAMS=$SOURCE_TREE/tests/recording
export PATH=$BUILD_TREE:$PATH
unset LLVMPROF_OUTPUT PATHPROF_CLANG CC CXX CFLAGS MAKEFLAGS
ulimit -c 0

# calls FUNCTION=COUNT...: what llvmprof.out must say. Namesakes are joined by commas; an absent function has nothing.
calls() {
    run functions --format tsv --top 0 --columns function,calls
    local want got
    for want; do
        got=$(awk -F '\t' -v name="${want%=*}" '{ sub(/\(.*/, "", $1) } $1 == name { print $2 }' out | sort -n | paste -sd,)
        [ "$got" = "${want#*=}" ] || fail "${context-}: ${want%=*} has the calls '$got', not '${want#*=}'"
    done
}

# Writes main.c and library.c, whose program makes the calls in $two_files.
two_files="main=1 entry=1 local=1,7 shared=8"
write_two_files() {
    cp "$PROGRAMS/common.h" .
    printf '%s\n' '#include "common.h"' 'static inline MARK(shared)' 'void entry(int);' >both.h
    printf '%s\n' '#include "both.h"' 'static MARK(local)' 'KEEP void entry(int n) { while (n--) local(), shared(); }' >library.c
    printf '%s\n' '#include "both.h"' 'static MARK(local)' 'int main(void) { local(); shared(); entry(7); }' >main.c
}
