#include "model/graph.h"

#include "base/sort.h"

uint32_t graph_original_block(const Graph *graph, uint32_t stored)
{
    return graph->stored_blocks ? sorted_find(graph->stored_blocks, graph->block_count, stored) : stored;
}

InEdges graph_in_edges(Arena *arena, const Graph *graph)
{
    const InEdges in = {.first = NEW_ARRAY(arena, uint32_t, graph->block_count + 1),
                        .edges = NEW_RAW_ARRAY(arena, uint32_t, graph->edge_count)};
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        in.first[graph->edges[edge].to]++;
    for (uint32_t block = 0; block < graph->block_count; block++)
        in.first[block + 1] += in.first[block];
    for (uint32_t edge = graph->edge_count; edge--;)
        in.edges[--in.first[graph->edges[edge].to]] = edge;
    return in;
}

uint32_t graph_flags(const Graph *graph)
{
    uint32_t flags = 0;
    for (uint32_t block = 0; block < graph->block_count; block++)
        flags |= graph->blocks[block].flags;
    return flags;
}

Traversal graph_traverse(Arena *arena, const Graph *graph)
{
    enum { UNSEEN, OPEN, CLOSED };
    Traversal order = {.opened = NEW_RAW_ARRAY(arena, uint32_t, graph->block_count),
                       .closed = NEW_RAW_ARRAY(arena, uint32_t, graph->block_count),
                       .is_back_edge = NEW_ARRAY(arena, bool, graph->edge_count)};
    uint8_t *states = NEW_ARRAY(arena, uint8_t, graph->block_count);
    uint32_t *stack = NEW_RAW_ARRAY(arena, uint32_t, (size_t)graph->edge_count + 1);
    size_t depth = 1, closed = 0;
    for (stack[0] = 0; depth;) {
        const uint32_t block = stack[depth - 1];
        if (states[block] != UNSEEN) {
            if (states[block] == OPEN)
                order.closed[closed++] = block;
            states[block] = CLOSED;
            depth--;
            continue;
        }
        states[block] = OPEN;
        order.opened[order.count++] = block;
        for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++) {
            const uint32_t target = graph->edges[edge].to;
            order.is_back_edge[edge] = states[target] == OPEN;
            if (states[target] == UNSEEN)
                stack[depth++] = target;
        }
    }
    return order;
}
