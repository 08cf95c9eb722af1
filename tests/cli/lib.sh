# Sourced by each command-line test, which then runs in an empty folder of its own.
set -euo pipefail
: "${PATHPROF:?}" "${SOURCE_TREE:?}"
SAMPLES=$SOURCE_TREE/samples
FILES=$SOURCE_TREE/tests/files
WORK=$(mktemp -d)
trap 'chmod -R u+w "$WORK"; rm -rf "$WORK"' EXIT
cd "$WORK"
# A sanitizer's finding must not pass for an expected failure.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=halt_on_error=1:exitcode=99 TSAN_OPTIONS=halt_on_error=1:exitcode=99

fail() {
    echo "FAIL at line ${BASH_LINENO[${#BASH_LINENO[@]} - 2]}: $*"
    tail -n 30 out err 2>/dev/null
    exit 1
}

skip() {
    echo "SKIP: $*"
    exit 77
}

# need PROGRAM...: skips the test unless all are installed.
need() {
    for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

# run_with STATUS ARGUMENT...: runs pathprof, and leaves what it printed in the files out and err.
run_with() {
    local want=$1 status=0
    shift
    "$PATHPROF" "$@" >out 2>err || status=$?
    [ "$status" = "$want" ] || fail "pathprof $*: status $status, not $want"
}

run() { run_with 0 "$@"; }

# has FILE REGEX, lacks FILE REGEX
has() { grep -Eq -- "$2" "$1" || fail "$1 does not match /$2/"; }
lacks() {
    local status=0
    grep -Eq -- "$2" "$1" || status=$?
    [ "$status" = 1 ] || fail "$1 matches /$2/, or cannot be searched"
}

# same FILE FILE; the second may be - for a here-document.
same() { diff -u -- "$2" "$1" || fail "$1 differs from what is expected"; }

# refuses REGEX ARGUMENT...: status 1 and a message that matches.
refuses() {
    local message=$1
    shift
    ! grep -Eq -- "$message" <<<"${*##*/}" || fail "/$message/ is found in the arguments, which any message may repeat"
    run_with 1 "$@"
    has err "$message"
}

# list_verbs: sets the array verbs from the help.
list_verbs() {
    run --help
    verbs=($(sed -n '/^Verbs:/,/^$/s/^  \([a-z-]*\) .*/\1/p' out))
    local verb
    for verb in report paths check merge show batch llvm-prof; do
        [[ " ${verbs[*]} " == *" $verb "* ]] || fail "the help does not list $verb"
    done
}

# words N...: writes each as a 32-bit little-endian word.
words() {
    local word escapes
    for word; do
        printf -v escapes '\\x%02x' $((word & 255)) $((word >> 8 & 255)) $((word >> 16 & 255)) $((word >> 24 & 255))
        printf '%b' "$escapes"
    done
}

# arguments TEXT: writes an argument packet.
arguments() {
    local length
    length=$(printf '%s' "$1" | wc -c)
    words 1 "$length"
    printf '%s' "$1"
    dd if=/dev/zero bs=1 count=$((-length & 3)) 2>/dev/null
}
