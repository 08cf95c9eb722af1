#include "cli/annotate.h"
#include "cli/profraw_verbs.h"
#include "cli/table_verb.h"
#include "report/summary.h"

static const Option report_options[] = {
    {"annotated-llvm", 'A', nullptr, "add the hot functions' IR with counts, or a recorded profile's source"},
    {},
};

static bool run(Invocation *call)
{
    TableOptions options;
    TableRequest request;
    const bool wants_ir = option_given(call, "annotated-llvm");
    if (!table_request_open(call, wants_ir ? MODULE_REQUIRED : MODULE_OPTIONAL, false, &options, &request))
        return false;
    if (wants_ir && options.format != FORMAT_TEXT)
        return FAIL_USAGE(call, "-A goes only with the text format");
    const size_t function_top = option_given(call, "top") || !options.top ? options.top : SUMMARY_FUNCTIONS;
    Writer *out = invocation_output(call);
    return out && summary_write(&request, function_top, out, call->error) &&
           (!wants_ir || annotate_hot_code(call, request.profile));
}

const Verb verb_report = {
    .name = "report",
    .summary = "Summary, hottest functions and hottest paths (the default)",
    .operands = "[MODULE] [PROFILE]...",
    .example = "pathprof program.bc llvmprof.out",
    .options = {report_options, flow_options, source_options, table_options, filter_options, profile_options},
    .run = run,
    .run_profraw = profraw_run_report,
};
