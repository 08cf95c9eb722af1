#include "cli/profraw_verbs.h"

#include "cli/invocation.h"
#include "profraw/tables/facts.h"
#include "profraw/tables/tables.h"

ProfrawNames *profraw_names_for(Invocation *call)
{
    ProfrawNames *names = NEW(call->arena, ProfrawNames);
    *names = (ProfrawNames){.arena = call->arena, .pool = call->pool};
    return names;
}

bool profraw_refuse_legacy_options(Invocation *call)
{
    static const char *const names[] = {"run",
                                        "program",
                                        "kind",
                                        "flow",
                                        "force",
                                        "keep-going",
                                        "wide",
                                        "scale",
                                        "early-termination",
                                        "no-early-termination"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (option_given(call, names[i]))
            return FAIL_USAGE(call, "--%s is for llvmprof.out, not modern profiles", names[i]);
    return true;
}

static const char unmatched[] = "no function passes --function and --exclude";

bool profraw_fail_as_unmatched(Invocation *call)
{
    return FAIL(call->error, STATUS_MISFIT, "%s: %s, so nothing was tested; 'pathprof functions' lists the names",
                input_name(call->profiles.items[0]), unmatched);
}

static bool note_if_unmatched(Invocation *call, const ProfrawProfile *profile)
{
    const Filter *filter;
    if (!options_read_filter(call, &filter))
        return false;
    if (filter && !profraw_totals_of_chosen(call->arena, profile, filter).functions)
        notes_add(&call->notes, "%s", unmatched);
    return true;
}

/* Returns the finished sum of some of the profiles, or null. */
static ProfrawSum *load(Invocation *call, ProfrawNames *names, size_t first, size_t count)
{
    if (!profraw_refuse_legacy_options(call))
        return nullptr;
    ProfrawSum *sum = profraw_sum_new(call->arena, names);
    for (size_t i = first; i < first + count; i++)
        if (!profraw_sum_add_file(sum, call->profiles.items[i], 1, call->error))
            return nullptr;
    profraw_sum_finish(sum, &call->notes);
    return sum;
}

bool profraw_run_functions(Invocation *call)
{
    const ProfrawSum *sum = load(call, profraw_names_for(call), 0, call->profiles.count);
    if (!sum || !note_if_unmatched(call, &sum->total))
        return false;
    const Table table = profraw_functions_table(call->arena, &sum->total, false);
    return invocation_write_table(call, &table);
}

/* Writes the table, with the introduction before it in the text format. */
static bool write_with_introduction(Invocation *call, const Table *table, Text introduction)
{
    TableOptions options;
    Writer rows = writer_to_memory(call->arena);
    if (!options_read_table(call, &options))
        return false;
    if (options.format != FORMAT_TEXT)
        return invocation_write_table(call, table);
    Writer *out = table_write(call->arena, table, &options, &rows, call->error) ? invocation_output(call) : nullptr;
    if (out) {
        put_text(out, introduction);
        put_text(out, table->row_count ? writer_text(&rows) : text_of("None.\n"));
    }
    return out != nullptr;
}

bool profraw_run_report(Invocation *call)
{
    const ProfrawSum *sum = load(call, profraw_names_for(call), 0, call->profiles.count);
    if (!sum || !note_if_unmatched(call, &sum->total))
        return false;
    Writer overview = writer_to_memory(call->arena);
    put_profraw_overview(call->arena, &overview, input_name(call->profiles.items[0]), call->profiles.count,
                         &sum->total);
    const Table table = profraw_functions_table(call->arena, &sum->total, true);
    return write_with_introduction(call, &table, writer_text(&overview));
}

static bool write_diff(Invocation *call, const ProfrawDiff *diff)
{
    if (option_given(call, "summary"))
        return invocation_write_table(call, &diff->summary);
    Writer introduction = writer_to_memory(call->arena);
    if (diff->function_count) {
        put_string(&introduction, "Overlap: ");
        put_decimal(&introduction, diff->overlap, 3);
        put_string(&introduction, "%\n\n");
    }
    put_string(&introduction, "Functions whose counters differ, by the change in their total\n\n");
    return write_with_introduction(call, &diff->changes, writer_text(&introduction));
}

bool profraw_run_diff(Invocation *call)
{
    const Filter *filter;
    double least_overlap = 0;
    if (!options_read_filter(call, &filter) || !option_percent(call, "fail-below", &least_overlap))
        return false;
    if (call->profiles.count != 2)
        return FAIL_USAGE(call, "diff takes two profiles, the old and the new; sum several with merge first");
    ProfrawNames *names = profraw_names_for(call);
    const ProfrawSum *old_sum = load(call, names, 0, 1), *new_sum = old_sum ? load(call, names, 1, 1) : nullptr;
    if (!new_sum || !profraw_sum_accepts(old_sum, &new_sum->total, input_name(call->profiles.items[1]), call->error))
        return false;
    const ProfrawDiff diff = profraw_diff(call->arena, old_sum, new_sum, filter);
    if (filter && !diff.function_count && option_given(call, "fail-below"))
        return profraw_fail_as_unmatched(call);
    if (filter && !diff.function_count)
        notes_add(&call->notes, "%s", unmatched);
    invocation_judge_overlap(call, diff.overlap, least_overlap);
    return write_diff(call, &diff);
}

/* Of a damaged file, what could be read is shown before the error. */
bool profraw_run_dump(Invocation *call)
{
    TableOptions options;
    if (call->profiles.count != 1)
        return FAIL_USAGE(call, "dump takes one profile");
    if (!profraw_refuse_legacy_options(call) || !options_read_table(call, &options))
        return false;
    if (!option_given(call, "top"))
        options.top = 0;
    ProfrawProfile profile;
    ProfrawOutline outline = {};
    Error failure;
    const bool whole =
        profraw_read(call->arena, profraw_names_for(call), call->profiles.items[0], &profile, &outline, &failure);
    const Table table = profraw_dump_table(call->arena, &profile, &outline);
    if (whole || outline.count) {
        Writer *out = invocation_output(call);
        if (!out || !table_write(call->arena, &table, &options, out, call->error))
            return false;
    }
    if (!whole)
        *call->error = failure;
    return whole;
}
