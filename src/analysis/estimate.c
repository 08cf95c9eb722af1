#include "analysis/estimate.h"

/* A route has the numbers of those of its twin starts that have flow. */
static const PathNumbers *list_numbers(Arena *arena, const ArcFlows *flows, const Route *route)
{
    if (flows->twins.next[route->first_arc] == NONE)
        return nullptr;
    PathNumbers *numbers = NEW(arena, PathNumbers);
    for (uint32_t twin = route->first_arc; twin != NONE; twin = flows->twins.next[twin])
        if (flows->own[twin].most)
            VEC_PUSH(arena, *numbers) = route_number_by(route, twin);
    return numbers;
}

static Estimate estimate_of(Arena *arena, const Candidate *candidate, Arena *scratch)
{
    const ArcFlows *flows = candidate->flows;
    Route *route = NEW(arena, Route);
    *route = route_of_number(flows->numbering, candidate->number, scratch);
    const Bounds bounds = arc_flows_bound(flows, route);
    const uint64_t rounded =
        candidate->count < (double)bounds.most.value ? (uint64_t)(candidate->count + 0.5) : bounds.most.value;
    const Path path = {.function = candidate->function,
                       .number = candidate->number,
                       .count = MAX(rounded, bounds.least.value),
                       .notes = flows->notes | NOTE_ESTIMATED,
                       .reading_count = 1,
                       .readings = route,
                       .numbers = list_numbers(arena, flows, route)};
    return (Estimate){.path = path, .flow = candidate->flow, .bounds = bounds};
}

bool estimate_paths(Profile *profile, Kind kind, Weight weight, const Filter *filter, size_t wanted,
                    Estimates *estimates, Error *error)
{
    Arena *arena = arena_new(profile->arena), *scratch = arena_new(arena);
    PathSearch *search = path_search_new(
        arena, &(SearchGoal){.profile = profile, .kind = kind, .weight = weight, .filter = filter}, error);
    if (!search)
        return false;
    *estimates = (Estimates){};
    for (Candidate candidate; estimates->list.count < wanted && path_search_next(search, &candidate);) {
        const Estimate estimate = estimate_of(profile->arena, &candidate, scratch);
        VEC_PUSH(profile->arena, estimates->list) = estimate;
        arena_reset(scratch);
    }
    estimates->is_complete = path_search_is_exhausted(search) && !path_search_has_given_up(search);
    estimates->skipped = path_search_skipped(search);
    arena_free(arena);
    return true;
}

/* Every path starts at the entry, after a back edge or after a cut. */
static Count count_paths(const Numbering *numbering, const FunctionCounts *counts)
{
    Count total = counts->calls;
    for (const Arc *arc = numbering->arcs; arc < numbering->arcs + numbering->nodes[0].arc_count; arc++) {
        Count edge = arc->joint ? counts->edges[arc->edge] : (Count){};
        total = count_add(total, edge.notes & NOTE_PARALLEL ? (Count){.value = edge.value} : edge);
    }
    return total;
}

bool estimate_total_flow(Profile *profile, Kind kind, Weight weight, const Filter *filter, Count *total, Error *error)
{
    Program *program = profile->program;
    const ProgramCounts *all = profile_count(profile, kind, COUNT_BLOCKS, error);
    if (!all)
        return false;
    Arena *scratch = arena_new(profile->arena);
    *total = (Count){};
    for (uint32_t function = 0; function < program->function_count; function++) {
        const FunctionCounts *counts = &all->functions[function];
        const Graph *graph = program->functions[function].graph;
        if (!counts->has_run || !function_is_kept(filter, program, function))
            continue;
        if (weight == WEIGHT_COUNT)
            *total = count_add(
                *total, count_paths(program_numbering(program, function, false, program->arena, scratch), counts));
        else if (weight == WEIGHT_INSTRUCTIONS)
            *total = count_add(*total, counts->instructions);
        for (uint32_t block = 0; weight == WEIGHT_BRANCHES && block < graph->block_count; block++)
            *total = count_add(*total, count_scale(counts->blocks[block], block_weight(graph, block, weight)));
        arena_reset(scratch);
    }
    arena_free(scratch);
    return true;
}
