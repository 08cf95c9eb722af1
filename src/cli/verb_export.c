#include "cli/counter_output.h"
#include "cli/viewer_output.h"

static bool export_edges(Invocation *call, Profile *profile)
{
    return export_counters(call, profile, KIND_EDGE);
}

static bool export_blocks(Invocation *call, Profile *profile)
{
    return export_counters(call, profile, KIND_BLOCK);
}

/* Each opens the output itself. The profile has a program. */
static const struct {
    const char *name;
    bool (*write)(Invocation *call, Profile *profile);
} formats[] = {
    {"edge", export_edges},  {"block", export_blocks},        {"dot", export_dot},
    {"pprof", export_pprof}, {"callgrind", export_callgrind}, {"lcov", export_lcov},
};

static const Option export_options[] = {
    {"to", 0, "FORMAT", "dot, pprof, callgrind, lcov; or edge or block, an llvmprof.out for LLVM's own tools"},
    {},
};

static bool run_export(Invocation *call)
{
    const char *names[COUNT_OF(formats) + 1] = {};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        names[i] = formats[i].name;
    unsigned format = COUNT_OF(formats);
    if (!option_choice(call, "to", names, &format))
        return false;
    if (format == COUNT_OF(formats))
        return FAIL_USAGE(call, "export needs a format, such as --to edge");
    if (!export_check_options(call, names[format]))
        return false;
    Profile *profile = invocation_open_profile(call, MODULE_REQUIRED, nullptr);
    return profile && formats[format].write(call, profile);
}

const Verb verb_export = {
    .name = "export",
    .summary = "Write the profile for another tool",
    .operands = "--to FORMAT -o OUT FILE...",
    .example = "pathprof export --to edge -o edge.out program.bc llvmprof.out",
    .options = {export_options, graph_options, filter_options, source_options, overflow_options, profile_options},
    .run = run_export,
};
