# With each installed clang-N: merge must serve that release's tools as well as its own llvm-profdata does.
. "$SOURCE_TREE/tests/cli/lib.sh"
cp "$FILES/profraw/tally.c" .

# One line for each function, because their order differs even between LLVM's releases.
shown() {
    "llvm-profdata-$1" show --all-functions --counts --ic-targets --memop-sizes --detailed-summary "$2" |
        awk '/^(  [^ ].*:$|[A-Z])/ { print line; line = "" } { line = line $0 } END { print line }' | sort
}
covered() { "llvm-cov-$1" report program -instr-profile="$2"; }
optimized() { "clang-$1" -O1 -Werror -S -emit-llvm -fprofile-use="$2" tally.c -o -; }

# agree RELEASE FUNCTION
agree() {
    "$2" "$1" own.profdata >expected
    "$2" "$1" ours.profdata >actual || fail "LLVM $1 refuses the profile in $2"
    [ -s expected ] || fail "LLVM $1 printed nothing in $2"
    same actual expected
}

tried=
for release in $(seq 12 30); do
    for tool in clang llvm-profdata llvm-cov; do command -v "$tool-$release" >/dev/null || continue 2; done
    for flags in '-fprofile-instr-generate -fcoverage-mapping' -fprofile-generate; do
        # Without the profile runtime there is nothing to try.
        # shellcheck disable=SC2086
        "clang-$release" -O1 $flags tally.c -o program 2>/dev/null || continue 2
        LLVM_PROFILE_FILE=a.profraw ./program 10
        LLVM_PROFILE_FILE=b.profraw ./program 77
        "llvm-profdata-$release" merge -sparse a.profraw b.profraw -o own.profdata
        run merge -sparse a.profraw b.profraw -o ours.profdata
        agree "$release" shown
        agree "$release" optimized
        [ "$flags" = -fprofile-generate ] || agree "$release" covered
    done
    run merge "$FILES"/profraw/llvm-{14,19}-front.profraw -o ours.profdata
    "llvm-profdata-$release" merge "$FILES"/profraw/llvm-{14,19}-front.proftext -o own.profdata
    agree "$release" shown
    tried="$tried $release"
done
[ -n "$tried" ] || skip "no clang-N is installed with its runtime, llvm-profdata-N and llvm-cov-N"
echo "Tried LLVM$tried"
