#include "cli/instr_verbs.h"
#include "cli/table_verb.h"
#include "report/summary.h"

static bool run(Invocation *call)
{
    TableOptions options;
    TableRequest request;
    if (!table_request_open(call, MODULE_OPTIONAL, false, &options, &request))
        return false;
    const size_t function_top = option_given(call, "top") || !options.top ? options.top : SUMMARY_FUNCTIONS;
    Writer *out = invocation_output(call);
    return out && summary_write(&request, function_top, out, call->error);
}

const Verb verb_report = {
    .name = "report",
    .summary = "Summary, hottest functions and hottest paths (the default)",
    .operands = "[MODULE] [PROFILE]...",
    .example = "pathprof program.bc llvmprof.out",
    .options = {flow_options, table_options, filter_options, profile_options},
    .run = run,
    .run_instr = instr_run_report,
};
