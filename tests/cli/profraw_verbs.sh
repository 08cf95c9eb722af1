# report, functions, dump, diff, batch and check on modern profiles. tally.c runs ten rounds.
. "$SOURCE_TREE/tests/cli/lib.sh"
P=$FILES/profraw

run "$P/llvm-14-front.profraw"
has out '^Ran: 5 of 6 functions .*, 17 of 23 counters'
has out '^1 +75.0% +135 +10 +8 +10 +classify$'
lacks out never

run functions --format csv --columns function,calls,counts --function 'between|never' "$P"/llvm-{14,19}-front.profraw
same out - <<END
function,calls,counts
between,20,20 16 8
never,0,0 0
END
# IR instrumentation does not count entries.
run functions --format csv --columns function,symbol,calls,total --function Triangle "$P/llvm-19-vtables.profdata"
has out '^Triangle::sides\(\) const,_ZNK8Triangle5sidesEv,,7$'
printf 'f\033[2J\n1\n1\n5\n' >control
run functions control
has out 'f\\x1b\[2J'

run dump --format csv "$P/llvm-19-vtables.profraw"
has out '^0,8,magic,0xff6c70726f667281,'
has out 'function,.*_Z11count_sidesPK5Shape,10,.*vtable 0: .*_ZTV8Triangle=7'
head -c 300 "$P/llvm-14-front.profraw" >cut.profraw
refuses 'offset 120: the file is truncated' dump cut.profraw
has out '^ +24 +8 +number of functions +6$'

printf 'same\n1\n1\n5\n\nmore\n1\n2\n1\n2\n\nedited\n1\n1\n7\n\ngone\n1\n1\n4\n\nunused\n1\n1\n0\n' >old
printf 'same\n1\n1\n5\n\nmore\n1\n2\n1\n92\n\nedited\n2\n2\n7\n1\n\nadded\n1\n1\n3\n' >new
run diff --format csv --columns function,old,new,change,counters_changed,note old new
same out - <<END
function,old,new,change,counters_changed,note
more,3,93,90,1,
gone,4,,-4,,only-old
added,,3,3,,only-new
edited,7,8,1,,rebuilt
END
# Of 19 and 109 counts, 5 and 1 of the new and 2 of the old are the smaller shares.
refuses 'overlap, 16.031%, is below 50' diff --fail-below 50 old new
run diff --fail-below 100 --summary --format csv --function same old new
has out '^100(\.0*)?,5,5,0$'
# A test of no function must not pass.
refuses 'no function passes.*nothing was tested' diff --fail-below 99 --function nosuch old new
refuses 'no function passes.*nothing was tested' check --exclude . old
run check --function '^more$' old
has out '^Ran: 1 of 1 functions'
for verb in report functions 'diff new'; do
    # shellcheck disable=SC2086
    run $verb --function nosuch old
    has err 'note: no function passes'
    lacks out 100
done
run_with 2 report --run 1 old
refuses 'is not that of old' diff old "$P/llvm-9-ir.profraw"

mkdir -p suite/tally
cp "$P/llvm-14-front.profraw" suite/tally/default.profraw
cp "$P/llvm-19-vtables.profdata" suite/shapes.profdata
: >suite/killed.profraw
run_with 1 batch --format csv --columns benchmark,kind,functions_run,counters,counters_total,total_flow --out-dir reports suite
has out '^tally,front-end,5,23,180,$'
has out '^shapes,IR,4,6,38,$'
has err 'killed.profraw: .*empty'
has reports/tally/default.profraw.txt '135 .* classify$'
run batch --format csv --columns functions,counters_total --function '^between$' suite/tally
has out '^1,22$'

# Stand-ins that answer as the real tools do.
mkdir bin
printf '#!/bin/sh\necho "Debian LLVM version 14.0.6"\n' >bin/llvm-profdata
printf '#!/bin/sh\necho "  LLVM version 19.1.7"\n' >bin/llvm-profdata-19
printf '#!/bin/sh\necho "Apple LLVM version 17.0.0; expected version = 10"\n' >bin/llvm-profdata-apple
chmod +x bin/*
ln -s "$PATHPROF" bin/llvm-profdata-self
cp "$P/llvm-22-front.profraw" 'my test.profraw'
with_tools() { PATH=$1 "$PATHPROF" check "${@:2}" >out 2>err || fail "check failed"; }
with_tools "$PWD/bin" 'my test.profraw'
has out 'raw version 10, 64-bit, little-endian'
has out 'LLVM 19 to 22; rustc 1.82'
has out '/llvm-profdata +14 +8 +7 +no$'
has out '/llvm-profdata-19 +19 +10 +12 +yes$'
has out '/llvm-profdata-apple +10 +yes$'
lacks out profdata-self
has out 'llvm-cov must be from LLVM 18'
has out "^  pathprof merge -sparse 'my test.profraw' -o merged.profdata$"
with_tools bin "$P/llvm-9-ir.profraw"
has out 'none on PATH'
has out 'for LLVM 5 and later'
refuses 'truncated' check cut.profraw
