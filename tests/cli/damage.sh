# Damaged files, and files of the wrong sort.
. "$SOURCE_TREE/tests/cli/lib.sh"
module=$SAMPLES/squeeze/program.bc profile=$SAMPLES/squeeze/llvmprof.out

head -c 200 "$profile" | cat "$profile" - >truncated
{ cat "$profile"; arguments './squeeze '; words 0 0 2 1 5 1; cat "$profile"; } >killed
{ cat "$profile"; words 42 0; } >unknown
refuses 'truncated: offset 472: truncated path packet.* 1 whole run came' "$module" truncated
refuses 'killed: offset 464: unfinished path packet' "$module" killed
refuses 'unknown: offset 444: unknown packet type 42' "$module" unknown
run --keep-going "$module" killed
has out ' 2,818,166 +longest_match +57 '
has err 'offset 464: dropped 24 bytes'
run_with 1 check --keep-going "$module" unknown

run_with 1 dump truncated
has out 'path 57: count 1409083'
has out 'the start of run 2'

cat "$profile" "$profile" | gzip >whole.gz
head -c $(($(wc -c <whole.gz) - 6)) whole.gz >cut.gz
refuses 'gzip data is truncated' "$module" cut.gz
run --keep-going "$module" cut.gz
has out ' 2,818,166 +longest_match +57 '
run paths --format csv "$module" whole.gz
mv out unpadded
for zeros in 1 200000; do
    head -c $zeros /dev/zero | cat whole.gz - >padded.gz
    run paths --format csv "$module" padded.gz
    same out unpadded
done
echo garbage >>padded.gz
refuses 'gzip data is damaged' "$module" padded.gz

: >nothing
: >nothing.bc
echo '; ModuleID = 1' >text.ll
printf 'adcg*204' >old.gcda
printf '\177ELF\2\1' >program
head -c 5000 "$module" >cut.bc
arguments './squeeze ' >no-data
refuses 'nothing: offset 0: the file is empty.*run it again' "$module" nothing
run --keep-going "$module" nothing "$profile"
has out ' 1,409,083 +longest_match +57 '
refuses 'nothing.bc: .*empty, so it holds no bitcode' nothing.bc "$profile"
refuses 'holds no bitcode' --keep-going nothing.bc "$profile"
refuses 'no run has a whole data packet' "$module" no-data
refuses 'llvm-as' text.ll "$profile"
refuses 'this is gcov data' "$module" old.gcda
refuses 'this is an executable' program "$profile"
refuses 'too new, from LLVM 14' "$FILES/odd/llvm-14.bc" "$profile"
refuses 'cut.bc: offset [0-9]+: .*truncated' cut.bc "$profile"
refuses 'absent.bc: cannot read' absent.bc "$profile"
refuses 'llvmprof.out: no such file' "$module"
refuses 'cannot read' "$module" .
run_with 2 "$module" "$module" "$profile"

# A count that promises gigabytes is refused before anything is allocated.
{ arguments './a '; words 4 $((1 << 30)); } >boast
refuses 'limit of 256 MiB' boast
