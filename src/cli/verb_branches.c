#include "cli/table_verb.h"

static bool run(Invocation *call)
{
    TableOptions options;
    TableRequest request;
    if (!table_request_open(call, MODULE_REQUIRED, false, &options, &request))
        return false;
    request.kind = invocation_choose_kind(call, request.profile, FOR_PATHS);
    if (request.kind != KIND_PATH)
        notes_add(&call->notes, "%s: there is no path packet, and %s counters cannot tell what predicts a branch",
                  profile_name(request.profile).data, kind_names[request.kind]);
    return table_request_write(call, &request, branches_table);
}

const Verb verb_branches = {
    .name = "branches",
    .summary = "Each branch's bias, and the earlier decision that predicts it best",
    .operands = "[MODULE] [PROFILE]...",
    .example = "pathprof branches --top 5 program.bc llvmprof.out",
    .options = {source_options, table_options, filter_options, profile_options},
    .run = run,
};
