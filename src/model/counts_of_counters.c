#include "model/function_counts.h"

static const uint64_t *sums_of(const Subject *subject, Kind kind)
{
    const Counters *counters = &subject->profile->counters[kind];
    return counters->sums + counters->first[subject->function];
}

/* The notes that the file gives the function's counters, or null if none has any. */
static const uint16_t *notes_of(const Subject *subject, Kind kind)
{
    const Counters *counters = &subject->profile->counters[kind];
    for (size_t i = counters->first[subject->function]; counters->notes && i < counters->first[subject->function + 1];
         i++)
        if (counters->notes[i])
            return counters->notes + counters->first[subject->function];
    return nullptr;
}

/* Of a block's parallel edges to one target, the first carries their sum. */
static void join_parallel_edges(const Subject *subject)
{
    const Graph *graph = subject->graph;
    Count *edges = subject->counts->edges;
    uint32_t *carriers = NEW_ARRAY(subject->scratch, uint32_t, graph->block_count); /* by target: an edge plus 1 */
    for (uint32_t edge = 0; edge < graph->edge_count; edge++) {
        uint32_t *carrier = &carriers[graph->edges[edge].to];
        if (!(edges[edge].notes & NOTE_PARALLEL))
            continue;
        if (*carrier <= graph->blocks[graph->edges[edge].from].first_edge) {
            *carrier = edge + 1;
        } else {
            count_add_to(&edges[*carrier - 1], edges[edge]);
            edges[edge] = (Count){.notes = NOTE_PARALLEL | NOTE_UNKNOWN};
        }
    }
}

/* Counters with notes were derived or rounded. They need not balance, and were corrected before they were written. */
static void take_noted_edges(const Subject *subject, const uint64_t *sums, const uint16_t *notes)
{
    FunctionCounts *counts = subject->counts;
    counts->blocks[0] = counts->calls = (Count){.value = sums[0], .notes = notes[0]};
    for (uint32_t edge = 0; edge < subject->graph->edge_count; edge++) {
        const Count count = counts->edges[edge] = (Count){.value = sums[edge + 1], .notes = notes[edge + 1]};
        count_add_to(&counts->blocks[subject->graph->edges[edge].to],
                     (Count){.value = count.value, .notes = count.notes & ~(uint32_t)NOTE_PARALLEL});
    }
    join_parallel_edges(subject);
}

/* Edge counters that all wrap alike still balance. */
static bool has_saturated_path(const Subject *subject)
{
    size_t count;
    const Path *paths = profile_paths_of(subject->profile, subject->function, &count);
    for (size_t i = 0; i < count; i++) {
        if (!path_route(&paths[i]) || !(paths[i].notes & NOTE_SATURATED))
            continue;
        for (RouteWalk walk = route_walk(path_route(&paths[i])); route_next_arc(&walk);) {
            const uint32_t edge = arc_counted_edge(walk.arc);
            if (edge != NONE && subject->counts->edges[edge].value < paths[i].count)
                return true;
        }
    }
    return false;
}

/* Every edge into a shared landing pad holds the pad's whole count. Edges of an indirectbr miss theirs. */
static void correct_miscounted_blocks(const Graph *graph, FunctionCounts *counts)
{
    for (uint32_t index = 0; index < graph->edge_count; index++) {
        if (!graph_edge_is_miscounted(graph, index))
            continue;
        const uint32_t target = graph->edges[index].to;
        Count *edge = &counts->edges[index], leaving = {};
        if (graph->blocks[target].flags & BLOCK_IS_PAD) {
            counts->blocks[target].value = edge->value;
        } else {
            for (uint32_t slot = 0; slot < graph_degree(graph, target); slot++)
                count_add_to(&leaving, counts->edges[graph->blocks[target].first_edge + slot]);
            counts->blocks[target].value = MAX(counts->blocks[target].value, leaving.value);
            counts->blocks[target].notes |= NOTE_MISCOUNTED;
        }
        edge->notes |= edge->value || !(graph->blocks[target].flags & BLOCK_IS_PAD) ? NOTE_MISCOUNTED : 0;
    }
}

void count_from_edges(const Subject *subject, bool paths_show_wraps)
{
    const bool lacks_entry = subject->profile->counters[KIND_EDGE].lacks_entries;
    const uint64_t *sums = sums_of(subject, KIND_EDGE);
    const uint16_t *notes = notes_of(subject, KIND_EDGE);
    if (notes && !lacks_entry) {
        take_noted_edges(subject, sums, notes);
        return;
    }
    const Graph *graph = subject->graph;
    FunctionCounts *counts = subject->counts;
    const uint64_t *edges = sums + !lacks_entry;
    counts->imbalance = flow_inspect_edges(graph, lacks_entry ? nullptr : sums, edges, subject->scratch);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        counts->edges[edge].value = edges[edge];
    counts->imbalance.has_wrapped |= paths_show_wraps && has_saturated_path(subject);
    /* With no counter at the entry, the calls are what leaves it, if anything does. */
    if (lacks_entry)
        counts->calls.notes = graph_degree(graph, 0) ? 0 : NOTE_UNKNOWN;
    else
        counts->calls.value = sums[0];
    for (uint32_t edge = 0; edge < graph->edge_count; edge++) {
        counts->edges[edge].notes = counts->imbalance.has_wrapped && edges[edge] ? NOTE_WRAPPED : 0;
        count_add_to(&counts->blocks[graph->edges[edge].to], counts->edges[edge]);
        if (lacks_entry && !graph->edges[edge].from)
            count_add_to(&counts->calls, counts->edges[edge]);
    }
    counts->blocks[0] = counts->calls;
    if (graph->is_miscounted)
        correct_miscounted_blocks(graph, counts);
    if (notes)
        function_counts_add_notes(counts, graph, notes[0]);
    if (counts->imbalance.surplus && subject->profile->program->is_threaded && !graph->returns_twice &&
        !graph->is_miscounted)
        function_counts_add_notes(counts, graph, NOTE_RACED);
}

static void keep_flow(const Subject *subject, Flow flow)
{
    memcpy(subject->counts->blocks, flow.blocks, subject->graph->block_count * sizeof(Count));
    memcpy(subject->counts->edges, flow.edges, subject->graph->edge_count * sizeof(Count));
}

bool count_from_optimal_edges(const Subject *subject)
{
    const Counters *counters = &subject->profile->counters[KIND_OPTIMAL_EDGE];
    const Graph *graph = subject->graph;
    const Flow flow = flow_new(subject->scratch, graph, &subject->counts->calls);
    flow_read_optimal(flow, graph, sums_of(subject, KIND_OPTIMAL_EDGE),
                      counters->is_unmeasured + counters->first[subject->function]);
    bool has_left = !flow_solve(graph, flow, true, subject->scratch);
    subject->counts->imbalance.abandoned = has_left;
    for (uint32_t block = 0; block < graph->block_count; block++)
        has_left |= graph->blocks[block].flags & BLOCK_LEAVES && flow.blocks[block].value;
    keep_flow(subject, flow);
    const uint16_t *notes = notes_of(subject, KIND_OPTIMAL_EDGE);
    if (notes)
        function_counts_add_notes(subject->counts, graph, notes[0]);
    return has_left;
}

/* If the counts allow that every call returned, edges are solved that way. Otherwise blocks with calls may leak. */
void count_from_blocks(const Subject *subject, Kind kind)
{
    const Graph *graph = subject->graph;
    const uint64_t *sums = sums_of(subject, kind);
    const uint32_t measured = kind == KIND_FUNCTION ? 1 : graph->block_count;
    const uint16_t *notes = notes_of(subject, kind);
    if (notes) {
        /* Nothing follows from counts that are rounded or only bounds. */
        function_counts_add_notes(subject->counts, graph, NOTE_UNKNOWN);
        for (uint32_t block = 0; block < measured; block++)
            subject->counts->blocks[block] = (Count){.value = sums[block], .notes = notes[block]};
        subject->counts->calls = subject->counts->blocks[0];
        return;
    }
    for (bool trusts_calls = measured > 1 && !graph->returns_twice;; trusts_calls = false) {
        const Flow flow = flow_new(subject->scratch, graph, &subject->counts->calls);
        for (uint32_t block = 0; block < measured; block++)
            flow.blocks[block] = (Count){.value = sums[block]};
        *flow.calls = flow.blocks[0];
        const bool holds = graph->returns_twice || flow_solve(graph, flow, trusts_calls, subject->scratch);
        keep_flow(subject, flow);
        if (holds)
            return;
        if (!trusts_calls)
            break;
        subject->counts->imbalance.abandoned = 1;
    }
    /* Not even that holds, so threads raced or a counter wrapped, and only the blocks can be shown. */
    subject->counts->imbalance = (Imbalance){.surplus = 1};
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        subject->counts->edges[edge] = (Count){.value = 0, .notes = NOTE_UNKNOWN};
}
