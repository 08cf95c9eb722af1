#include "analysis/findings.h"
#include "base/clean.h"
#include "cli/profraw_verbs.h"
#include "cli/table_verb.h"
#include "model/run_notes.h"
#include "report/tables/check_table.h"

static const Option own_options[] = {
    {"strict", 0, nullptr, "fail on remarks too, such as abandoned calls"},
    {},
};

static void put_fit(Writer *out, const Profile *profile)
{
    size_t chosen = 0, used = 0;
    for (size_t i = 0; i < profile->runs.count; i++) {
        chosen += profile->runs.items[i].is_selected;
        used += !!profile->runs.items[i].used;
    }
    put_clean(out, profile_name(profile));
    put_format(out, ": %zu of %zu run%s ", used, chosen, plural(chosen));
    if (profile_has_module(profile)) {
        put_string(out, used == 1 ? "fits " : "fit ");
        put_clean(out, text_of(profile->program->name));
    } else if (profile->program) {
        put_string(out, used == 1 ? "is in use" : "are in use");
    } else {
        put_string(out, "can be summed; give the module to test the fit and the flow");
    }
    put_string(out, profile->is_early ? ", with early termination\n" : "\n");
    if (findings_compare_kinds(profile))
        put_string(out, "The paths and the edge counters were compared edge by edge.\n");
    else if (profile->program && profile->kinds & KIND_BIT(KIND_PATH) && profile->kinds & KIND_BIT(KIND_EDGE))
        put_string(
            out, "The paths and the edge counters are of runs with different arguments, so they were not compared.\n");
}

static bool write_findings(Invocation *call, const Table *table, const TableRequest *request, Verdict verdict)
{
    TableOptions options = *request->options;
    options.filter = nullptr;
    options.top = option_given(call, "top") ? options.top : 0;
    Writer *out = invocation_output(call);
    if (!out || options.format != FORMAT_TEXT)
        return out && table_write(call->arena, table, &options, out, call->error);
    put_fit(out, request->profile);
    if (table->row_count) {
        put_char(out, '\n');
        if (!table_write(call->arena, table, &options, out, call->error))
            return false;
        put_char(out, '\n');
    }
    put_format(out, "%zu error%s, %zu warning%s, %zu remark%s\n", verdict.errors, plural(verdict.errors),
               verdict.warnings, plural(verdict.warnings), verdict.remarks, plural(verdict.remarks));
    return true;
}

static bool run(Invocation *call)
{
    TableOptions options;
    TableRequest request;
    ProfileOptions reading;
    if (!options_read_profile(call, &reading) || !table_request_open(call, MODULE_OPTIONAL, true, &options, &request))
        return false;
    Profile *profile = request.profile;
    if (profile->kinds && filter_leaves_nothing(options.filter, profile))
        return invocation_matches_nothing(call, profile);
    Table table;
    Verdict verdict;
    /* Loading every graph tests an instrumented module against all of its own constants. */
    if ((profile->program && !program_load(profile->program, nullptr, 0, LOAD_GRAPHS, call->error)) ||
        !check_table(&request, &table, &verdict, call->error) || !write_findings(call, &table, &request, verdict))
        return false;
    if (!profile->kinds)
        return runs_fail_as_unusable(profile, &reading, call->error);
    runs_name_suspects(profile, &call->notes);
    call->verdict_is_negative = verdict.errors || verdict.warnings || (verdict.remarks && option_given(call, "strict"));
    return true;
}

const Verb verb_check = {
    .name = "check",
    .summary = "Whether a profile fits a module and how far to trust it; status 1 if not fully",
    .operands = "[MODULE] [PROFILE]...",
    .example = "pathprof check program.bc llvmprof.out",
    .options = {own_options, table_options, filter_options, profile_options},
    .run = run,
    .run_profraw = profraw_run_check,
};
