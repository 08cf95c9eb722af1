# merge on modern profiles. The expected text is what each release's own llvm-profdata wrote.
. "$SOURCE_TREE/tests/cli/lib.sh"
P=$FILES/profraw

version_is() { [ "$(od -An -tu1 -j8 -N1 "$1")" -eq "$2" ] || fail "$1 is not indexed version $2"; }
# counts FILE NAME: the counters of each record of that name in a text profile, a line for each.
counts() { awk -v name="$2" -v RS= -F'\n' '$1 == name { s = $7; for (i = 8; i < 7 + $5; i++) s = s " " $i; print s }' "$1"; }

for text in "$P"/*.proftext; do
    for input in "${text%.*}".prof{raw,data,text}; do
        [ -f "$input" ] || continue
        run merge -text "$input"
        same out "$text"
        run merge "$input" -o indexed
        run merge -text indexed
        same out "$text"
    done
done
run merge -text "$P/llvm-23-mcdc.profraw"
same out "$P/llvm-22-mcdc.proftext"

# The oldest version that keeps the counts and the hashes.
for row in 9-ir:4 9-front:5 19-context:9 14-front:7 19-front:9 19-temporal-bytes:10 18-mcdc:11 19-mcdc-32-bit:12 \
    19-vtables:12 22-front:9 23-mcdc:13; do
    run merge "$P/llvm-${row%:*}.profraw" -o indexed
    version_is indexed "${row#*:}"
    [ "${row%:*}" = 9-front ] || same err /dev/null
done
# RELEASE:FILE:VERSION. Build IDs need version 9.
for row in 22:22-front:13 19.1.7:23-mcdc:12 16:14-front:9 15:19-front:7; do
    IFS=: read -r release file version <<<"$row"
    run merge --for-llvm "$release" "$P/llvm-$file.profraw" -o indexed
    version_is indexed "$version"
    same err /dev/null
done
run merge -sparse "$P/llvm-23-mcdc.profraw" -o indexed
version_is indexed 12
run merge "$P"/llvm-{14,19}-front.profraw -o indexed
version_is indexed 7
has err 'build IDs are left out'
run merge --for-llvm 11 "$P/llvm-19-front.profraw" -o indexed
has err 'fprofile-use will drop'

# Where the hashes fit several releases, the installed tools decide.
printf 'main\n0xa9889bcc1f5801d2\n1\n1\n' >digest
mkdir bin
printf '#!/bin/sh\necho "LLVM version 11.1.0"\n' >bin/llvm-profdata
PATH=$PWD/bin run merge digest -o indexed
has err 'do not settle which clang'
chmod +x bin/llvm-profdata
PATH=$PWD/bin run merge digest -o indexed
version_is indexed 6
same err /dev/null
for release in 3.5:1 3.7:2; do
    run merge --for-llvm "${release%:*}" "$P/llvm-14-front.profraw" -o indexed
    version_is indexed "${release#*:}"
    run merge -text indexed
    same out "$P/llvm-14-front.proftext"
done
refuses 'LLVM 17 cannot read MC/DC.*--for-llvm 18' merge --for-llvm 17 "$P/llvm-18-mcdc.profraw" -o lost
refuses 'LLVM 18 cannot read MC/DC' merge --for-llvm 18 "$P/llvm-22-mcdc.profraw" -o lost
[ ! -e lost ] || fail "a failed merge left a file"
run_with 2 merge --for-llvm 2.9 "$P/llvm-14-front.profraw" -o lost
run_with 2 merge "$P/llvm-14-front.profraw"

# Mixed versions, in one call and in one file.
cp "$P/llvm-14-front.profraw" a.profraw
cp "$P/llvm-19-front.profraw" b.profraw
run merge -text a.profraw b.profraw -o two
[ "$(counts two between)" = "20 16 8" ] || fail "two runs should double 10 8 4"
cat a.profraw b.profraw | gzip >both.gz
run merge -text - <both.gz
same out two
run merge "$P/llvm-9-front.profraw" a.profraw -o indexed
has err 'hash functions differently'

# patched FILE OFFSET BYTES: prints the file with those bytes changed.
patched() {
    cp "$1" copy
    chmod u+w copy
    printf '%b' "$3" | dd of=copy bs=1 seek="$2" conv=notrunc 2>/dev/null
    cat copy
}
patched a.profraw 8 '\7' >between-releases
run merge -text between-releases
same out "$P/llvm-14-front.proftext"

# llvm-profdata's ways to name inputs and options.
mkdir -p runs/deeper
cp a.profraw runs
cp b.profraw runs/deeper
echo 'not a profile' >runs/notes.txt
: >runs/killed.profraw
printf '\xef\xbb\xbf# runs\r\n\r\n1,a.profraw\r\n b.profraw \r\n' >list
for arguments in runs '-f list' -f=list '--input-files=list' '-weighted-input=2,a.profraw' '-j 2 a.profraw b.profraw' \
    '-instr -num-threads=1 -sparse=false a.profraw b.profraw'; do
    # shellcheck disable=SC2086
    run merge --text $arguments -output=result
    same result two
done
run merge -text runs
has err 'killed.profraw: the file is empty'
has err 'notes.txt: .* passed over'
run_with 2 merge -text -weighted-input=0,a.profraw
printf '0,a.profraw\n' >list
refuses 'list: line 1' merge -text -f list
for sparse in -sparse --sparse=true; do
    run merge -text $sparse a.profraw
    has out '^between'
    lacks out '^never'
done

# Many files are opened ahead of their turn, on several threads.
mkdir many-runs
for n in $(seq 600); do ln b.profraw "many-runs/$n.profraw"; done
run merge -text many-runs many-runs/*
[ "$(counts out between)" = "12000 9600 4800" ] || fail "1,200 runs should all be added"
ln -s absent many-runs/250-gone.profraw
refuses '250-gone.profraw: cannot read' merge -text many-runs

# A running total may be replaced; a raw profile, or a result that was only found in a folder, may not.
run merge a.profraw -o total
run merge total b.profraw -o total
run merge -text total
same out two
refuses 'also an input' merge a.profraw -o a.profraw
run merge runs -o runs/all.profdata
refuses 'also an input' merge runs -o runs/all.profdata

# Damage.
head -c 300 a.profraw >cut.profraw
refuses 'cut.profraw: offset [0-9]+: the file is truncated' merge a.profraw cut.profraw -o lost
refuses 'absent: cannot read' merge a.profraw absent -o lost
run merge -text -failure-mode=all a.profraw cut.profraw b.profraw
same out two
has err 'left out cut.profraw'
refuses 'no input is a sound profile' merge -failure-mode all cut.profraw -o lost
[ ! -e lost ] || fail "a failed merge left a file"
run merge -failure-mode=warn cut.profraw -o empty
version_is empty 4

run dump --format csv a.profraw
counters=$(sed -n 's/^\([0-9]*\),[0-9]*,counters,.*/\1/p' out)
patched a.profraw "$counters" '\0\0\0\0\0\0\0\1' >largest
run merge -text largest
has out '^72057594037927936$'
patched largest "$counters" '\1' >overwritten
for verb in check 'merge -text'; do
    # shellcheck disable=SC2086
    refuses "offset $counters: a counter of .* above 2\^56" $verb overwritten
done
patched a.profraw 160 '\0' >no-counters
refuses 'has no counters; run the program' check no-counters

# What is refused by name.
refuses 'debug-info correlation' merge "$P/llvm-14-debug-info.profraw" -o lost
refuses 'binary or debug-info correlation' merge "$P/llvm-19-binary-correlation.profraw" -o lost
printf '\x81rforpm\xff\4\0\0\0\0\0\0\0' >memory
refuses 'memory profile' merge memory -o lost
printf '\x84\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53\x67' >sample
refuses 'sample profile' merge sample -o lost
printf 'main:10:1\n 1: 10\n' >sample
refuses 'sample profile' merge sample -o lost
printf '\x81rforpl\xff\x63\0\0\0\0\0\0\0' >future
refuses 'offset 8: raw version 99 ' merge future -o lost
refuses 'instrumentation \(IR\) is not that of a.profraw' merge a.profraw "$P/llvm-9-ir.profraw" -o lost
refuses 'LLVM 19 changed' merge "$P/llvm-18-mcdc.profraw" "$P/llvm-22-mcdc.profraw" -o lost

# Sums that need care.
printf 'f\n1\n2\n18446744073709551000\n3\n' >large
run merge -text -weighted-input=2,large
[ "$(counts out f)" = "18446744073709551613 6" ] || fail "a count should saturate"
has err 'too large for 64 bits'
printf 'f\n1\n1\n5\n' >short
run merge -text short large short
[ "$(counts out f | tr '\n' ,)" = "10,18446744073709551000 3," ] || fail "each shape should be summed apart"
has err 'same name and hash'
printf ':ir\nf\n1\n1\n9\n1\n1\n1\n2\n8:4\n16:5\n' >first
printf ':ir\nf\n1\n1\n3\n1\n1\n1\n2\n8:1\n32:2\n' >second
run merge -text first -weighted-input=10,second
[ "$(grep -E '^[0-9]+:' out | tr '\n' ' ')" = "32:20 8:14 16:5 " ] || fail "every value should be weighted"
{
    printf ':ir\nf\n1\n1\n9\n1\n1\n1\n300\n'
    seq 300 | sed 's/.*/&:&/'
} >many
run merge many -o indexed
has err 'the 45 rarest are left out'
run merge -text indexed
has out '^46:46$'
lacks out '^45:45$'

# Text as people save it, and as they damage it.
{
    printf '\xef\xbb\xbf'
    sed 's/$/ \r/' "$P/llvm-14-ir-32-bit.proftext"
} >windows
run merge -text windows
same out "$P/llvm-14-ir-32-bit.proftext"
printf 'CTXP_is_also_a_magic\n1\n1\n5\n' >look-alike
run merge -text look-alike
printf 'f\n1\n2\n5\nx\n' >typo
refuses "typo: offset 8: line 5 should be a count, not 'x'" merge -text typo
printf 'f\n1\n4000000000\n5\n' >typo
refuses 'truncated after line 4' merge -text typo
printf 'f\033[2J\n1\n1\n5\n' >control
refuses 'cannot be written as text' merge -text control
