#include "cli/hot_option.h"
#include "cli/table_verb.h"
#include "report/tables/stats_table.h"
#include "report/trust_notes.h"

static bool run(Invocation *call)
{
    TableOptions options;
    TableRequest request;
    Thresholds hot;
    if (!options_read_thresholds(call, &hot) || !table_request_open(call, MODULE_OPTIONAL, false, &options, &request))
        return false;
    const StatsOptions study = {.weight = request.weight, .filter = options.filter};
    Stats stats[MOST_THRESHOLDS];
    const Kind kind = invocation_choose_kind(call, request.profile, FOR_PATHS);
    if (!stats_compute_each(request.profile, study, &hot, stats, call->error) ||
        !trust_notes_add(request.profile, KIND_BIT(kind), &call->notes, call->error))
        return false;
    const Table table = stats_table_by_threshold(call->arena, stats, &hot, &options);
    return invocation_write_table(call, &table);
}

const Verb verb_stats = {
    .name = "stats",
    .summary = "Path statistics: lengths, concentration, and what an edge profile would have told",
    .operands = "[MODULE] [PROFILE]...",
    .example = "pathprof stats --flow branches --hot 1 program.bc llvmprof.out",
    .options = {hot_options, flow_options, table_options, filter_options, profile_options},
    .run = run,
};
