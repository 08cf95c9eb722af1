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
# Each reason is given once: in the table or, where that does not show it, on standard error.
run_with 1 batch tie
has out 'different modules fit equally'
lacks err 'different modules'
refuses 'different modules fit equally' batch --columns benchmark tie
refuses 'different modules fit equally' batch -o table tie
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

# NAME.mr.bc is another program that fits as well. An exact stem settles it, and so does a form that writes paths.
stripped=$FILES/squeeze-stripped
place "$squeeze/program.bc" stem/gzip.bc
place "$stripped/program.bc" stem/gzip.mr.bc
place "$squeeze/llvmprof.out" stem/gzip.llvmprof.out
pairs 0 stem
same out - <<<'stem/gzip.bc,stem/gzip.llvmprof.out,41'
place "$squeeze/program.bc" form/gzip.bc
place "$stripped/program.bc" form/gzip.mr.bc
place "$squeeze/llvmprof.out" form/llvmprof.out
refuses 'fit equally' batch --columns module form
place "$stripped/program.path.bc" form/gzip.x.bc
pairs 0 form
same out - <<<'form/gzip.mr.bc,form/llvmprof.out,41'
# That form cannot have written edge counters.
place "$squeeze/edge.llvmprof.out" form/llvmprof.out
refuses 'fit equally' batch --columns module form
# Where both have one, the stem decides again.
place "$stripped/program.path.bc" stem/gzip.mr.x.bc
place "$squeeze/program.path.bc" stem/gzip.x.bc
pairs 0 stem
same out - <<<'stem/gzip.bc,stem/gzip.llvmprof.out,41'

# Among many modules whose names give no hint, their outlines must not rule out the right one.
number=0
for folder in "$SAMPLES"/{collatz,squeeze,throws} "$FILES"/{escapes,jumps,quits-early,shapes-O2,switches-2.6,wide,wrapped}; do
    number=$((number + 1))
    place "$folder/program.bc" "crowd/m$number.bc"
    for profile in "$folder"/*llvmprof.out; do place "$profile" "crowd/p$number.${profile##*/}"; done
done
"$PATHPROF" batch --format tsv --averages none --columns module,profile,error --profile '/p[0-9]+\.(ll|path|edge|optedge|block)' crowd >out 2>err || true
awk -F '\t' 'NR > 1 { split($1, module, /[m.]/); split($2, profile, /[p.]/); if (module[2] != profile[2]) print }' out | same - /dev/null
[ "$(grep -c . out)" -ge 20 ] || fail "too few rows"

# Runs under many names share a search, yet each finds its own module, or gets a row that says that it has none.
place "$squeeze/program.bc" names/one.bc
place "$collatz/program.bc" names/two.bc
for number in {10..29}; do
    arguments "./a$number " && tail -c +29 "$squeeze/llvmprof.out"
    arguments "./b$number " && tail -c +25 "$collatz/llvmprof.out"
done >names/llvmprof.out
{ arguments './orphan ' && words 5 1 99 1 0 1; } >>names/llvmprof.out
run_with 1 batch --format csv --averages none --columns module,runs,error names
same out - <<'END'
module,runs,error
names/one.bc,20,
names/two.bc,20,
,,names/llvmprof.out: no module was found for the runs of './orphan'
END
