#include "cli/viewer_output.h"

#include "report/export/export.h"
#include "report/trust_notes.h"

#include <unistd.h>

typedef struct {
    const char *name;
    Exporter write;
    Purpose purpose;
    uint64_t usual_top; /* how many functions it has unless the user chooses; 0 for all */
    bool is_binary;
} Viewer;

const Option graph_options[] = {
    {"path", 0, "FUNCTION:N", "for dot: draw one function, and mark its path N"},
    {"neighbours", 0, nullptr, "with --path: draw only the path and the blocks next to it"},
    {"top", 0, "N", "for dot: draw the N hottest functions, or all for 0 (default: 5, or all that match)"},
    {},
};

bool export_check_options(Invocation *call, const char *format)
{
    const bool has_filter = option_given(call, "function") || option_given(call, "exclude");
    const bool has_path = option_given(call, "path"), has_top = option_given(call, "top");
    if ((has_path || has_top) && strcmp(format, "dot") != 0)
        return FAIL_USAGE(call, "--path and --top go only with --to dot");
    if (option_given(call, "neighbours") && !has_path)
        return FAIL_USAGE(call, "--neighbours needs --path");
    if (has_filter && (!strcmp(format, "edge") || !strcmp(format, "block")))
        return FAIL_USAGE(call, "--to %s has a counter for everything, so it takes no --function or --exclude", format);
    return !has_path || !(has_filter || has_top) ||
           FAIL_USAGE(call, "--path does not go with --top, --function or --exclude");
}

static bool choose_functions(Invocation *call, Export *job, uint64_t usual_top)
{
    Listing *listing = &job->listing;
    if (option_given(call, "path")) {
        if (!(listing->path = chosen_path_find(listing->profile, option_value(call, "path"), call->error)))
            return false;
        listing_add(listing, listing->path->function);
        return true;
    }
    uint64_t top = option_given(call, "function") ? 0 : usual_top;
    if (!option_number(call, "top", &top) || !options_read_filter(call, &job->filter))
        return false;
    listing_choose(listing, job->filter, (size_t)MIN(top, UINT32_MAX));
    if (listing->left_out)
        notes_add(&call->notes, "%s: these are the %zu hottest functions; --top or --function draws others",
                  listing->profile->program->name, listing->functions.count);
    return listing->functions.count || !job->filter || invocation_matches_nothing(call, listing->profile);
}

static bool run_exporter(Invocation *call, Profile *profile, const Viewer *viewer)
{
    SourceSearch sources;
    Export job = {.listing.profile = profile,
                  .sources = &sources,
                  .notes = &call->notes,
                  .draws_only_near_path = option_given(call, "neighbours")};
    const Kind kind = invocation_choose_kind(call, profile, viewer->purpose);
    /* The output is opened only when all sources have been read, so that it cannot replace one. */
    Writer contents = writer_to_memory(call->arena);
    if (!options_read_sources(call, profile->program, &sources) ||
        !(job.listing.counts = profile_count(profile, kind, COUNT_BLOCKS, call->error)) ||
        !choose_functions(call, &job, viewer->usual_top) ||
        !program_load(profile->program, job.listing.functions.items, job.listing.functions.count, LOAD_DETAILS,
                      call->error) ||
        !viewer->write(&job, &contents, call->error) ||
        !trust_notes_add(profile, KIND_BIT(kind), &call->notes, call->error))
        return false;
    Writer *out = invocation_output(call);
    if (out && viewer->is_binary && isatty(out->descriptor))
        return FAIL_USAGE(call, "%s's format is binary; name a file with -o", viewer->name);
    if (out)
        put_text(out, writer_text(&contents));
    return out;
}

bool export_dot(Invocation *call, Profile *profile)
{
    static const Viewer dot = {.name = "dot", .write = export_write_dot, .purpose = FOR_EDGES, .usual_top = 5};
    return run_exporter(call, profile, &dot);
}

bool export_pprof(Invocation *call, Profile *profile)
{
    static const Viewer pprof = {.name = "pprof", .write = export_write_pprof, .purpose = FOR_PATHS, .is_binary = true};
    return run_exporter(call, profile, &pprof);
}

bool export_callgrind(Invocation *call, Profile *profile)
{
    static const Viewer callgrind = {.name = "callgrind", .write = export_write_callgrind, .purpose = FOR_BLOCKS};
    return run_exporter(call, profile, &callgrind);
}

bool export_lcov(Invocation *call, Profile *profile)
{
    static const Viewer lcov = {.name = "lcov", .write = export_write_lcov, .purpose = FOR_BLOCKS};
    return run_exporter(call, profile, &lcov);
}
