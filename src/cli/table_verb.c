#include "cli/table_verb.h"

#include "report/trust_notes.h"

const Option flow_options[] = {
    {"flow", 0, "WEIGHT", "weigh paths by count, branches or instructions (default: instructions, given a module)"},
    {},
};

bool options_read_weight(Invocation *call, bool has_module, Weight *weight)
{
    unsigned choice = has_module ? WEIGHT_INSTRUCTIONS : WEIGHT_COUNT;
    if (!option_choice(call, "flow", weight_names, &choice))
        return false;
    *weight = (Weight)choice;
    return has_module || choice == WEIGHT_COUNT ||
           FAIL_USAGE(call, "--flow %s needs the program's bitcode", weight_names[choice]);
}

void invocation_note_empty_filter(Invocation *call, const Filter *filter, const Profile *profile)
{
    if (filter_leaves_nothing(filter, profile) && !invocation_matches_nothing(call, profile))
        notes_add(&call->notes, "%s", call->error->message);
}

bool table_request_open(Invocation *call, ModuleNeed need, bool is_survey, TableOptions *options, TableRequest *request)
{
    ProfileOptions reading;
    *request = (TableRequest){.options = options, .notes = &call->notes};
    if (!options_read_table(call, options) || !options_read_profile(call, &reading))
        return false;
    request->lists_idle = !options->top;
    reading.is_survey = is_survey;
    reading.keeps_spread = option_given(call, "spread") || paths_table_wants_spread(options);
    request->profile = invocation_open_profile(call, need, &reading);
    if (!request->profile)
        return false;
    if (!is_survey)
        invocation_note_empty_filter(call, options->filter, request->profile);
    const Program *program = request->profile->program;
    SourceSearch *sources = NEW(call->arena, SourceSearch);
    request->sources = program ? sources : nullptr;
    return options_read_weight(call, program, &request->weight) &&
           (!program || options_read_sources(call, program, sources));
}

bool table_request_write(Invocation *call, const TableRequest *request, TableMaker make)
{
    Table table;
    if (!make(request, &table, call->error))
        return false;
    Writer *out = invocation_output(call);
    return out && table_write(call->arena, &table, request->options, out, call->error) &&
           trust_notes_add(request->profile, KIND_BIT(request->kind), &call->notes, call->error);
}

bool table_verb_run(Invocation *call, TableMaker make, Purpose purpose, bool counters_stand_in)
{
    TableOptions options;
    TableRequest request;
    if (!table_request_open(call, counters_stand_in ? MODULE_OPTIONAL : MODULE_REQUIRED, false, &options, &request))
        return false;
    if (request.profile->program) {
        request.kind = invocation_choose_kind(call, request.profile, purpose);
        return table_request_write(call, &request, make);
    }
    const KindSet edges = KIND_BIT(KIND_EDGE) | KIND_BIT(KIND_OPTIMAL_EDGE),
                  blocks = KIND_BIT(KIND_BLOCK) | KIND_BIT(KIND_TRACE);
    const KindSet usable = request.profile->kinds & (purpose == FOR_EDGES ? edges : blocks);
    request.kind = kind_best_for(purpose, usable);
    if (usable && options.filter)
        return FAIL_USAGE(call,
                          "--function and --exclude need the module to tell which function each counter belongs to");
    return usable ? table_request_write(call, &request, counters_table) : invocation_lacks_module(call);
}
