#include "model/branches.h"

Branches branches_join(Arena *arena, const Graph *graph, const Count *edges)
{
    const Branches branches = {.leaders = NEW_RAW_ARRAY(arena, uint32_t, graph->edge_count),
                               .totals = NEW_ARRAY(arena, Count, graph->edge_count)};
    uint32_t *leader_into = NEW_ARRAY(arena, uint32_t, graph->block_count); /* plus 1 */
    for (uint32_t index = 0; index < graph->edge_count; index++) {
        const Edge edge = graph->edges[index];
        if (leader_into[edge.to] <= graph->blocks[edge.from].first_edge)
            leader_into[edge.to] = index + 1;
        const uint32_t leader = branches.leaders[index] = leader_into[edge.to] - 1;
        if (leader == index || !(edges[index].notes & NOTE_PARALLEL))
            branches.totals[leader] = count_add(branches.totals[leader], edges[index]);
    }
    return branches;
}

Count branches_leaving(const Branches *branches, const Graph *graph, uint32_t block)
{
    Count sum = {};
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++)
        sum = count_add(sum, branches->totals[edge]);
    sum.notes |= sum.notes & NOTE_MISCOUNTED ? NOTE_UNKNOWN : 0;
    return sum;
}
