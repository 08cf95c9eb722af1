#include "model/routes.h"

#include <assert.h>
#include <float.h>

Twins twins_find(Arena *arena, const Numbering *numbering)
{
    const uint32_t count = numbering->nodes[0].arc_count;
    const Twins twins = {.leaders = NEW_RAW_ARRAY(arena, uint32_t, count),
                         .next = NEW_RAW_ARRAY(arena, uint32_t, count)};
    Map leaders = {};
    for (uint32_t index = 0; index < count; index++) {
        const Arc *arc = &numbering->arcs[index];
        const uint64_t start = (uint64_t)arc->kind << 32 | arc->target;
        twins.leaders[index] = arc_starts_at_joint(arc) ? map_get_or_put(arena, &leaders, start, index) : index;
        twins.next[index] = NONE;
    }
    /* From the last back, each goes in right after its leader, which leaves them in order. */
    for (uint32_t index = count; index--;) {
        if (twins.leaders[index] != index) {
            twins.next[index] = twins.next[twins.leaders[index]];
            twins.next[twins.leaders[index]] = index;
        }
    }
    return twins;
}

static void add_twin(Arena *arena, Path *route, const Path *twin)
{
    PathNumbers *numbers = NEW(arena, PathNumbers);
    if (route->numbers)
        *numbers = *route->numbers;
    else
        VEC_PUSH(arena, *numbers) = route->number;
    VEC_PUSH(arena, *numbers) = twin->number;
    route->numbers = numbers;
    route->count = saturating_add(route->count, twin->count);
    route->notes |= twin->notes;
    /* The two may have peaked in different runs. */
    if (route->spread)
        route->spread = COPY_ARRAY(arena,
                                   (&(Spread){.runs = route->spread->runs,
                                              .total = route->count,
                                              .mean = route->spread->mean + twin->spread->mean,
                                              .has_only_mean = true}),
                                   1);
}

static void add_function(Profile *profile, const Path *paths, size_t count, Arena *scratch)
{
    const Numbering *numbering = profile->program->functions[paths->function].numberings[profile->is_early];
    const Twins twins = twins_find(scratch, numbering);
    PathList *routes = &profile->routes;
    assert(routes->items);
    Map places = {};
    for (const Path *path = paths; path < paths + count; path++) {
        const Route *route = path_route(path);
        uint32_t place = (uint32_t)routes->count;
        if (route && twins.next[twins.leaders[route->first_arc]] != NONE)
            place = map_get_or_put(scratch, &places, route_identity(route, &twins), place);
        if (place == routes->count)
            routes->items[routes->count++] = *path;
        else
            add_twin(profile->arena, &routes->items[place], path);
    }
}

const PathList *profile_routes(Profile *profile)
{
    if (profile->routes.items)
        return &profile->routes;
    if (!profile->program) {
        profile->routes = profile->paths;
        return &profile->routes;
    }
    VEC_RESERVE(profile->arena, profile->routes, profile->paths.count + 1);
    Arena *scratch = arena_new(profile->arena);
    for (size_t first = 0, count; first < profile->paths.count; first += count) {
        const Path *paths = profile_paths_of(profile, profile->paths.items[first].function, &count);
        add_function(profile, paths, count, scratch);
        arena_reset(scratch);
    }
    arena_free(scratch);
    return &profile->routes;
}

const Path *profile_routes_of(const Profile *profile, uint32_t function, size_t *count)
{
    assert(profile->routes.items);
    return path_list_find(&profile->routes, function, count);
}

Magnitude magnitude_add(Magnitude a, Magnitude b)
{
    return (Magnitude){.exact = saturating_add(a.exact, b.exact), .rough = MIN(a.rough + b.rough, DBL_MAX)};
}

Magnitude routes_possible(const Numbering *numbering, Arena *scratch)
{
    static const Magnitude one = {.exact = 1, .rough = 1};
    const Graph *graph = numbering->graph;
    Magnitude *routes = NEW_ARRAY(scratch, Magnitude, graph->block_count), total = {};
    bool *starts_paths = NEW_ARRAY(scratch, bool, graph->block_count);
    starts_paths[0] = true;
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        Magnitude sum = graph_degree(graph, block) ? (Magnitude){} : one;
        if (numbering->is_early && graph->blocks[block].flags & BLOCK_HAS_CALL)
            sum = magnitude_add(sum, one);
        for (uint32_t slot = 0; slot < graph_degree(graph, block); slot++) {
            /* All else that a block leads to comes before it in the order. */
            const uint32_t target = graph_successor(graph, block, slot);
            const bool is_back_edge = !routes[target].exact;
            starts_paths[target] |= is_back_edge;
            sum = magnitude_add(sum, is_back_edge ? one : routes[target]);
        }
        routes[block] = sum;
        if (starts_paths[block])
            total = magnitude_add(total, sum);
    }
    return total;
}
