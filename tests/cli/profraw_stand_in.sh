# What scripts ask of llvm-profdata beyond a plain merge.
. "$SOURCE_TREE/tests/cli/lib.sh"
cp "$FILES/profraw/llvm-19-front.profraw" a.profraw
ln -s "$PATHPROF" llvm-profdata

for PATHPROF in "$PATHPROF" ./llvm-profdata; do
    run show --function=betw --counts --topn=2 a.profraw
    same out - <<END
Counters:
  between:
    Hash: 0x000000000060e79d
    Counters: 3
    Function count: 10
    Block counts: [8, 4]
Instrumentation level: Front-end
Functions shown: 1
Total functions: 6
Maximum function count: 10
Maximum internal block count: 45
Top 2 functions with the largest internal block counts: 
  classify, max count = 45
  between, max count = 10
END
    run show -text -function between - <a.profraw
    same out - <<<$'between\n# Func Hash:\n6350749\n# Num Counters:\n3\n# Counter Values:\n10\n8\n4\n'
    for verb in '' merge show report; do
        run $verb --version
        has out '^pathprof [0-9]'
    done
    run_with 2 overlap a.profraw a.profraw
    has err 'pathprof diff OLD NEW'
    run_with 2 order a.profraw
    has err 'llvm-profdata order'
    refuses 'no such verb' transmogrify a.profraw
done
refuses 'try report or dump' show "$SAMPLES/squeeze/llvmprof.out"
printf 'f\033[2J\n1\n1\n5\n' >control
run show --all-functions control
has out '^  f\\x1b\[2J:$'

run show --all-functions=true --counts --counts=false a.profraw
has out '^Functions shown: 6$'
lacks out 'Block counts'
run_with 2 show --counts=perhaps a.profraw
run merge -text -sparse a.profraw a.profraw -o expected
run merge --text=true --sparse=1 --instr=TRUE --keep-vtable-symbols a.profraw a.profraw
same out expected

cp a.profraw 'my "own".profraw'
printf '\xef\xbb\xbf-text\t--sparse\r\n@inner\r\n' >outer
printf '%s\n' "'my \"own\".profraw' my\\ \\\"own\\\"\".profraw\"" >inner
run merge @outer
same out expected
echo 'merge @outer' >whole
run @whole
same out expected
refuses 'also an input' merge @outer -o inner
cp a.profraw @outer
run merge -text -sparse @outer a.profraw
same out expected
echo '@circle @circle' >circle
refuses 'name itself' merge @circle
refuses '@absent: cannot read' merge -text @absent

run merge --write-prev-version "$FILES/profraw/llvm-22-front.profraw" -o previous
run show --profile-version --binary-ids previous
has out '^Profile version: 9$'
has out '^[0-9a-f]{40}$'
refuses 'LLVM 18 cannot read' merge --write-prev-version "$FILES/profraw/llvm-22-mcdc.profraw" -o previous
