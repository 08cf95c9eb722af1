# Every export keeps the marks on counts, and calls nothing uncovered that may have run.
. "$SOURCE_TREE/tests/cli/export_lib.sh"
jumps=("$FILES"/jumps/{program.bc,path.llvmprof.out})
throws=("$SAMPLES"/throws/{program.bc,llvmprof.out})

run export --to dot "${jumps[@]}"
has out 'f3b0 .*\\n>=504 unfinished'
has out '\\n~[0-9]+ setjmp'
run export --to dot --top 0 "${throws[@]}"
has out '\\n>=0 unfinished", style="rounded,dotted"'
lacks out '(>=|~)0 .*dashed'

run export --to callgrind "${jumps[@]}"
has out '^fn=\(3\) check \[at least\]$'
has out '^fn=\(1\) main \[approximate\]$'
has out '^desc: Warning: the total is approximate \(setjmp unfinished\)'
run export --to callgrind "${squeeze[@]}"
lacks out '^desc: Warning|\[a'

run export --to pprof -o profile.gz "${jumps[@]}"
gzip -dc profile.gz | tr -c '[:print:]' '\n' >strings
has strings 'check \[at least\]'
has strings 'main \[approximate\]'

# Two constructors demangle alike, and viewers would merge them.
run export --to callgrind "${throws[@]}"
equal constructors 2 "$(grep -c '^fn=([0-9]*) shop::Guard::Guard(int&) #[0-9]*$' out)"
equal "repeated names" 0 "$(sed -n 's/^fn=([0-9]*) //p' out | sort | uniq -d | grep -c .)"
run export --to pprof -o profile.gz "${throws[@]}"
equal constructors 2 "$(gzip -dc profile.gz | grep -aoE 'path 0 of shop::Guard::Guard\(int&\) #[0-9]{1,2}' | sort -u | grep -c .)"

run export --to lcov "${jumps[@]}"
grep -B 1 -x FNDA:504,check out | head -1 | same - <(echo '# at least: unfinished')
run export --to lcov "$FILES"/exits/{program.bc,path.llvmprof.out}
has out '^FNDA:1,main$'

# The edge counters are exact, so whatever the paths call uncovered must be so there too.
zeros() { awk -F '[:,]' '$1 == "FNDA" && !$2 { print $3 } $1 ~ /DA$/ && $NF ~ /^[0-]$/ { $NF = ""; print }' out | sort; }
check_zeros() {
    run export --to lcov "$1" "$3"
    sed -n 's/^BRDA:\(.*\),[1-9][0-9]*$/BRDA,\1,0/p; s/^DA:\(.*\),[1-9][0-9]*$/DA,\1,0/p; s/^FNDA:[1-9][0-9]*,/FNDA:0,/p' out >ran
    mv ran out
    zeros >covered
    [ -s covered ] || fail "nothing ran in $3"
    run export --to lcov "$1" "$2"
    zeros | comm -12 - covered | same - /dev/null
}
check_zeros "${jumps[@]}" "$FILES/jumps/edge.llvmprof.out"
check_zeros "${throws[@]}" "$SAMPLES/throws/edge.llvmprof.out"
check_zeros "$FILES"/exits/{program.bc,{path,edge}.llvmprof.out}

# The rules by which genhtml 2.2 and later refuses a file.
check_consistency() {
    run export --to lcov "$@"
    awk -F '[:,]' '
        $1 == "FN" { start[$3] = $2 }
        $1 == "FNDA" { calls[start[$3]] += $2 }
        $1 == "BRDA" { taken[$2] += $5 }
        $1 == "DA" { count[$2] = $3; if ($2 in calls) owner = $2; ran[owner] += $3 }
        $1 == "end_of_record" {
            for (line in calls) if (!(line in count) || !calls[line] != !ran[line]) print "function at", line
            for (line in taken) if (!(line in count) || !taken[line] != !count[line]) print "branch at", line
            split("", start); split("", calls); split("", taken); split("", count); split("", ran); owner = 0
        }' out | same - /dev/null
}
check_consistency "${jumps[@]}"
check_consistency "${throws[@]}"
check_consistency "$FILES"/quits/{program.bc,path.llvmprof.out}
check_consistency "$FILES"/switches-3.3/{program.bc,path.llvmprof.out}
has err 'genhtml would refuse'
