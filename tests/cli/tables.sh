# The tables, on a program whose counts can be worked out from its source.
. "$SOURCE_TREE/tests/cli/lib.sh"
squeeze=("$SAMPLES"/squeeze/program.bc "$SAMPLES"/squeeze/llvmprof.out)

# quits calls batch 8 times. Seven calls go round 100 times, and the last leaves in its 78th round.
run loops --format csv --columns function,depth,entries,iterations,mean_trips "$FILES"/quits/{program.bc,edge.llvmprof.out}
same out - <<<$'function,depth,entries,iterations,mean_trips\nbatch,1,8,778,97.250000\nmain,1,1,8,8.000000'
run loops --format csv --columns depth,entries --function '^longest_match$' --sort depth:asc "${squeeze[@]}"
same out - <<<$'depth,entries\n1,24574\n2,337190'

run lines --format csv --columns file,line,count,function --top 1 "${squeeze[@]}"
has out '^squeeze.c,58,2082312,longest_match$'

run functions --format csv --columns function,calls --sort calls --exclude '^[b-n]' "${squeeze[@]}"
same out - <<<$'function,calls\nremember,200000\npack,1\nunpack,1\nreport_mismatch,0'
run functions "${squeeze[@]}"
lacks out report_mismatch
run functions --format csv --columns symbol --function '^shop::order.*double' "$SAMPLES"/throws/{program.bc,llvmprof.out}
same out - <<<$'symbol\n_ZN4shop5orderERKNS_4RuleEd'

run paths --format csv --columns path,flow,branches --flow branches --top 1 "${squeeze[@]}"
same out - <<<$'path,flow,branches\n57,4227249,3'
run paths --format csv --columns count,mean,deviation,min,max --function '^main$' "${squeeze[@]}" "$SAMPLES/squeeze/noisy.llvmprof.out"
same out - <<<$'count,mean,deviation,min,max\n2,1.000000,0.000000,1,1'
{
    arguments './a '
    words 5 1 1 2 0 4 1 3
    arguments './a '
    words 5 1 1 1 0 8
    arguments './a '
    words 5 1 1 1 0 6
} >three
run paths --spread --format csv --columns path,mean,deviation,min,max three
same out - <<<$'path,mean,deviation,min,max\n0,6.000000,2.000000,4,8\n1,1.000000,1.732051,0,3'

run edges --format csv --columns count,note "$FILES"/switches-3.3/{program.bc,optedge.llvmprof.out}
has out '^[0-9]+,parallel$'
has out '^,parallel$'
run edges --format json "$FILES"/wrapped/{program.bc,path.llvmprof.out}
has out '"count":null,.*"note":"ambiguous"'

run edges "${squeeze[@]}" "$SAMPLES/squeeze/edge.llvmprof.out"
has err 'using the edge counters'
run edges --kind path "${squeeze[@]}" "$SAMPLES/squeeze/edge.llvmprof.out"
same err /dev/null
refuses 'no run has block counters' edges --kind block "${squeeze[@]}"
run edges --format csv --columns count --top 1 "$SAMPLES/squeeze/edge.llvmprof.out"
same out - <<<$'count\n2082045'
run_with 2 loops "$SAMPLES/squeeze/llvmprof.out"
has err 'needs the program.s bitcode'

run stats --format csv --columns functions,functions_run,possible_paths,executed_paths,total_flow "${squeeze[@]}"
has out '^9,8,161,41,102094804$'
run stats --format csv --columns functions_hashed,functions_cut "$FILES"/wide/{program.bc,path.llvmprof.out}
has out '^4,3$'

run_with 2 paths --columns cuont "${squeeze[@]}"
has err "Did you mean 'count'"

# What all readings of an ambiguous path share is known. Where they cannot be listed, nothing is.
run functions --format csv --columns calls,note --function too_many "$FILES"/wrapped/{program.bc,path.llvmprof.out}
same out - <<<$'calls,note\n7,ambiguous'
run functions --format csv --columns calls,note --function fan_out "$FILES"/escapes/{program.bc,path.llvmprof.out}
same out - <<<$'calls,note\n,ambiguous'
