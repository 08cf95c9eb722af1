# Truncates and corrupts the samples all along their length. Any outcome but a result or a message is a fault.
. "$SOURCE_TREE/tests/cli/lib.sh"

survives() {
    local status=0
    "$PATHPROF" "$@" >out 2>err || status=$?
    [ "$status" = 0 ] || { [ "$status" -le 2 ] && [ -s err ]; } || fail "pathprof $* ($change): status $status"
}

# sweep FILE STEP ARGUMENT...: the damaged copy is the last argument.
sweep() {
    local file=$1 step=$2 size offset
    shift 2
    size=$(wc -c <"$file")
    # Otherwise a mistake in the arguments would pass for a message about the damage.
    run "$@" "$file"
    for ((offset = 1; offset < size; offset += step)); do
        change="${file##*/} cut at $offset"
        head -c "$offset" "$file" >damaged
        survives "$@" damaged
        change="${file##*/} changed at $offset"
        words $((offset * 2654435761 >> 7)) | head -c 1 >>damaged
        tail -c +$((offset + 2)) "$file" >>damaged
        survives "$@" damaged
    done
}

collatz=$SAMPLES/collatz
sweep "$collatz/llvmprof.out" 3 --keep-going "$collatz/program.bc"
sweep "$collatz/edge.llvmprof.out" 5 stats "$collatz/program.bc"
sweep "$FILES/jumps/optedge.llvmprof.out" 5 loops "$FILES/jumps/program.bc"
sweep "$collatz/program.bc" 37 "$collatz/edge.llvmprof.out"
sweep "$collatz/program.path.bc" 41 -A "$collatz/llvmprof.out"
sweep "$FILES/switches-3.3/program.bc" 131 blocks "$FILES/switches-3.3/path.llvmprof.out"
