#include "base/clean.h"
#include "cli/table_verb.h"

enum { MOST_PROGRAMS_LISTED = 50 };

/* The table may be cut short, so this names every program in the files. */
static void put_programs(Writer *out, const Profile *profile)
{
    typedef struct {
        const Run *first;
        size_t count;
    } Tally;
    Tally *programs = NEW_ARRAY(profile->arena, Tally, (size_t)profile->program_count + 1);
    for (size_t i = profile->runs.count; i--;)
        programs[profile->runs.items[i].program] =
            (Tally){.first = &profile->runs.items[i], .count = programs[profile->runs.items[i].program].count + 1};
    put_format(out, "\n%zu runs of %u programs; --program N chooses one:\n", profile->runs.count,
               profile->program_count);
    for (uint32_t i = 1; i <= MIN(profile->program_count, MOST_PROGRAMS_LISTED); i++) {
        const Text name = run_program_name(profile, programs[i].first);
        put_format(out, "%4u  ", i);
        put_clean(out, name.length ? name : text_of("(no command line)"));
        put_format(out, ": %zu run%s, ", programs[i].count, plural(programs[i].count));
        put_kinds(out, programs[i].first->kinds, " and ");
        put_format(out, ", size %u\n", programs[i].first->size);
    }
}

static bool run(Invocation *call)
{
    TableOptions options;
    TableRequest request;
    Table table;
    if (!table_request_open(call, MODULE_OPTIONAL, true, &options, &request) ||
        !runs_table(&request, &table, call->error))
        return false;
    Writer *out = invocation_output(call);
    if (!out || !table_write(call->arena, &table, &options, out, call->error))
        return false;
    if (options.format == FORMAT_TEXT && !options.columns && request.profile->program_count > 1)
        put_programs(out, request.profile);
    return true;
}

const Verb verb_runs = {
    .name = "runs",
    .summary = "The runs in the files, their programs, and whether each fits the module",
    .operands = "[MODULE] [PROFILE]...",
    .example = "pathprof runs llvmprof.out",
    .options = {table_options, filter_options, profile_options},
    .run = run,
};
