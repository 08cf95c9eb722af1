# LaTeX output compiles, whatever the names in it.
. "$SOURCE_TREE/tests/cli/lib.sh"
need pdflatex

{ arguments '[x]*\input{/}$&#%_^~"`--< '; words 2 1 1; } >hostile
run batch --format latex -o suite.tex "$SAMPLES"
run report --format latex -o report.tex "$SAMPLES"/throws/{program.bc,llvmprof.out}
run report --format latex -o hostile.tex hostile
run runs --format latex --columns command -o runs.tex hostile
echo '\documentclass{article}\usepackage{booktabs}\begin{document}
\input{suite}\input{report}\input{hostile.tex}\input{runs}\end{document}' >paper.tex
pdflatex -halt-on-error -interaction=nonstopmode paper.tex >out || fail "the tables do not compile"
