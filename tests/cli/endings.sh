# Signals, files that shrink while they are read, and patterns that PCRE2 gives up on.
. "$SOURCE_TREE/tests/cli/lib.sh"
module=$SAMPLES/squeeze/program.bc profile=$SAMPLES/squeeze/llvmprof.out
mkfifo pipe

# ends_with STATUS: waits for the last background job.
ends_with() {
    local status=0
    wait $! || status=$?
    [ "$status" = "$1" ] || fail "status $status, not $1"
    [ -z "$(find . -name '.pathprof*')" ] || fail "a temporary file was left"
}

# With job control, a background job does not ignore SIGINT. dump opens its output, then waits for the rest of the pipe.
for _ in $(seq 20); do cat "$profile"; done >long
echo precious >table
set -m
for signal in INT TERM HUP; do
    # A shell cannot take back a signal that it was started ignoring.
    [ -z "$(trap -p $signal)" ] || continue
    "$PATHPROF" dump pipe -o table 2>err &
    exec 3>pipe
    cat long >&3
    until [ -n "$(find . -name '.pathprof*')" ]; do kill -0 $! || fail "dump ended early"; done
    kill -"$signal" $!
    ends_with $((128 + $(kill -l "$signal")))
    exec 3>&-
    same table - <<<precious
done
set +m

# truncated_under FILE PIPED VERB: the pipe holds the command up after it has learnt the file's size.
truncated_under() {
    "$PATHPROF" "$3" "$1" pipe -o table 2>err &
    exec 3>pipe
    : >"$1"
    cat "$2" >&3
    exec 3>&-
    ends_with 1
    has err "^pathprof: $1: .*the file was truncated while it was being read"
    same table - <<<precious
}
raw=$FILES/profraw/llvm-19-front.profraw
for _ in $(seq 200); do cat "$raw"; done >large.profraw
truncated_under large.profraw "$raw" functions
{ cat "$module"; head -c 65536 /dev/zero; } >large.bc
truncated_under large.bc "$profile" paths
for _ in $(seq 20); do cat long; done >large.out
truncated_under large.out "$profile" paths

slow='(*LIMIT_MATCH=1)^(\w|_)*h$'
for option in --function --exclude; do
    refuses 'PCRE2 gave up.*match limit' paths "$option" "$slow" "$module" "$profile"
    same out /dev/null
done
refuses 'PCRE2 gave up' functions --exclude '(*LIMIT_MATCH=1)^(\w|_)*n$' "$raw" -o table
same table - <<<precious
refuses 'PCRE2 gave up' batch --profile '(*LIMIT_MATCH=1)^(.|_)*t$' "$SAMPLES"
