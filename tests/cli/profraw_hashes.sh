# Clang 22 cuts the hash of a long function, and one in 16 from clang 19 to 21 looks cut. Over many programs of each
# installed clang-N, no merge may cost that clang a function, and -sparse must suit every llvm-cov that reads the program.
. "$SOURCE_TREE/tests/cli/lib.sh"

# long_function NAME STATEMENTS
long_function() {
    echo "int $1(int c) { int s = 0;"
    for ((i = 0; i < $2; i++)); do echo "if (c > 1) s++;"; done
    echo "return s < 0; }"
}

# One long function, of a length for which some clang's hash looks cut; many of one shape; many of different shapes.
for length in $(seq 26 37); do long_function main "$length" >"one-$length.c"; done
for program in alike:0 varied:1; do
    {
        for n in $(seq 12); do long_function "f$n" $((32 + n * ${program#*:})); done
        echo "int main(int c) { return $(seq -f 'f%g(c) +' 12) 0; }"
    } >"${program%:*}.c"
done

releases=$(for release in $(seq 12 30); do command -v "clang-$release" >/dev/null && echo "$release" || true; done)
optimized() { "clang-$release" -w -Werror=profile-instr-{out-of-date,unprofiled} -S -emit-llvm -fprofile-instr-use="$1" "$source" -o -; }

tried=
for release in $releases; do
    for source in *.c; do
        "clang-$release" -w -fprofile-instr-generate -fcoverage-mapping "$source" -o program 2>/dev/null || continue 2
        LLVM_PROFILE_FILE=a.profraw ./program 1
        run merge a.profraw -o plain
        same err /dev/null
        run merge -sparse a.profraw -o sparse
        same err /dev/null
        # A running total knows its compiler only through the hashes.
        run merge sparse -o again
        for merged in plain sparse again; do
            run diff --fail-below 100 --summary --format csv --columns functions_changed a.profraw $merged
            has out '^0$'
            [ $merged != plain ] && cmp -s plain $merged && continue
            optimized $merged >ir || fail "clang $release refuses the $merged merge of $source"
            [ "$(grep -c '^define .*!prof' ir)" = "$(grep -c '^define ' ir)" ] ||
                fail "clang $release loses a function of $source in the $merged merge"
        done
        for reader in $releases; do
            command -v "llvm-cov-$reader" >/dev/null && [ "$reader" -ge $((release < 18 ? release : 18)) ] || continue
            "llvm-cov-$reader" report program -instr-profile=sparse >out 2>err || fail "llvm-cov $reader on clang $release's $source"
            has out '^TOTAL( +[0-9]+ +0 +100.00%){2}'
            same err /dev/null
        done
    done
    tried="$tried $release"
done
[ -n "$tried" ] || skip "no clang-N is installed with its runtime"
echo "Tried clang$tried"
