#include "cli/table_verb.h"

static bool run(Invocation *call)
{
    return table_verb_run(call, loops_table, FOR_EDGES, false);
}

const Verb verb_loops = {
    .name = "loops",
    .summary = "Loops with their depth, entries, iterations and mean trip count",
    .operands = "MODULE [PROFILE]...",
    .example = "pathprof loops --sort mean_trips program.bc llvmprof.out",
    .options = {table_options, filter_options, profile_options},
    .run = run,
};
