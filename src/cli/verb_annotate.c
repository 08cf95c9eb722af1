#include "analysis/weight.h"
#include "cli/annotate.h"
#include "legacy/module_program.h"
#include "report/listing/listing.h"
#include "report/trust_notes.h"

enum { USUAL_TOP = 20 };

static const Option annotate_options[] = {
    {"ir", 0, nullptr, "show LLVM IR, not source; with no profile named, just print the module"},
    {"path", 0, "FUNCTION:N", "show one function, and mark its path N"},
    {"top", 0, "N", "show the N hottest functions, or all for 0 (default: 20)"},
    {"all", 0, nullptr, "show whole source files, or the whole module"},
    {},
};

static bool print_module(Invocation *call)
{
    const Filter *filter;
    if (!options_read_filter(call, &filter))
        return false;
    Program *program = module_program_open_as_text(call->arena, call->module, call->pool, call->error);
    if (!program)
        return false;
    IndexList functions = {};
    for (uint32_t function = 0; filter && function < program->function_count; function++)
        if (function_is_kept(filter, program, function))
            VEC_PUSH(call->arena, functions) = function;
    if (filter && !functions.count)
        return invocation_matches_nothing(call, nullptr);
    const CodeRequest request = {
        .is_whole = !filter, .functions = functions.items, .count = functions.count, .is_brief = true};
    Writer *out = invocation_output(call);
    return out && program_write_code(program, &request, out, call->error);
}

static bool choose_functions(Invocation *call, Listing *listing)
{
    uint64_t top = listing->is_whole ? 0 : USUAL_TOP;
    const Filter *filter;
    if (!option_number(call, "top", &top) || !options_read_filter(call, &filter))
        return false;
    if (listing->path && !listing->is_whole) {
        listing_add(listing, listing->path->function);
        return true;
    }
    listing_choose(listing, filter, (size_t)MIN(top, UINT32_MAX));
    return listing->functions.count || !filter || invocation_matches_nothing(call, listing->profile);
}

static bool prepare_listing(Invocation *call, Profile *profile, Kind kind, Listing *listing)
{
    const char *path = option_value(call, "path");
    *listing =
        (Listing){.profile = profile, .is_whole = option_given(call, "all"), .colour = invocation_wants_colour(call)};
    return (!path || (listing->path = chosen_path_find(profile, path, call->error))) &&
           (listing->counts = profile_count(profile, kind, COUNT_BLOCKS, call->error)) &&
           choose_functions(call, listing);
}

static bool write_ir(Invocation *call, const Listing *listing)
{
    Writer *out = invocation_output(call);
    return out && listing_write_ir(listing, out, call->error);
}

static bool write_source(Invocation *call, const Listing *listing)
{
    SourceSearch search;
    if (!options_read_sources(call, listing->profile->program, &search) ||
        !program_load(listing->profile->program, listing->functions.items, listing->functions.count, LOAD_DETAILS,
                      call->error))
        return false;
    if (!listing_has_lines(listing) && !program_has_code(listing->profile->program))
        return FAIL(call->error, STATUS_UNSUPPORTED,
                    "%s: there are no source lines for these functions; compile without -g0",
                    listing->profile->program->name);
    if (!listing_has_lines(listing)) {
        notes_add(&call->notes,
                  "%s: there are no source lines for these functions, so this is their IR; compile with -g",
                  input_name(call->module));
        return write_ir(call, listing);
    }
    /* The output is opened only when all sources have been read, so that it cannot replace one. */
    Writer text = writer_to_memory(call->arena);
    listing_write_source(listing, &search, &text);
    return invocation_write_text(call, writer_text(&text));
}

bool annotate_hot_code(Invocation *call, Profile *profile)
{
    Listing listing;
    return prepare_listing(call, profile, kind_best_for(FOR_EDGES, profile->kinds), &listing) &&
           (program_has_code(profile->program) ? write_ir : write_source)(call, &listing);
}

static bool run_annotate(Invocation *call)
{
    const bool wants_ir = option_given(call, "ir"), has_path = option_given(call, "path");
    const bool chooses = option_given(call, "top") || option_given(call, "function") || option_given(call, "exclude");
    if (chooses && (has_path || option_given(call, "all")))
        return FAIL_USAGE(call, "--%s does not go with --top, --function or --exclude", has_path ? "path" : "all");
    if (wants_ir && call->module && !call->profiles.count && !has_path && !option_given(call, "top"))
        return print_module(call);
    Profile *profile = invocation_open_profile(call, MODULE_REQUIRED, nullptr);
    Listing listing;
    return profile && prepare_listing(call, profile, invocation_choose_kind(call, profile, FOR_EDGES), &listing) &&
           (wants_ir ? write_ir : write_source)(call, &listing) &&
           trust_notes_add(profile, KIND_BIT(listing.counts->kind), &call->notes, call->error);
}

const Verb verb_annotate = {
    .name = "annotate",
    .summary = "Source or LLVM IR, with counts and branch shares",
    .operands = "FILE...",
    .example = "pathprof annotate --path longest_match:57 program.bc llvmprof.out",
    .options = {annotate_options, source_options, filter_options, profile_options},
    .run = run_annotate,
};
