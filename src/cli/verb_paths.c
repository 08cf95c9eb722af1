#include "cli/table_verb.h"

static const Option own_options[] = {
    {"spread", 0, nullptr, "add each path's mean, deviation and range over the runs"},
    {},
};

static bool run(Invocation *call)
{
    TableOptions options;
    TableRequest request;
    if (!table_request_open(call, MODULE_OPTIONAL, false, &options, &request))
        return false;
    const Profile *profile = request.profile;
    request.kind = invocation_choose_kind(call, profile, FOR_PATHS);
    if (request.kind != KIND_PATH && request.kind != KIND_FUNCTION && profile->program)
        notes_add(&call->notes, "%s: there is no path packet, so these paths are estimates from the %s counters",
                  profile_name(profile).data, kind_names[request.kind]);
    return table_request_write(call, &request, paths_table);
}

const Verb verb_paths = {
    .name = "paths",
    .summary = "The paths that ran, or from an edge profile the likeliest ones",
    .operands = "[MODULE] [PROFILE]...",
    .example = "pathprof paths --format csv --function '^pack' program.bc llvmprof.out",
    .options = {own_options, flow_options, source_options, table_options, filter_options, profile_options},
    .run = run,
};
