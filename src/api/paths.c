/* Paths as the library hands them out. */
#include "analysis/estimate.h"
#include "api/opened.h"
#include "model/decisions.h"

#include <assert.h>

static const Bounds no_bounds = {.least.notes = NOTE_UNKNOWN, .most.notes = NOTE_UNKNOWN};

static void describe_route(Arena *arena, const Route *route, pathprof_path *path)
{
    static const pathprof_path_end ends[] = {[ARC_PLAIN] = PATHPROF_AT_ENTRY,
                                             [ARC_EXIT] = PATHPROF_AT_EXIT,
                                             [ARC_LOOP] = PATHPROF_AT_LOOP,
                                             [ARC_CUT] = PATHPROF_AT_CUT,
                                             [ARC_CALL] = PATHPROF_AT_CALL};
    path->start = ends[route_start(route)];
    path->end = ends[route_end(route)];
    path->blocks = route_list_blocks(arena, route);
    path->block_count = route->block_count;
    path->instructions = route->instructions;
    IndexList decisions = {};
    VEC_RESERVE(arena, decisions, route->branches);
    for (RouteWalk walk = route_walk(route); route_next_decision(&walk);)
        VEC_PUSH(arena, decisions) = walk.arc->edge;
    path->decisions = decisions.items;
    path->decision_count = decisions.count;
}

static void set_counts(pathprof_path *result, const Path *path, Bounds bounds)
{
    result->count = public_count(path_count(path));
    result->least = public_count(bounds.least);
    result->most = public_count(bounds.most);
}

static pathprof_path public_path(Arena *arena, const Path *path, Bounds bounds)
{
    pathprof_path result = {.function = path->function, .number = (uint32_t)path->number, .whole_number = path->number};
    set_counts(&result, path, bounds);
    if (path_route(path))
        describe_route(arena, path_route(path), &result);
    return result;
}

static Bounds bounds_of(const ArcFlows *flows, const Path *path)
{
    return flows ? arc_flows_bound(flows, path_route(path)) : no_bounds;
}

static void add_function(pathprof_profile *opened, const Path *paths, size_t count, Arena *scratch)
{
    ArcFlows *flows = opened->profile->program ? arc_flows_of_paths(scratch, paths, count) : nullptr;
    size_t same = opened->paths.count;
    for (const Path *path = paths; path < paths + count; path++)
        VEC_PUSH(opened->arena, opened->paths) = public_path(opened->arena, path, bounds_of(flows, path));
    if (flows)
        arc_flows_join_twins(scratch, flows);
    size_t route_count;
    const Path *routes = profile_routes_of(opened->profile, paths->function, &route_count);
    /* A route shares its lists with the path whose number it goes by. */
    for (const Path *route = routes; route < routes + route_count; route++) {
        while (opened->paths.items[same].whole_number != route->number)
            same++;
        assert(same < opened->paths.count);
        pathprof_path result = opened->paths.items[same];
        set_counts(&result, route, bounds_of(flows, route));
        VEC_PUSH(opened->arena, opened->routes) = result;
    }
}

bool public_paths_list(pathprof_profile *opened, bool wants_estimates, Error *error)
{
    Profile *profile = opened->profile;
    Arena *scratch = arena_new(opened->arena);
    profile_routes(profile);
    for (size_t first = 0, count; first < profile->paths.count; first += count) {
        const Path *paths = profile_paths_of(profile, profile->paths.items[first].function, &count);
        add_function(opened, paths, count, scratch);
        arena_reset(scratch);
    }
    arena_free(scratch);
    if (!wants_estimates || !profile->program)
        return true;
    Estimates estimates;
    if (!estimate_paths(profile, kind_best_for(FOR_EDGES, profile->kinds), WEIGHT_INSTRUCTIONS, nullptr,
                        PATHPROF_MOST_ESTIMATES, &estimates, error))
        return false;
    for (const Estimate *estimate = estimates.list.items; estimate < VEC_END(estimates.list); estimate++)
        VEC_PUSH(opened->arena, opened->estimates) = public_path(opened->arena, &estimate->path, estimate->bounds);
    if (estimates.skipped)
        notes_add(&opened->notes, "%s: the counters allow no estimate of paths in %u function%s",
                  profile_name(profile).data, estimates.skipped, plural(estimates.skipped));
    return true;
}
