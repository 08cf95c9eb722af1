#include "cli/instr_verbs.h"
#include "cli/options.h"

const Verb verb_report = {
    .name = "report",
    .summary = "Summary, hottest functions and hottest paths (the default)",
    .operands = "FILE...",
    .example = "pathprof program.bc llvmprof.out",
    .options = {table_options, filter_options},
    .run_instr = instr_run_report,
};
