#include "cli/profraw_verbs.h"
#include "cli/table_verb.h"

static bool run(Invocation *call)
{
    TableOptions options;
    TableRequest request;
    if (!table_request_open(call, MODULE_OPTIONAL, false, &options, &request))
        return false;
    const Profile *profile = request.profile;
    const KindSet by_id = profile->kinds & (KIND_BIT(KIND_FUNCTION) | KIND_BIT(KIND_PATH));
    if (!profile->program && !by_id)
        return invocation_lacks_module(call);
    request.kind =
        profile->program ? invocation_choose_kind(call, profile, FOR_CALLS) : kind_best_for(FOR_CALLS, by_id);
    return table_request_write(call, &request, functions_table);
}

const Verb verb_functions = {
    .name = "functions",
    .summary = "Calls and executed instructions of each function",
    .operands = "[MODULE] [PROFILE]...",
    .example = "pathprof functions --sort calls program.bc llvmprof.out",
    .options = {table_options, filter_options, profile_options},
    .run = run,
    .run_profraw = profraw_run_functions,
};
