# The main job, with files as users have them.
. "$SOURCE_TREE/tests/cli/lib.sh"
cp "$SAMPLES"/squeeze/{program.bc,llvmprof.out,edge.llvmprof.out} .

run program.bc llvmprof.out
has out '^  \./squeeze 200000 5$'
has out '^1 +73\.9% +75,461,559 +24,575 +14 +longest_match +squeeze.c:51$'
has out '^ 1 +42\.8% +1,409,083 +longest_match +57 +loop at squeeze.c:58#1 .* -> repeats$'
lacks out $'\033'
same err /dev/null
tail -n +2 out >clean

gives_the_same() {
    run "$@"
    tail -n +2 out | same clean -
}
gzip -c program.bc >module.gz
gzip -c llvmprof.out >profile.gz
gives_the_same program.bc
gives_the_same --jobs 1 profile.gz module.gz
gives_the_same program.bc - <profile.gz
gives_the_same <(cat llvmprof.out) - < <(cat module.gz)
cp "$SAMPLES/squeeze/program.path.bc" .
gives_the_same program.path.bc "$FILES/odd/big-endian.llvmprof.out"

# Appended runs, several files and appended gzip members are all summed.
cat llvmprof.out "$FILES/odd/big-endian.llvmprof.out" >twice
cat profile.gz profile.gz >twice.gz
run program.bc twice twice.gz llvmprof.out
has out '5 +\(5 runs\)'
has out ' 7,045,415 +longest_match +57 '
run program.bc twice twice.gz --run 4,2-3
has out ' 4,227,249 +longest_match +57 '
refuses 'no run 9' program.bc twice --run 9

run llvmprof.out
has out '^ 1 +[0-9.]+% +1,409,083 +#[0-9] +57$'

run program.bc edge.llvmprof.out
has out 'estimated from the edge counters'
has out '^ 1 +~[0-9.]+% +~[0-9,]+ +1,[0-9,]+ +1,[0-9,]+ +longest_match +57 '

# Kinds are not added to each other.
run program.bc edge.llvmprof.out llvmprof.out
has out '102,094,804 instructions \(from the edge counters\)'
has out '41 ran \(from the path counters\)'

run "$SAMPLES"/throws/{program.bc,llvmprof.out}
has out 'shop::order\(shop::Rule const&, int\)'
run "$FILES"/shapes-O2/{program.bc,path.llvmprof.out}
has out '(loop at|entry ->) (block [0-9]+|[a-z][a-z.0-9]+) -> '
run "$FILES"/overflow/{program.bc,path.llvmprof.out}
has out '>=4,294,967,295 +main +4 +saturated'
has err 'at least'

run program.bc --format markdown
has out '^\| 1 \| 42\.8% \| 1,409,083 \| longest\\_match '
run program.bc --format csv --columns path,count --top 1
same out - <<<$'path,count\n57,1409083'

run dump llvmprof.out
has out '^ +8 +text "\./squeeze 200000 5 "'
has out '^ +27 +padding: 1 byte'
has out '^ +28 +packet type 5: path$'
has out 'path 57: count 1409083$'

# The flow of ambiguous paths is unknown, so the others' shares are only bounds.
run --top 3 "$FILES"/wrapped/{program.bc,path.llvmprof.out}
has out 'account for at most [0-9.]+%'
