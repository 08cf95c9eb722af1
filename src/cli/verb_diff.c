#include "cli/profraw_verbs.h"
#include "cli/table_verb.h"
#include "report/tables/diff_tables.h"
#include "report/trust_notes.h"

enum { LARGEST_PIPED_PROFILE = 1 << 30 };

static const Option own_options[] = {
    {"fail-below", 0, "PERCENT", "end with status 1 if the overlap is less"},
    {"summary", 0, NULL, "only the overall figures, which formats other than text leave out otherwise"},
    {"run", 0, "N[-M],...", "given twice: the old runs, then the new; given once: the runs of both"},
    {0},
};

static bool read_sides(Invocation *call, ProfileOptions sides[SIDE_COUNT])
{
    if (!options_read_profile(call, &sides[SIDE_NEW]))
        return false;
    sides[SIDE_OLD] = sides[SIDE_NEW];
    size_t selections = 0;
    for (size_t i = 0; i < call->given.count; i++)
        if (!strcmp(call->given.items[i].option->name, "run") && !selections++ &&
            !parse_run_ranges(call, call->given.items[i].value, &sides[SIDE_OLD]))
            return false;
    if (selections == SIDE_COUNT && !invocation_require_profile(call))
        return false;
    return (selections <= SIDE_COUNT &&
            (call->profiles.count == SIDE_COUNT || (call->profiles.count == 1 && selections == SIDE_COUNT))) ||
           FAIL_USAGE(call, "diff compares two profiles, or two choices of runs in one: --run 1 --run 2");
}

/* One file is read once for each side. A pipe cannot be, so it is kept in memory. */
static bool open_twice(Invocation *call)
{
    Input *first = call->profiles.items[0], *second;
    const char *name = input_name(first);
    struct stat file;
    if (!stat(name, &file) && S_ISREG(file.st_mode) && input_is_same_file(first, &file)) {
        second = input_open(call->arena, name, call->error);
    } else {
        Bytes bytes;
        second = input_read_whole(first, LARGEST_PIPED_PROFILE, &bytes, call->error)
                     ? input_from_memory(call->arena, name, bytes)
                     : NULL;
    }
    VEC_PUSH(call->arena, call->profiles) = second;
    return second;
}

static bool write_diff(Invocation *call, Diff *diff, TableOptions *options)
{
    Writer *out = invocation_output(call);
    SourceSearch sources;
    if (diff->program && !options_read_sources(call, diff->program, &sources))
        return false;
    diff->teller = diff->program ? route_teller_new(call->arena, diff->program, &sources) : NULL;
    diff->is_brief = table_is_brief(options);
    const Table summary = diff_summary_table(diff), changes = diff_changes_table(diff);
    options->filter = NULL;
    if (!out || option_given(call, "summary"))
        return out && table_write(call->arena, &summary, options, out, call->error);
    View movers;
    if (!table_select(call->arena, &changes, options, &movers, call->error))
        return false;
    if (options->format == FORMAT_TEXT) {
        if (!table_write(call->arena, &summary, &(TableOptions){0}, out, call->error))
            return false;
        put_format(out, "\n%s: %zu of %zu %ss, by share of the flow\n\n", options->sort ? "Changes" : "Largest movers",
                   movers.row_count, changes.row_count, diff_unit_name(diff));
    }
    view_write(call->arena, &movers, out);
    return true;
}

static bool run(Invocation *call)
{
    TableOptions options;
    ProfileOptions sides[SIDE_COUNT];
    Weight weight;
    Program *program;
    double least_overlap = 0;
    if (!options_read_table(call, &options) || !option_percent(call, "fail-below", &least_overlap) ||
        !read_sides(call, sides) || (call->profiles.count == 1 && !open_twice(call)) ||
        !invocation_open_module(call, &program))
        return false;
    Profile *profiles[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const InputList one = {&call->profiles.items[side], 1, 1};
        profiles[side] = profile_open(call->arena, call->pool, program, &one, &sides[side], &call->notes, call->error);
        if (!profiles[side] ||
            !trust_notes_add(profiles[side], KIND_BIT(kind_best_for(FOR_PATHS, profiles[side]->kinds)), &call->notes,
                             call->error))
            return false;
    }
    Diff diff;
    if (!options_read_weight(call, profiles[SIDE_OLD]->program && profiles[SIDE_NEW]->program, &weight) ||
        !diff_compute(&diff, profiles, weight, options.filter, &call->notes, call->error))
        return false;
    /* A test that compares nothing proves nothing. */
    const bool compares_nothing = options.filter && !diff.comparison.changes.count;
    if (compares_nothing && option_given(call, "fail-below"))
        return FAIL(
            call->error, STATUS_MISFIT,
            "--function and --exclude leave nothing that ran in either profile, so there is no overlap to test");
    if (compares_nothing)
        notes_add(&call->notes, "--function and --exclude leave nothing that ran in either profile");
    if (!write_diff(call, &diff, &options))
        return false;
    invocation_judge_overlap(call, diff.comparison.overlap, least_overlap);
    return true;
}

const Verb verb_diff = {
    .name = "diff",
    .summary = "What changed between two profiles of one program",
    .operands = "[MODULE] OLD NEW",
    .example = "pathprof diff --fail-below 80 program.bc train.out reference.out",
    .options = {own_options, flow_options, source_options, table_options, filter_options, profile_options},
    .run = run,
    .run_profraw = profraw_run_diff,
};
