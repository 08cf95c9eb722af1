#include "cli/table_verb.h"

static bool run(Invocation *call)
{
    return table_verb_run(call, blocks_table, FOR_BLOCKS, true);
}

const Verb verb_blocks = {
    .name = "blocks",
    .summary = "How often each basic block ran",
    .operands = "MODULE [PROFILE]...",
    .example = "pathprof blocks --function '^main$' --sort block program.bc llvmprof.out",
    .options = {table_options, filter_options, profile_options},
    .run = run,
};
