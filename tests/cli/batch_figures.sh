# What batch's table says: warnings, averages, thresholds and comparisons.
. "$SOURCE_TREE/tests/cli/export_lib.sh"

place() { mkdir -p "$(dirname "$2")" && cp "$1" "$2"; }
squeeze=$SAMPLES/squeeze collatz=$SAMPLES/collatz

run batch --format csv --kind path --columns benchmark,note "$FILES/jumps"
same out - <<<$'benchmark,note\njumps,setjmp unfinished\nmean,setjmp unfinished'
run batch --kind path --columns benchmark,total_flow,hot_paths "$FILES/overflow" "$collatz"
has out '^mean +>=[0-9,]+ +~3\.5$'
has out '^geomean +>=[0-9,]+ +~2\.4$'
place "$squeeze/program.bc" cut/program.bc
{ cat "$squeeze/llvmprof.out" && head -c 100 "$squeeze/llvmprof.out"; } >cut/llvmprof.out
run batch --keep-going --format csv --columns benchmark,note cut
has out '^cut,damaged$'
{ cat "$squeeze/llvmprof.out" && arguments './squeeze killed '; } >cut/llvmprof.out
run batch --keep-going --format csv --columns benchmark,note cut
has out '^cut,damaged$'

# The example of doc/metrics.md: 10, 41 and 40 paths.
for name in squeeze collatz; do
    place "$SAMPLES/$name/program.bc" "suite/$name.bc"
    place "$SAMPLES/$name/llvmprof.out" "suite/$name.train.out"
done
place "$squeeze/noisy.llvmprof.out" suite/squeeze.ref.out
averages() {
    run batch --format csv --columns benchmark,executed_paths --averages mean,median,geomean suite
    tail -n 3 out | same - <(printf '%s\n' mean,30.333333 median,40.000000 geomean,25.406682)
}
averages
lacks err 'leave out'
run batch suite
has out '^median .* 40\.0 '
run batch --format csv --columns benchmark,executed_paths --averages median --profile squeeze suite
has out '^median,40.500000$'
run_with 2 batch --averages mean,mode suite

# A copy, compressed or not, and the edge profile of the same run change no average.
gzip -c "$squeeze/llvmprof.out" >suite/squeeze.zipped.out.gz
place "$collatz/edge.llvmprof.out" suite/collatz.edge.out
averages
has err 'averages leave out 2 rows'
run batch --format csv --columns input,repeats suite
has out '^squeeze.zipped.out.gz,squeeze.train.out$'
has out '^collatz.edge.out,collatz.train.out$'
# A file with both runs, appended or merged, stands for them.
cat suite/squeeze.{train,ref}.out >appended
run merge -o merged suite/squeeze.{train,ref}.out
for both in appended merged; do
    cp $both suite/squeeze.z.out
    run batch --format csv --columns benchmark,runs,executed_paths suite
    has out '^mean,1.500000,26.000000$'
done
rm suite/*.{z.out,edge.out,gz}
# The same command with other counts is another run.
place "$squeeze/program.bc" stdin/program.bc
cp "$squeeze/llvmprof.out" stdin/one.out
offset=$(($(od -An -tu4 -j4 -N4 "$squeeze/noisy.llvmprof.out") + 3 & ~3))
{ head -c 28 "$squeeze/llvmprof.out" && tail -c +$((offset + 9)) "$squeeze/noisy.llvmprof.out"; } >stdin/two.out
run batch --format csv --columns benchmark,executed_paths stdin
has out '^mean,40.500000$'

# Each threshold's columns have what it gives alone.
for percent in 0.5 5; do
    run batch --format csv --hot $percent --columns hot_paths,hot_share,accuracy suite
    tail -n +2 out >alone
    run batch --format csv --hot 0.5,5% --columns hot_paths_$percent,hot_share_$percent,accuracy_$percent suite
    tail -n +2 out | same alone -
done
run stats --hot 1,5 --format csv --columns hot_paths_1,hot_paths_5 suite/squeeze.{bc,train.out}
has out '^13,5$'
run batch --hot 1,2,3,4,5 --format csv suite
run_with 2 batch --hot 1,2,3,4,5,6 suite
run_with 2 stats --hot 1,1 suite/squeeze.{bc,train.out}

# A comparison has diff's figures, and a row for each profile that lacks its counterpart.
figures=unit,overlap,old_covered,new_covered,vanished,new
run diff --summary --format csv --columns $figures suite/squeeze.{bc,train.out,ref.out}
expected=$(tail -n 1 out)
place "$collatz/llvmprof.out" suite/constraint.out
run_with 1 batch --old train --new ref --format csv --averages none --columns benchmark,$figures,error suite
same out - <<END
benchmark,$figures,error
collatz,,,,,,,suite/collatz.train.out: no profile has the same path with 'ref' in place of 'train'
squeeze,$expected,
END
# Two builds, with two programs in each file.
mkdir -p builds/O0 builds/O2
cp suite/{squeeze,collatz}.bc builds/O0
cp suite/collatz.bc builds/O2
cp "$FILES/squeeze-presplit/program.bc" builds/O2/squeeze.bc
cat suite/{squeeze,collatz}.train.out >builds/O0/llvmprof.out
cat suite/collatz.train.out "$FILES/squeeze-presplit/path.llvmprof.out" >builds/O2/llvmprof.out
run batch --old O0 --new O2 --format csv --columns benchmark,functions_unchanged,functions_changed,new_by_totals builds
same out - <<'END'
benchmark,functions_unchanged,functions_changed,new_by_totals
squeeze,0,1,100.000000
collatz,2,0,0.000000
mean,1.000000,0.500000,50.000000
END
run_with 2 batch --old train suite
refuses 'as a whole word' batch --old rain --new re suite

# The source is only in the folder that the option names.
mkdir sources
sed 's/while (n < MAX_MATCH/& \/* moved *\//' "$squeeze/squeeze.c" >sources/squeeze.c
run batch --out-dir reports --source-dir sources --profile squeeze.train suite
page_data reports/squeeze.train.out.html >data
has data "MAX_MATCH /\* moved"
run_with 2 batch --out-dir reports --source-dir nowhere suite
