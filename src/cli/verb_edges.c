#include "cli/table_verb.h"

static bool run(Invocation *call)
{
    return table_verb_run(call, edges_table, FOR_EDGES, true);
}

const Verb verb_edges = {
    .name = "edges",
    .summary = "How often each edge was taken",
    .operands = "MODULE [PROFILE]...",
    .example = "pathprof edges --format csv program.bc llvmprof.out",
    .options = {table_options, filter_options, profile_options},
    .run = run,
};
