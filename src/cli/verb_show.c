#include "cli/invocation.h"
#include "cli/profraw_verbs.h"
#include "files/file_type.h"
#include "profraw/read.h"
#include "profraw/show.h"

/* The names are llvm-profdata's, so that scripts need no other change. */
static const Option show_options[] = {
    {"all-functions", 0, nullptr, "show every function"},
    {"function", 0, "TEXT", "show the functions whose symbol contains TEXT"},
    {"counts", 0, nullptr, "with their counters"},
    {"ic-targets", 0, nullptr, "with the targets of their indirect calls"},
    {"memop-sizes", 0, nullptr, "with the sizes of their memory operations"},
    {"show-vtables", 0, nullptr, "with the virtual tables that they used"},
    {"text", 0, nullptr, "only those functions, as a text profile"},
    {"covered", 0, nullptr, "only the names of the functions that ran"},
    {"topn", 0, "N", "list the N functions with the largest counts"},
    {"value-cutoff", 0, "N", "hide the functions whose counts are all below N"},
    {"list-below-cutoff", 0, nullptr, "name those functions, and show no others"},
    {"showcs", 0, nullptr, "use the context-sensitive counts"},
    {"detailed-summary", 0, nullptr, "say how few counters make up each share of the total"},
    {"binary-ids", 0, nullptr, "list the build IDs"},
    {"profile-version", 0, nullptr, "give the file's version"},
    {"instr"},
    {},
};

static bool read_options(Invocation *call, ProfrawShowOptions *options)
{
    const char *name_part = option_value(call, "function");
    *options = (ProfrawShowOptions){
        .all_functions = option_given(call, "all-functions"),
        .name_part = name_part && *name_part ? name_part : nullptr,
        .context_sensitive = option_given(call, "showcs"),
        .as_text = option_given(call, "text"),
        .only_covered = option_given(call, "covered"),
        .counts = option_given(call, "counts"),
        .values[VALUE_CALL_TARGET] = option_given(call, "ic-targets"),
        .values[VALUE_MEMORY_SIZE] = option_given(call, "memop-sizes"),
        .values[VALUE_VTABLE] = option_given(call, "show-vtables"),
        .lists_below_cutoff = option_given(call, "list-below-cutoff"),
        .detailed_summary = option_given(call, "detailed-summary"),
        .build_ids = option_given(call, "binary-ids"),
        .version = option_given(call, "profile-version"),
    };
    return option_number(call, "topn", &options->top) && option_number(call, "value-cutoff", &options->cutoff);
}

static bool run(Invocation *call)
{
    ProfrawShowOptions options;
    if (!read_options(call, &options))
        return false;
    if (call->operands.count != 1)
        return FAIL_USAGE(call, "show takes one profile; sum several with merge first");
    if (!invocation_open(call, call->operands.items[0]))
        return false;
    Input *input = VEC_LAST(call->inputs);
    if (file_type_of(input) != FILE_PROFRAW)
        return FAIL(call->error, STATUS_UNSUPPORTED,
                    "%s: show reads .profraw and .profdata; for this, try report or dump", input_name(input));
    ProfrawProfile profile;
    if (!profraw_read(call->arena, profraw_names_for(call), input, &profile, nullptr, call->error))
        return false;
    Writer *out = invocation_output(call);
    return out && profraw_show(call->arena, &profile, &options, out, call->error);
}

const Verb verb_show = {
    .name = "show",
    .summary = "A modern profile of any version, as llvm-profdata shows it",
    .operands = "PROFILE",
    .example = "pathprof show --all-functions --counts test.profraw",
    .options = {show_options},
    .single_dash = true,
    .opens_operands = true,
    .run = run,
};
