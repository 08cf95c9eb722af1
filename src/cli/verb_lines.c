#include "cli/table_verb.h"

static bool run(Invocation *call)
{
    return table_verb_run(call, lines_table, FOR_BLOCKS, false);
}

const Verb verb_lines = {
    .name = "lines",
    .summary = "The hottest source lines",
    .operands = "MODULE [PROFILE]...",
    .example = "pathprof lines --top 5 program.bc llvmprof.out",
    .options = {table_options, filter_options, profile_options},
    .run = run,
};
