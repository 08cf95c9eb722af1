#include "report/export/graph_part.h"

#include <math.h>

enum { MOST_BLOCKS_OF_SMALL = 40, MOST_BLOCKS_AT_FULL_EFFORT = 200 };

static bool may_have_run(Count count)
{
    return count.value || !count_is_known(count) || count_is_lower_bound(count);
}

GraphPart graph_part_choose(Arena *arena, const Graph *graph, const FunctionCounts *counts, const uint32_t *steps)
{
    const bool is_whole = graph->block_count <= MOST_BLOCKS_OF_SMALL || !counts->has_run;
    GraphPart part = {NEW_ARRAY(arena, bool, graph->block_count),
                      .branches = branches_join(arena, graph, counts->edges)};
    for (uint32_t block = 0; block < graph->block_count; block++) {
        part.has_block[block] = is_whole || may_have_run(counts->blocks[block]) || (steps && steps[block]);
        part.block_count += part.has_block[block];
        part.peak = MAX(part.peak, counts->blocks[block].value);
    }
    for (uint32_t index = 0; index < graph->edge_count; index++) {
        const Edge edge = graph->edges[index];
        if (part.branches.leaders[index] == index && part.has_block[edge.from] && part.has_block[edge.to] &&
            (is_whole || may_have_run(part.branches.totals[index]) || (steps && steps[edge.from] && steps[edge.to])))
            VEC_PUSH(arena, part.edges) = index;
    }
    return part;
}

/* The root keeps code outside the innermost loop from all looking the same. */
double graph_part_heat(const GraphPart *part, Count count)
{
    return count_is_known(count) && part->peak ? sqrt((double)MIN(count.value, part->peak) / (double)part->peak) : 0;
}

void put_layout_effort(Writer *out, size_t block_count)
{
    if (block_count > MOST_BLOCKS_AT_FULL_EFFORT)
        put_string(out, "graph [nslimit=2, nslimit1=2, mclimit=0.2];\n");
}
