#include "model/function_counts.h"

#include "model/lost_paths.h"

/* Lists the blocks and edges that a route counts towards, as places in the one array that holds both. */
static size_t list_parts(const Route *route, uint32_t *parts)
{
    size_t count = 0;
    for (RouteWalk walk = route_walk(route); route_next_arc(&walk);) {
        if (!arc_starts_at_joint(walk.arc))
            parts[count++] = walk.block;
        if (arc_counted_edge(walk.arc) != NONE)
            parts[count++] = route->numbering->graph->block_count + walk.arc->edge;
    }
    return count;
}

/* For a path with notes. What all of a path's readings share gets its count, and what only some have becomes unknown. A
 * path with one reading is in the sums already, but for its notes. `votes` is zeroed before and after. */
static void add_readings(const Path *path, Count *sums, uint32_t *parts, uint32_t *votes)
{
    for (uint32_t reading = 0; reading < path->reading_count; reading++)
        for (size_t i = list_parts(&path->readings[reading], parts); i--;)
            votes[parts[i]]++;
    for (uint32_t reading = 0; reading < path->reading_count; reading++) {
        for (size_t i = list_parts(&path->readings[reading], parts); i--; votes[parts[i]] = 0) {
            if (votes[parts[i]] == path->reading_count)
                count_add_to(&sums[parts[i]],
                             (Count){.value = path_route(path) ? 0 : path->count, .notes = path_count(path).notes});
            else if (votes[parts[i]])
                sums[parts[i]].notes |= NOTE_UNKNOWN | NOTE_AMBIGUOUS;
        }
    }
}

static uint64_t count_exceptions(const Graph *graph, const FunctionCounts *counts)
{
    uint64_t exceptions = 0;
    for (uint32_t block = 0; block < graph->block_count; block++)
        if (graph->blocks[block].flags & BLOCK_INVOKES)
            exceptions = saturating_add(exceptions, counts->edges[graph->blocks[block].first_edge + 1].value);
    return exceptions;
}

/* Paths cannot show that a shared landing pad ran, except by losing flow. One that never ran does no harm, and nor do
 * the edges of an indirect jump as long as the paths balance. */
static bool is_upset_by_miscounting(const Graph *graph, const FunctionCounts *counts)
{
    for (uint32_t block = 0; block < graph->block_count; block++)
        if (counts->blocks[block].value && graph->blocks[block].flags & BLOCK_MISCOUNTED &&
            graph->blocks[block].flags & BLOCK_IS_PAD)
            return true;
    return counts->imbalance.abandoned || counts->imbalance.surplus;
}

/* A block counts the paths that leave it. */
static void add_arc_flows(const Subject *subject, const Numbering *numbering, const uint64_t *flows)
{
    FunctionCounts *counts = subject->counts;
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++) {
            const Count flow = {.value = flows[arc - numbering->arcs]};
            if (!arc_starts_at_joint(arc))
                count_add_to(&counts->blocks[block], flow);
            if (arc_counted_edge(arc) != NONE)
                count_add_to(&counts->edges[arc->edge], flow);
        }
    }
}

void count_from_paths(const Subject *subject)
{
    const Profile *profile = subject->profile;
    const Graph *graph = subject->graph;
    const Numbering *numbering =
        program_numbering(profile->program, subject->function, profile->is_early, subject->arena, subject->scratch);
    FunctionCounts *counts = subject->counts;
    size_t count;
    const Path *paths = profile_paths_of(profile, subject->function, &count);
    add_arc_flows(subject, numbering, paths_sum_arcs(subject->scratch, numbering, paths, count));

    int64_t *balances = NEW_ARRAY(subject->scratch, int64_t, (size_t)numbering->joint_count + 1);
    uint32_t *parts = nullptr, *votes = nullptr, notes = 0;
    uint64_t ended_in_calls = 0;
    for (const Path *path = paths; path < paths + count; path++) {
        notes |= path->notes | (path->reading_count ? 0 : NOTE_UNKNOWN);
        if (path->notes && !votes) {
            parts = NEW_RAW_ARRAY(subject->scratch, uint32_t, 2 * (size_t)numbering->reachable_count + 1);
            votes = NEW_ARRAY(subject->scratch, uint32_t, (size_t)graph->block_count + graph->edge_count);
        }
        if (path->notes)
            add_readings(path, counts->blocks, parts, votes);
        if (path_route(path)) {
            flow_add_route(balances, path_route(path), path->count);
            ended_in_calls += route_end(path_route(path)) == ARC_CALL ? path->count : 0;
        }
    }
    counts->calls = counts->blocks[0];
    /* A path whose readings cannot even be listed may have gone anywhere. */
    if (notes & NOTE_UNKNOWN)
        function_counts_add_notes(counts, graph, NOTE_UNKNOWN | NOTE_AMBIGUOUS);
    if (notes & NOTE_RACED)
        function_counts_add_notes(counts, graph, NOTE_RACED);
    if (profile->has_entries) {
        lost_paths_restore_by_entries(profile, subject->function, counts, subject->scratch);
        return;
    }
    if (!notes)
        counts->imbalance = flow_inspect_joints(balances, numbering->joint_count);
    if (graph->is_miscounted && is_upset_by_miscounting(graph, counts))
        function_counts_add_notes(counts, graph, NOTE_MISCOUNTED);
    counts->imbalance.abandoned += ended_in_calls;
    counts->exceptions = count_exceptions(graph, counts);
}
