#include "analysis/arc_flow.h"

typedef struct BoundsMemo {
    RouteDecoder decoder;
    ArcFlow *prefixes; /* by depth: the bounds of the route as far as that arc */
} BoundsMemo;

static ArcFlows *new_flows(Arena *arena, const Numbering *numbering)
{
    ArcFlows *flows = NEW(arena, ArcFlows);
    *flows = (ArcFlows){.numbering = numbering,
                        .arcs = NEW_ARRAY(arena, ArcFlow, numbering->arc_count),
                        .through = NEW_ARRAY(arena, uint64_t, numbering->graph->block_count)};
    flows->memo = NEW(arena, BoundsMemo);
    *flows->memo = (BoundsMemo){.decoder = route_decoder_new(arena, numbering, nullptr),
                                .prefixes = NEW_RAW_ARRAY(arena, ArcFlow, numbering->reachable_count)};
    return flows;
}

static ArcFlow exactly(uint64_t count)
{
    return (ArcFlow){.least = count, .most = count, .expected = (double)count};
}

static void add_flow(ArcFlow *sum, ArcFlow flow)
{
    *sum = (ArcFlow){.least = saturating_add(sum->least, flow.least),
                     .most = saturating_add(sum->most, flow.most),
                     .expected = sum->expected + flow.expected};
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
        edges[edge] = is_open(counts->edges[edge]) ? (ArcFlow){.most = most, .expected = (double)most}
                                                   : exactly(counts->edges[edge].value);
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
            return nullptr;
        flows->notes |=
            counts->blocks[block].notes & (NOTES_OF_LOWER_BOUND | NOTE_ABANDONED | NOTE_SETJMP | NOTE_SCALED);
        flows->through[block] = block ? counts->blocks[block].value : 0;
        flow_of_edges(graph, counts, block, edges);
    }
    /* The entry comes first, so a cut's edges are summed before the arc that ends at it is met. */
    for (uint32_t i = numbering->reachable_count; i--;) {
        const uint32_t block = numbering->order[i];
        const Node node = numbering->nodes[block];
        for (uint32_t index = node.first_arc; index < node.first_arc + node.arc_count; index++) {
            const Arc *arc = &numbering->arcs[index];
            if (arc->edge != NONE)
                flows->arcs[index] = edges[arc->edge];
            else
                flows->arcs[index] = arc->kind == ARC_CUT ? cuts[arc->joint] : exactly(counts->blocks[block].value);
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
            return nullptr;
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

void arc_flows_join_twins(Arena *arena, ArcFlows *flows)
{
    const uint32_t count = flows->numbering->nodes[0].arc_count;
    const Twins twins = flows->twins = twins_find(arena, flows->numbering);
    flows->own = COPY_ARRAY(arena, flows->arcs, count);
    flows->carriers = NEW_RAW_ARRAY(arena, uint32_t, count);
    for (uint32_t leader = 0; leader < count; leader++) {
        if (twins.leaders[leader] != leader)
            continue;
        uint32_t carrier = leader;
        while (!flows->own[carrier].most && twins.next[carrier] != NONE)
            carrier = twins.next[carrier];
        for (uint32_t twin = leader; twin != NONE; twin = twins.next[twin]) {
            flows->carriers[twin] = carrier;
            if (twin != carrier) {
                add_flow(&flows->arcs[carrier], flows->own[twin]);
                flows->arcs[twin] = exactly(0);
            }
        }
    }
}

double arc_flows_count_paths(const ArcFlows *flows, Arena *scratch)
{
    const Numbering *numbering = flows->numbering;
    double *paths = NEW_ARRAY(scratch, double, numbering->graph->block_count);
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++)
            if (flows->arcs[arc - numbering->arcs].most)
                paths[block] += arc->target == NONE ? 1 : paths[arc->target];
    }
    return paths[0];
}

/* At each block, as much of the path's flow as the other ways out can carry may have left it. */
Bounds arc_flows_bound(const ArcFlows *flows, const Route *route)
{
    RouteDecoder *decoder = &flows->memo->decoder;
    ArcFlow *prefixes = flows->memo->prefixes;
    route_decode(decoder, route->number);
    prefixes[0] = flows->arcs[arc_flows_start_of(flows, route)];
    for (uint32_t i = MAX(decoder->shared, 1); i < decoder->depth; i++) {
        const ArcFlow *arc = &flows->arcs[route_decoder_arc(decoder, i) - route->numbering->arcs],
                      before = prefixes[i - 1];
        const uint64_t through = flows->through[route_decoder_arc(decoder, i - 1)->target],
                       elsewhere = through - MIN(through, arc->least);
        prefixes[i] =
            (ArcFlow){.least = before.least - MIN(before.least, elsewhere), .most = MIN(before.most, arc->most)};
    }
    const uint64_t least = prefixes[decoder->depth - 1].least, most = prefixes[decoder->depth - 1].most;
    /* Counts that are too low bound nothing. */
    const uint32_t notes = flows->notes & NOTES_OF_LOWER_BOUND ? NOTE_UNKNOWN : flows->notes & NOTES_OF_APPROXIMATION;
    return (Bounds){.least = {.value = MIN(least, most), .notes = notes}, .most = {.value = most, .notes = notes}};
}
