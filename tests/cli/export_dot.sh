# export --to dot, read by Graphviz.
. "$SOURCE_TREE/tests/cli/export_lib.sh"
need dot

run_with 2 export --to lcov --path main:0 "${squeeze[@]}"
run_with 2 export --to edge --function main -o counters "${squeeze[@]}"
run_with 2 export --to dot --path longest_match:9999 "${squeeze[@]}"
refuses 'leave no function' export --to dot --function nothing "${squeeze[@]}"

# A box's label ends with its count.
check_totals() {
    run export --to dot --top 0 -o all.dot "$@"
    dot -Tplain all.dot >plain 2>err || fail "dot refuses the graphs of $2"
    same err /dev/null
    equal "block counts of $2" "$(column_sum blocks count "$@")" \
        "$(sed -En 's/^node .*\\n(>=)?([0-9,]+)[a-z ]*" .*/\2/p' plain | tr -d , | add_up)"
}
for_each_case check_totals
has all.dot '>=4,294,967,558'

run export --to dot --path longest_match:57 -o path.dot "${squeeze[@]}"
has path.dot 'path 57 ran 1,409,083 times'
dot -Tplain path.dot | awk '$1 == "edge" && $NF == "#1558d6" { print $2, $3 }' | sort >marked
same marked - <<END
f6b10 f6b11
f6b11 f6b12
f6b12 f6b13
f6b13 f6b9
f6b9 f6b10
END
has path.dot 'f6b9 .*step 1.*2,082,312.*ylorrd9/6'
has path.dot 'f6b1 .*ylorrd9/1'

# The same path with only the blocks from which control joins it, and to which it leaves.
run export --to dot --path longest_match:57 --neighbours -o near.dot "${squeeze[@]}"
has near.dot '7 of 22 blocks: the path and its neighbours'
dot -Tplain near.dot >plain
awk '$1 == "edge" && $NF == "#1558d6" { print $2, $3 }' plain | sort | same marked -
awk '$1 == "edge" && $NF != "#1558d6" { print $2, $3 }' plain | sort >others
same others - <<END
f6b10 f6b12
f6b12 f6b14
f6b8 f6b9
f6b9 f6b12
END
run_with 2 export --to dot --neighbours "${squeeze[@]}"

run export --to dot --function '^(pack|unpack)$' "${squeeze[@]}"
equal clusters 2 "$(grep -c cluster_ out)"

run export --to dot "$FILES/escapes/program.bc" "$FILES/escapes/path.llvmprof.out"
has out '\\n\? ambiguous'

make_hostile
run export --to dot --path 6:57 -o hostile.dot hostile.bc hostile.out
equal boxes 22 "$(dot -Tplain hostile.dot | grep -c ^node)"
dot -Tsvg hostile.dot >hostile.svg
python3 -c 'import sys, xml.etree.ElementTree as tree; print(*tree.parse(sys.argv[1]).getroot().itertext())' \
    hostile.svg >words
grep -qF 'f"];x[label=\N&lt;,</script><img src=x onerror=alert(1)>\x0afn=evil' words || fail "the name was changed"
grep -qF "$hostile_file:58" words || fail "the file's name was changed"

disguise long.bc "$(printf 'e\xcc\x81%.0s' {1..9000})" squeeze.c
run export --to dot -o long.dot long.bc "${squeeze[1]}"
dot -Tplain long.dot >plain 2>err || fail "dot refuses a long name"
same err /dev/null
