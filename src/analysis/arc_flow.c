#include "analysis/arc_flow.h"

static ArcFlows *new_flows(Arena *arena, const Numbering *numbering)
{
    ArcFlows *flows = NEW(arena, ArcFlows);
    *flows = (ArcFlows){numbering, NEW_ARRAY(arena, ArcFlow, numbering->arc_count),
                        NEW_ARRAY(arena, uint64_t, numbering->graph->block_count)};
    return flows;
}

static ArcFlow exactly(uint64_t count)
{
    return (ArcFlow){count, count, (double)count};
}

static void add_flow(ArcFlow *sum, ArcFlow flow)
{
    *sum = (ArcFlow){saturating_add(sum->least, flow.least), saturating_add(sum->most, flow.most),
                     sum->expected + flow.expected};
}

static bool is_open(Count edge)
{
    return edge.notes & (NOTE_UNKNOWN | NOTE_PARALLEL | NOTE_MISCOUNTED);
}

/* Edges whose counts are open share what their block has left, in proportion to what each could take. */
static void flow_of_edges(const Graph *graph, const FunctionCounts *counts, uint32_t block, ArcFlow *edges)
{
    const uint32_t first = graph->blocks[block].first_edge, end = graph->blocks[block + 1].first_edge;
    uint64_t left = counts->blocks[block].value;
    for (uint32_t edge = first; edge < end; edge++)
        left -= is_open(counts->edges[edge]) ? 0 : MIN(left, counts->edges[edge].value);
    double room = 0;
    for (uint32_t edge = first; edge < end; edge++) {
        const uint64_t most = MIN(left, counts->blocks[graph->edges[edge].to].value);
        edges[edge] =
            is_open(counts->edges[edge]) ? (ArcFlow){0, most, (double)most} : exactly(counts->edges[edge].value);
        room += is_open(counts->edges[edge]) ? (double)most : 0;
    }
    for (uint32_t edge = first; edge < end; edge++)
        if (is_open(counts->edges[edge]) && room > (double)left)
            edges[edge].expected *= (double)left / room;
}

ArcFlows *arc_flows_of_counts(Arena *arena, const Numbering *numbering, const FunctionCounts *counts)
{
    const Graph *graph = numbering->graph;
    ArcFlows *flows = new_flows(arena, numbering);
    ArcFlow *edges = NEW_ARRAY(arena, ArcFlow, graph->edge_count),
            *cuts = NEW_ARRAY(arena, ArcFlow, (size_t)numbering->joint_count + 1);
    for (uint32_t block = 0; block < graph->block_count; block++) {
        if (!count_is_known(counts->blocks[block]))
            return NULL;
        flows->notes |= counts->blocks[block].notes & (NOTE_WRAPPED | NOTE_ABANDONED);
        flows->through[block] = block ? counts->blocks[block].value : 0;
        flow_of_edges(graph, counts, block, edges);
    }
    /* The entry comes first, so a cut's edges are summed before the arc that ends at it is met. */
    for (uint32_t i = numbering->reachable_count; i--;) {
        const uint32_t block = numbering->order[i];
        const Node node = numbering->nodes[block];
        for (uint32_t index = node.first_arc; index < node.first_arc + node.arc_count; index++) {
            const Arc *arc = &numbering->arcs[index];
            flows->arcs[index] = arc->edge != NONE      ? edges[arc->edge]
                                 : arc->kind == ARC_CUT ? cuts[arc->joint]
                                                        : exactly(counts->blocks[block].value);
            if (arc->kind == ARC_CUT && arc->edge != NONE)
                add_flow(&cuts[arc->joint], edges[arc->edge]);
        }
    }
    return flows;
}

ArcFlows *arc_flows_of_paths(Arena *arena, const Path *paths, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!path_route(&paths[i]))
            return NULL;
    ArcFlows *flows = new_flows(arena, paths->readings->numbering);
    const Numbering *numbering = flows->numbering;
    const uint64_t *sums = paths_sum_arcs(arena, numbering, paths, count);
    for (uint32_t arc = 0; arc < numbering->arc_count; arc++) {
        flows->arcs[arc] = exactly(sums[arc]);
        const uint32_t target = numbering->arcs[arc].target;
        if (target != NONE)
            flows->through[target] = saturating_add(flows->through[target], sums[arc]);
    }
    for (size_t i = 0; i < count; i++)
        flows->notes |= paths[i].notes;
    return flows;
}

/* At each block, as much of the path's flow as the other ways out can carry may have left it. */
Bounds arc_flows_bound(const ArcFlows *flows, const Route *route)
{
    uint64_t least = flows->arcs[route->first_arc].least, most = flows->arcs[route->first_arc].most;
    RouteWalk walk = route_walk(route);
    for (route_next_arc(&walk); route_next_arc(&walk);) {
        const ArcFlow *arc = &flows->arcs[walk.arc - route->numbering->arcs];
        const uint64_t through = flows->through[walk.block], elsewhere = through - MIN(through, arc->least);
        least -= MIN(least, elsewhere);
        most = MIN(most, arc->most);
    }
    /* Counters that stopped or wrapped bound nothing. */
    const uint32_t notes = flows->notes & (NOTE_SATURATED | NOTE_WRAPPED) ? NOTE_UNKNOWN : 0;
    return (Bounds){{MIN(least, most), notes}, {most, notes}};
}
