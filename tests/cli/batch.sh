# Pairing profiles with modules in the layouts that suites have.
. "$SOURCE_TREE/tests/cli/lib.sh"

place() { mkdir -p "$(dirname "$2")" && cp "$1" "$2"; }
pairs() { # STATUS FOLDER [OPTION]...
    run_with "$1" batch --format csv --columns module,profile,executed_paths "${@:2}"
    sed -i.old '1d;/^,,/d' out
}
squeeze=$SAMPLES/squeeze collatz=$SAMPLES/collatz

for name in squeeze collatz; do
    place "$SAMPLES/$name/program.bc" "folders/$name/program.bc"
    place "$SAMPLES/$name/program.path.bc" "folders/$name/a.bc"
    place "$SAMPLES/$name/llvmprof.out" "folders/$name/llvmprof.out"
    place "$SAMPLES/$name/program.bc" "flat/$name.bc"
    place "$SAMPLES/$name/llvmprof.out" "flat/$name.out"
    place "$SAMPLES/$name/program.bc" "shared/$name.bc"
done
place "$squeeze/noisy.llvmprof.out" folders/squeeze/noisy/llvmprof.out
words 3 1 4 1 5 >folders/squeeze/input.dat
ln -s .. folders/squeeze/loop
pairs 0 folders
same out - <<'END'
folders/collatz/program.bc,folders/collatz/llvmprof.out,10
folders/squeeze/program.bc,folders/squeeze/llvmprof.out,41
folders/squeeze/program.bc,folders/squeeze/noisy/llvmprof.out,40
END
run batch --format csv --columns benchmark,executed_paths folders
same out - <<<$'benchmark,executed_paths\ncollatz,10\nsqueeze,41\nsqueeze,40\nmean,30.333333'

# The stripped module fits squeeze's runs as well, so the name decides, or nothing does.
place "$FILES/squeeze-stripped/program.bc" flat/squeeze-stripped.bc
place "$squeeze/llvmprof.out" flat/squeeze-stripped.ref.out
pairs 0 flat
same out - <<'END'
flat/collatz.bc,flat/collatz.out,10
flat/squeeze-stripped.bc,flat/squeeze-stripped.ref.out,41
flat/squeeze.bc,flat/squeeze.out,41
END
place "$squeeze/program.bc" tie/one.bc
place "$FILES/squeeze-stripped/program.bc" tie/two.bc
place "$squeeze/llvmprof.out" tie/llvmprof.out
refuses 'different modules fit equally' batch tie
pairs 0 tie --module two
same out - <<<'tie/two.bc,tie/llvmprof.out,41'

cat "$squeeze/llvmprof.out" "$collatz/llvmprof.out" "$squeeze/noisy.llvmprof.out" >shared/llvmprof.out
run batch --format csv --columns benchmark,runs --out-dir reports shared
same out - <<<$'benchmark,runs\nsqueeze,2\ncollatz,1\nmean,1.500000'
has reports/llvmprof.out.1.txt 'longest_match'
has reports/llvmprof.out.2.txt 'collatz 1000'

place "$squeeze/program.bc" folders/cut/program.bc
head -c 100 "$squeeze/llvmprof.out" >folders/cut/llvmprof.out
place "$collatz/llvmprof.out" folders/bad/llvmprof.out
head -c 100 "$collatz/program.bc" >folders/bad/program.bc
place "$FILES/quits/path.llvmprof.out" folders/orphan/llvmprof.out
run_with 1 batch --format csv --columns benchmark,executed_paths,error folders
has out '^bad,,.*program.bc.*truncated'
has out '^cut,,.*truncated path packet'
has out '^orphan,,.*no readable module fits'
has out '^squeeze,41,$'
mv out threaded
run_with 1 batch --jobs 1 --format csv --columns benchmark,executed_paths,error folders
same out threaded
pairs 0 folders --profile 'noisy/'
same out - <<<'folders/squeeze/program.bc,folders/squeeze/noisy/llvmprof.out,40'

run batch --format csv flat shared
grep -v '^mean,' out | sort >whole
for shard in 1 2 3; do "$PATHPROF" batch --format csv --shard $shard/3 flat shared; done | sort | same whole -
run_with 2 batch --shard 4/3 flat
refuses 'also an input' batch flat -o flat/squeeze.out
mkdir nothing
refuses 'found no profile' batch nothing
