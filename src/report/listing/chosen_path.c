#include "report/listing/chosen_path.h"

#include "analysis/path_search.h"
#include "base/lines.h"

#include <inttypes.h>

static bool find_by_name(Program *program, Text wanted, uint32_t *found, Error *error)
{
    Suggestion suggestion = {.typed = wanted.data};
    uint32_t matches = 0;
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Text name = program_name(program, function);
        const bool lacks_parameters =
            name.length > wanted.length && text_starts_with(name, wanted.data) && name.data[wanted.length] == '(';
        if (text_equal(name, wanted) || lacks_parameters) {
            *found = function;
            matches++;
        }
        suggestion_offer(&suggestion, name.data);
    }
    const char *module = program->name;
    if (matches > 1)
        return FAIL(error, STATUS_USAGE, "%s defines %u functions named '%.*s'; give the symbol or the ID, such as #%u",
                    module, matches, TEXT_ARGS(wanted), *found + 1);
    if (!matches && suggestion.best)
        return FAIL(error, STATUS_USAGE, "%s defines no function '%.*s'. Did you mean '%s'?", module, TEXT_ARGS(wanted),
                    suggestion.best);
    return matches || FAIL(error, STATUS_USAGE, "%s defines no function '%.*s'; 'pathprof functions' lists them",
                           module, TEXT_ARGS(wanted));
}

static bool find_function(Program *program, Text wanted, uint32_t *found, Error *error)
{
    for (*found = 0; *found < program->function_count; ++*found)
        if (text_equal(program_symbol(program, *found), wanted))
            return true;
    uint64_t id;
    if (!text_to_number(text_of(wanted.data + (wanted.data[0] == '#')), 10, &id) || !id || id > program->function_count)
        return find_by_name(program, wanted, found, error);
    *found = (uint32_t)id - 1;
    return true;
}

static bool fail_as_ambiguous(Profile *profile, const ChosenPath *chosen, Error *error)
{
    return FAIL(error, STATUS_UNSUPPORTED,
                "%s: path %" PRIu64
                " of %.*s is ambiguous: LLVM's 32-bit numbering gives that number to several paths, so none "
                "can be marked; leave out --path to see the counts that are known",
                profile_name(profile).data, chosen->number,
                TEXT_ARGS(program_name(profile->program, chosen->function)));
}

/* The route may have run under any of its numbers, or be one reading of an ambiguous one. */
static void count_route(Profile *profile, ChosenPath *chosen)
{
    const Twins twins = twins_find(profile->arena, chosen->route->numbering);
    const uint64_t identity = route_identity(chosen->route, &twins);
    size_t count;
    profile_routes(profile);
    for (const Path *path = profile_routes_of(profile, chosen->function, &count), *end = path + count; path < end;
         path++) {
        for (const Route *reading = path->readings; reading < path->readings + path->reading_count; reading++) {
            if (route_identity(reading, &twins) != identity)
                continue;
            if (path_route(path))
                chosen->measured = path;
            count_add_to(&chosen->count, path_route(path) ? path_count(path) : (Count){.notes = NOTE_PARTIAL});
        }
    }
}

/* A number that the profile holds stands for the route that it was found to be. Any other is taken whole. */
static bool find_route(Profile *profile, ChosenPath *chosen, Error *error)
{
    Arena *arena = profile->arena;
    Program *program = profile->program;
    const bool has_paths = profile->kinds & KIND_BIT(KIND_PATH);
    const Numbering *numbering = has_paths
                                     ? program_numbering(program, chosen->function, profile->is_early, arena, arena)
                                     : path_search_numbering(program, chosen->function, arena);
    size_t count, place = 0;
    const Path *paths = profile_paths_of(profile, chosen->function, &count);
    while (place < count && paths[place].number != chosen->number)
        place++;
    if (numbering->has_escaped || (place < count && !path_route(&paths[place])))
        return fail_as_ambiguous(profile, chosen, error);
    if (chosen->number >= numbering->possible)
        return FAIL(error, STATUS_USAGE,
                    "%.*s has no path %" PRIu64 ", only 0 to %" PRIu64 "; 'pathprof paths' lists those that ran",
                    TEXT_ARGS(program_name(program, chosen->function)), chosen->number, numbering->possible - 1);
    const Route route = place < count ? *path_route(&paths[place]) : route_of_number(numbering, chosen->number, arena);
    chosen->route = COPY_ARRAY(arena, &route, 1);
    chosen->count.notes = has_paths ? 0 : NOTE_UNKNOWN;
    if (!has_paths)
        return true;
    count_route(profile, chosen);
    const ProgramCounts *counts = profile_count(profile, KIND_PATH, COUNT_TOTALS, error);
    chosen->may_have_begun = counts && count_may_be_positive(counts->functions[chosen->function].unfinished);
    return counts != nullptr;
}

const ChosenPath *chosen_path_find(Profile *profile, const char *function_and_number, Error *error)
{
    ChosenPath *chosen = NEW(profile->arena, ChosenPath);
    const char *colon = strrchr(function_and_number, ':');
    if (!colon || colon == function_and_number || !text_to_number(text_of(colon + 1), 10, &chosen->number)) {
        error_set(error, STATUS_USAGE, "--path takes a function and a path number, such as main:0, not '%s'",
                  function_and_number);
        return nullptr;
    }
    const Text name = text_copy(profile->arena, (Text){function_and_number, (size_t)(colon - function_and_number)});
    if (!find_function(profile->program, name, &chosen->function, error) ||
        !program_load(profile->program, &chosen->function, 1, LOAD_GRAPHS, error) ||
        !find_route(profile, chosen, error))
        return nullptr;
    chosen->steps = NEW_ARRAY(profile->arena, uint32_t, chosen->route->numbering->graph->block_count);
    uint32_t step = 0;
    for (RouteWalk walk = route_walk(chosen->route); route_next_block(&walk);)
        chosen->steps[walk.block] = ++step;
    return chosen;
}
