#include "cli/profraw_verbs.h"
#include "cli/table_verb.h"
#include "legacy/module_program.h"
#include "report/tables/diff_tables.h"
#include "report/trust_notes.h"

enum { LARGEST_PIPED_PROFILE = 1 << 30 };

static const Option own_options[] = {
    {"fail-below", 0, "PERCENT", "end with status 1 if the overlap is less"},
    {"summary", 0, nullptr, "only the overall figures, which formats other than text leave out otherwise"},
    {"run", 0, "N[-M],...", "given twice: the old runs, then the new; given once: the runs of both"},
    {},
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
                     : nullptr;
    }
    VEC_PUSH(call->arena, call->profiles) = second;
    return second;
}

static bool write_diff(Invocation *call, Diff *diff, TableOptions *options)
{
    SourceSearch sources[SIDE_COUNT];
    ChangeRows rows = {.diff = diff, .is_brief = table_is_brief(options)};
    for (size_t side = 0; side < SIDE_COUNT && diff->programs[side]; side++) {
        if (!options_read_sources(call, diff->programs[side], &sources[side]))
            return false;
        const bool shares_teller = side == SIDE_NEW && !diff->summary.has_two_programs;
        rows.tellers[side] = shares_teller ? rows.tellers[SIDE_OLD]
                                           : route_teller_new(call->arena, diff->programs[side], &sources[side]);
    }
    Writer *out = invocation_output(call);
    const Table summary = diff_summary_table(&diff->summary), changes = diff_changes_table(&rows);
    options->filter = nullptr;
    if (!out || option_given(call, "summary"))
        return out && table_write(call->arena, &summary, options, out, call->error);
    View movers;
    if (!table_select(call->arena, &changes, options, &movers, call->error))
        return false;
    if (options->format == FORMAT_TEXT) {
        if (!table_write(call->arena, &summary, &(TableOptions){}, out, call->error))
            return false;
        put_format(out, "\n%s: %zu of %zu %ss%s, by share of the flow\n\n",
                   options->sort ? "Changes" : "Largest movers", movers.row_count, changes.row_count,
                   unit_kind_name(diff->summary.unit), diff_has_totals(&diff->summary) ? " and whole functions" : "");
    }
    view_write(call->arena, &movers, out);
    return true;
}

/* The first module is the old build's. With only one, both sides get that. */
static bool open_operands(Invocation *call, Input *modules[SIDE_COUNT])
{
    size_t count = 0;
    for (size_t i = 0; i < call->operands.count; i++) {
        if (!invocation_open(call, call->operands.items[i]))
            return false;
        if (!call->module)
            continue;
        if (count == SIDE_COUNT)
            return FAIL_USAGE(call, "%s is a third module; give one, or the old build's and the new build's",
                              input_name(call->module));
        modules[SIDE_NEW] = modules[count++] = call->module;
        call->module = nullptr;
    }
    return !count || !call->profiles_are_profraw ||
           FAIL(call->error, STATUS_MISFIT,
                "%s: a modern profile does not match bitcode such as %s; give the profiles alone",
                input_name(call->profiles.items[0]), input_name(modules[SIDE_OLD]));
}

static bool open_profiles(Invocation *call, Input *const modules[SIDE_COUNT], Profile *profiles[SIDE_COUNT])
{
    ProfileOptions sides[SIDE_COUNT];
    if (!read_sides(call, sides) || (call->profiles.count == 1 && !open_twice(call)))
        return false;
    Program *program = nullptr;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        if (modules[side] && (side == SIDE_OLD || modules[side] != modules[SIDE_OLD]) &&
            !(program = module_program_open(call->arena, modules[side], call->pool, call->error)))
            return false;
        const InputList one = {.items = &call->profiles.items[side], .count = 1, .capacity = 1};
        profiles[side] = profile_open(call->arena, call->pool, program, &one, &sides[side], &call->notes, call->error);
        if (!profiles[side] ||
            !trust_notes_add(profiles[side], KIND_BIT(kind_best_for(FOR_PATHS, profiles[side]->kinds)), &call->notes,
                             call->error))
            return false;
    }
    return true;
}

static bool run(Invocation *call)
{
    Input *modules[SIDE_COUNT] = {};
    if (!open_operands(call, modules))
        return false;
    if (call->profiles_are_profraw)
        return profraw_run_diff(call);
    TableOptions options;
    Weight weight;
    double least_overlap = 0;
    Profile *profiles[SIDE_COUNT];
    if (!options_read_table(call, &options) || !option_percent(call, "fail-below", &least_overlap) ||
        !open_profiles(call, modules, profiles))
        return false;
    Diff diff;
    if (!options_read_weight(call, profiles[SIDE_OLD]->program && profiles[SIDE_NEW]->program, &weight) ||
        !diff_compute(&diff, profiles, weight, options.filter, &call->notes, call->error))
        return false;
    /* A test that compares nothing proves nothing. */
    const bool compares_nothing = options.filter && !diff.changes.count;
    if (compares_nothing && option_given(call, "fail-below"))
        return FAIL(
            call->error, STATUS_MISFIT,
            "--function and --exclude leave nothing that ran in either profile, so there is no overlap to test");
    if (compares_nothing)
        notes_add(&call->notes, "--function and --exclude leave nothing that ran in either profile");
    if (!write_diff(call, &diff, &options))
        return false;
    invocation_judge_overlap(call, diff.summary.comparison.overlap, least_overlap);
    return true;
}

const Verb verb_diff = {
    .name = "diff",
    .summary = "What changed between two profiles, of one build or of two",
    .operands = "[MODULE] OLD [NEW_MODULE] NEW",
    .example = "pathprof diff --fail-below 80 program.bc train.out reference.out",
    .options = {own_options, flow_options, source_options, table_options, filter_options, profile_options},
    .opens_operands = true,
    .run = run,
};
