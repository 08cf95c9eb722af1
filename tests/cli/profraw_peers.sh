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

# The layout of LLVM 22 is used only for the files that need that release, which its raw ones do not.
shows_alike() {
    local file options detailed=
    # Older releases print fewer shares.
    [ "$1" -lt 19 ] || detailed=' --detailed-summary'
    for file in a.profraw own.profdata; do
        [ "$1" -lt 20 ] || [ "$1$file" = 22own.profdata ] || continue
        for options in '' '--all-functions --counts --ic-targets --memop-sizes'"$detailed" '--function=e --topn=1' \
            '--all-functions --text' --covered '--value-cutoff=20 --list-below-cutoff'; do
            # shellcheck disable=SC2086
            "llvm-profdata-$1" show $options $file >expected && run show $options $file || fail "LLVM $1 cannot show $options"
            same out expected
        done
    done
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
        shows_alike "$release"
        [ "$flags" = -fprofile-generate ] || agree "$release" covered
    done
    run merge "$FILES"/profraw/llvm-{14,19}-front.profraw -o ours.profdata
    "llvm-profdata-$release" merge "$FILES"/profraw/llvm-{14,19}-front.proftext -o own.profdata
    agree "$release" shown
    tried="$tried $release"
done

# Records grew in LLVM 18. The runtime of the newer release may crash after it has written the file.
oldest=${tried# } oldest=${oldest%% *} newest=${tried##* }
if [ -n "$tried" ] && [ "$oldest" -lt 18 ] && [ "$newest" -ge 18 ]; then
    echo 'int other(int); int main(int c) { return other(c) > 9; }' >first.c
    echo 'int third(int x) { return x ? 1 : 2; } int other(int x) { return third(x) + (x > 3 ? 1 : 0); }' >second.c
    for flag in -fprofile-instr-generate -fprofile-generate; do
        for mixture in "$oldest $oldest $newest" "$oldest $newest $oldest" "$newest $newest $oldest" "$newest $oldest $newest"; do
            read -r linker first second <<<"$mixture"
            "clang-$first" -w $flag -c first.c
            "clang-$second" $flag -c second.c
            "clang-$linker" $flag first.o second.o -o program
            rm -f mixed.profraw
            (ulimit -c 0 && LLVM_PROFILE_FILE=mixed.profraw ./program) || true
            [ -s mixed.profraw ] || continue
            refuses 'objects of different LLVM releases' check mixed.profraw
            lacks err 'run the program'
        done
    done
fi
[ -n "$tried" ] || skip "no clang-N is installed with its runtime, llvm-profdata-N and llvm-cov-N"
echo "Tried LLVM$tried"
