#include "cli/instr_verbs.h"

#include "base/clean.h"
#include "cli/options.h"
#include "report/instr_facts.h"
#include "report/instr_tables.h"

InstrNames *instr_names_for(Invocation *call)
{
    InstrNames *names = NEW(call->arena, InstrNames);
    *names = (InstrNames){call->arena, call->pool};
    return names;
}

/* Returns the finished sum of some of the profiles, or NULL. */
static InstrSum *load(Invocation *call, InstrNames *names, size_t first, size_t count)
{
    if (option_given(call, "run")) {
        error_set(call->error, STATUS_USAGE,
                  "a modern profile does not keep its runs apart, so --run cannot choose one");
        return NULL;
    }
    InstrSum *sum = instr_sum_new(call->arena, names);
    for (size_t i = first; i < first + count; i++)
        if (!instr_sum_add_file(sum, call->profiles.items[i], 1, call->error))
            return NULL;
    instr_sum_finish(sum, &call->notes);
    return sum;
}

bool instr_run_functions(Invocation *call)
{
    const InstrSum *sum = load(call, instr_names_for(call), 0, call->profiles.count);
    if (!sum)
        return false;
    const Table table = instr_functions_table(call->arena, &sum->total, false);
    return invocation_write_table(call, &table);
}

static void put_overview(Invocation *call, const InstrProfile *total, Writer *out)
{
    put_string(out, "Profile: ");
    put_clean(out, text_of(input_name(call->profiles.items[0])));
    if (call->profiles.count > 1)
        put_format(out, " and %zu more", call->profiles.count - 1);
    else
        put_format(out, ", %.*s", TEXT_ARGS(instr_describe_format(call->arena, total)));
    put_format(out, "\nInstrumentation: %s\n", instr_describe_flags(call->arena, total->flags).data);
    const InstrTally tally = instr_tally_of(total);
    put_instr_tally(out, &tally);
    put_string(out, "\nHot functions, by the total of their counters\n\n");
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
    Writer *out = table_write(call->arena, table, &options, &rows, call->error) ? invocation_output(call) : NULL;
    if (out) {
        put_text(out, introduction);
        put_text(out, table->row_count ? writer_text(&rows) : text_of("None.\n"));
    }
    return out != NULL;
}

bool instr_run_report(Invocation *call)
{
    const InstrSum *sum = load(call, instr_names_for(call), 0, call->profiles.count);
    if (!sum)
        return false;
    Writer overview = writer_to_memory(call->arena);
    put_overview(call, &sum->total, &overview);
    const Table table = instr_functions_table(call->arena, &sum->total, true);
    return write_with_introduction(call, &table, writer_text(&overview));
}

bool instr_run_diff(Invocation *call)
{
    if (call->profiles.count != 2)
        return FAIL_USAGE(call, "diff takes two profiles, the old and the new; sum several with merge first");
    InstrNames *names = instr_names_for(call);
    const InstrSum *old_sum = load(call, names, 0, 1), *new_sum = old_sum ? load(call, names, 1, 1) : NULL;
    if (!new_sum || !instr_sum_accepts(old_sum, &new_sum->total, input_name(call->profiles.items[1]), call->error))
        return false;
    const Table table = instr_diff_table(call->arena, old_sum, new_sum);
    return write_with_introduction(call, &table,
                                   text_of("Functions whose counters differ, by the change in their total\n\n"));
}

/* Of a damaged file, what could be read is shown before the error. */
bool instr_run_dump(Invocation *call)
{
    TableOptions options;
    if (call->profiles.count != 1)
        return FAIL_USAGE(call, "dump takes one profile");
    if (!options_read_table(call, &options))
        return false;
    if (!option_given(call, "top"))
        options.top = 0;
    InstrProfile profile;
    InstrOutline outline = {0};
    Error failure;
    const bool whole =
        instr_read(call->arena, instr_names_for(call), call->profiles.items[0], &profile, &outline, &failure);
    const Table table = instr_dump_table(call->arena, &profile, &outline);
    if (whole || outline.count) {
        Writer *out = invocation_output(call);
        if (!out || !table_write(call->arena, &table, &options, out, call->error))
            return false;
    }
    if (!whole)
        *call->error = failure;
    return whole;
}
