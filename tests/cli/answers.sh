# Paths, edges and blocks must be those that LLVM's own numbering and counters give, from every form of the module.
. "$SOURCE_TREE/tests/cli/lib.sh"

# table VERB COLUMNS FILE...: the sorted rows, in the file out.
table() {
    run "$1" --format tsv --columns "$2" "${@:3}"
    sort -o out out
}

paths_are() { # EXPECTED FIELDS FILE...
    sed '1s/\tfunction\t/\tsymbol\t/' "$1" | cut -f "$2" >expected
    table paths "$(head -n 1 expected | tr '\t' ,)" "${@:3}"
    sort expected | same out -
}

edges_are() { # EXPECTED FILE...
    table edges function_id,from,slot,to,count "${@:2}"
    cut -f 1,3- "$1" | sort | same out -
}

squeeze=$SAMPLES/squeeze
for module in "$squeeze"/program{,.path}.bc "$FILES/odd/darwin-wrapper.bc"; do
    paths_are "$FILES/squeeze/paths.tsv" 1-8 "$module" "$squeeze/llvmprof.out"
    for profile in "$squeeze"/{,edge.}llvmprof.out "$FILES/odd/edge-64.llvmprof.out"; do
        edges_are "$FILES/squeeze/edges.tsv" "$module" "$profile"
    done
    table blocks function_id,block,instructions,lines "$module" "$squeeze/llvmprof.out"
    awk -F '\t' -v OFS='\t' 'NR == 1 { print $1, $3, $7, $10; next } { print $1, $3, $7 - $9, $10 }' "$FILES/squeeze/cfg.tsv" |
        sort | same out -
done
paths_are "$FILES/squeeze/paths.tsv" 1,3,4 "$squeeze/llvmprof.out"
paths_are "$FILES/squeeze/paths.tsv" 1,3-8 "$FILES"/squeeze-stripped/{program.path.bc,path.llvmprof.out}

for case in jumps quits quits-early shapes-O2 switches-3.3 throws-3.3; do
    for module in "$FILES/$case"/program{,.path}.bc; do
        [ ! -f "$module" ] || paths_are "$FILES/$case/paths.tsv" 1-7 "$module" "$FILES/$case/path.llvmprof.out"
    done
done
edges_are "$FILES/throws-3.3/edges.tsv" "$FILES"/throws-3.3/{program.bc,edge.llvmprof.out}
edges_are "$FILES/switches-2.6/edges.tsv" "$FILES"/switches-2.6/{program.bc,edge.llvmprof.out}

# Its own empty blocks look like added ones, and only the instrumentation's constants tell.
presplit=$FILES/squeeze-presplit
paths_are "$presplit/paths.tsv" 1-7 "$presplit"/{program.path.bc,path.llvmprof.out}
edges_are "$presplit/edges.tsv" "$presplit"/{program.edge.bc,edge.llvmprof.out}
edges_are "$presplit/edges.tsv" "$presplit"/{program.path.bc,edge.llvmprof.out}
for case in shapes-O2 squeeze-presplit; do
    table functions function_id,calls "$FILES/$case"/{program.bc,edge.llvmprof.out}
    mv out measured
    table functions function_id,calls "$FILES/$case"/{program.optedge.bc,optedge.llvmprof.out}
    same out measured
done

# Hashed and cut functions, and wrapped numbers that only the edge profile can settle.
for case in wide wrapped; do
    table edges function_id,from,slot,to,count "$FILES/$case"/{program.bc,edge.llvmprof.out}
    mv out measured
    has measured $'\t[1-9][0-9]*$'
    table paths count,blocks,note "$FILES/$case"/{program.bc,edge.llvmprof.out,path.llvmprof.out}
    lacks out ambiguous
    awk -F '\t' '{ n = split($2, blocks, " "); total += $1 * n } END { print total }' out >visits
    awk -F '\t' '{ total += $5 } END { print total }' measured | same visits -
done
table paths note,blocks "$FILES"/wrapped/{program.bc,path.llvmprof.out}
has out $'^ambiguous\t$'
table paths function,note "$FILES"/escapes/{program.bc,path.llvmprof.out}
has out $'^fan_out\tambiguous'
lacks out $'^fan_out\t$'

old=$FILES/switches-2.6
table blocks function_id,block,count,instructions "$old"/{program.bc,edge.llvmprof.out}
mv out measured
table blocks function_id,block,count,instructions "$old"/{program.block.bc,block.llvmprof.out}
same out measured

{ arguments ''; words 4 2 1 1; } >once
table blocks block,instructions,lines "$FILES/ir/stop-points.bc" once
same out - <<<$'0\t3\told.c:3 old.c:4\n1\t1\t\nblock\tinstructions\tlines'
run annotate --ir "$FILES/ir/stop-points.bc"
has out '^  %cell = malloc i32, i32 2'
has out '^  free i32\* %cell'
