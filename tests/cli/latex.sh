# Every table compiles in LaTeX and fits a page of article, whatever the names in it.
. "$SOURCE_TREE/tests/cli/export_lib.sh"
need pdflatex python3

count=0
table() {
    count=$((count + 1))
    "$PATHPROF" "$@" --format latex -o "table$count.tex" 2>err || [ -s "table$count.tex" ] || fail "$*"
    printf '\\typeout{TABLE %s %s}\\input{table%s}\\clearpage\n' $count "$1" $count >>body.tex
}

letters='Δέλτα_λ_Жук_漢字_éñßłð_😀'
disguise letters.bc "$letters::$(printf 'WMwm%.0s' {1..90})<std::basic_string<char>>" squeeze.c
throws=("$SAMPLES"/throws/{program.bc,llvmprof.out})
for verb in report paths functions blocks edges loops lines branches runs stats check; do
    table $verb letters.bc "${squeeze[1]}"
    table $verb "${throws[@]}"
    table $verb "$FILES"/wide/{program.bc,path.llvmprof.out}
done
table paths "${squeeze[0]}" "$SAMPLES/squeeze/edge.llvmprof.out"
table paths --spread "${squeeze[@]}"
table stats --hot 0.1,1,5,10,20 "${squeeze[@]}"
table diff "${squeeze[@]}" "$SAMPLES/squeeze/noisy.llvmprof.out"
table diff --summary "${squeeze[@]}" "$FILES"/squeeze-presplit/{program.bc,path.llvmprof.out}
table batch "$SAMPLES"
table batch --hot 0.1,1,5 "$FILES"
table batch --old edge --new path "$FILES"
modern=$(find "$FILES/profraw" -name '*.profraw' | sort | head -n 1)
for verb in report functions; do table $verb "$modern"; done
table diff "$modern" "$modern"

# Every letter of the Latin, Greek and Cyrillic blocks, and all that means something to TeX.
{ arguments '[x]*\input{/}$&#%_^~"`--< '; words 2 1 1; } >hostile
python3 -c 'import sys
for first in range(0xa0, 0x460, 40): sys.stdout.buffer.write("".join(map(chr, range(first, first + 40))).encode() + b"\n")' |
    while IFS= read -r line; do arguments "$line " && words 2 1 1; done >alphabets
table report hostile
table runs hostile
table runs alphabets
table report alphabets

echo '\documentclass{article}\usepackage{booktabs}\begin{document}\input{body}\end{document}' >paper.tex
pdflatex -halt-on-error -interaction=nonstopmode paper.tex >out || fail "the tables do not compile"
awk '/^TABLE/ { table = $0 } /^Overfull/ { print table ": " $0 }' paper.log | same - /dev/null
[ "$(grep -ac ^TABLE paper.log)" = $count ] || fail "some tables were not read"

# Nothing is lost on the way: the letters are there, and so is every row.
run functions --format latex letters.bc "${squeeze[1]}"
has out '\\ensuremath\{\\Delta\}.*\\ensuremath\{\\lambda\}.*U\+0416.*é'
run paths --format latex "$FILES"/wide/{program.bc,path.llvmprof.out}
equal rows "$("$PATHPROF" paths --format csv "$FILES"/wide/{program.bc,path.llvmprof.out} | tail -n +2 | grep -c .)" "$(grep -c '^[0-9]* & ' out)"
run paths --format latex --columns count,route "$FILES"/wide/{program.bc,path.llvmprof.out}
equal tabulars 1 "$(grep -c 'begin{tabular}' out)"
