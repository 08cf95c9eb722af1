#include "report/export/graph_part.h"

#include "base/sort.h"

#include <math.h>

enum { MOST_BLOCKS_OF_SMALL = 40 };

/* Out of one block, and into it. A switch may have hundreds. */
enum { MOST_NEIGHBOURS = 3 };

static GraphPart graph_part_new(Arena *arena, const Graph *graph, const FunctionCounts *counts)
{
    GraphPart part = {.has_block = NEW_ARRAY(arena, bool, graph->block_count),
                      .branches = branches_join(arena, graph, counts->edges)};
    for (uint32_t block = 0; block < graph->block_count; block++)
        part.peak = MAX(part.peak, counts->blocks[block].value);
    return part;
}

static void add_block(GraphPart *part, uint32_t block)
{
    part->block_count += !part->has_block[block];
    part->has_block[block] = true;
}

GraphPart graph_part_choose(Arena *arena, const Graph *graph, const FunctionCounts *counts, const uint32_t *steps)
{
    const bool is_whole = graph->block_count <= MOST_BLOCKS_OF_SMALL || !counts->has_run;
    GraphPart part = graph_part_new(arena, graph, counts);
    for (uint32_t block = 0; block < graph->block_count; block++)
        if (is_whole || count_may_be_positive(counts->blocks[block]) || (steps && steps[block]))
            add_block(&part, block);
    for (uint32_t index = 0; index < graph->edge_count; index++) {
        const Edge edge = graph->edges[index];
        if (part.branches.leaders[index] == index && part.has_block[edge.from] && part.has_block[edge.to] &&
            (is_whole || count_may_be_positive(part.branches.totals[index]) ||
             (steps && steps[edge.from] && steps[edge.to])))
            VEC_PUSH(arena, part.edges) = index;
    }
    return part;
}

GraphPart graph_part_near(Arena *arena, const Graph *graph, const FunctionCounts *counts, const ChosenPath *path)
{
    GraphPart part = graph_part_new(arena, graph, counts);
    VEC(Keyed) touching = {};
    for (uint32_t index = 0; index < graph->edge_count; index++)
        if (part.branches.leaders[index] == index &&
            (path->steps[graph->edges[index].from] || path->steps[graph->edges[index].to]))
            VEC_PUSH(arena, touching) = (Keyed){.key = ~part.branches.totals[index].value, .index = index};
    sort_keyed(arena, touching.items, touching.count);
    uint32_t *leaving = NEW_ARRAY(arena, uint32_t, graph->block_count);
    uint32_t *joining = NEW_ARRAY(arena, uint32_t, graph->block_count);
    add_block(&part, route_first_block(path->route));
    for (size_t i = 0; i < touching.count; i++) {
        const Edge edge = graph->edges[touching.items[i].index];
        uint32_t *drawn = path->steps[edge.from] ? &leaving[edge.from] : &joining[edge.to];
        if (!path_takes_edge(path, edge) && (*drawn)++ >= MOST_NEIGHBOURS) {
            part.quiet_edge_count++;
            continue;
        }
        add_block(&part, edge.from);
        add_block(&part, edge.to);
        VEC_PUSH(arena, part.edges) = touching.items[i].index;
    }
    return part;
}

bool path_takes_edge(const ChosenPath *path, Edge edge)
{
    const uint32_t step = path->steps[edge.from];
    if (step == path->route->block_count)
        return edge.to == route_next_header(path->route);
    return step && path->steps[edge.to] == step + 1;
}

/* The root keeps code outside the innermost loop from all looking the same. */
double graph_part_heat(const GraphPart *part, Count count)
{
    return count_is_known(count) && part->peak ? sqrt((double)MIN(count.value, part->peak) / (double)part->peak) : 0;
}
