#include "model/graph.h"

InEdges graph_in_edges(Arena *arena, const Graph *graph)
{
    const InEdges in = {NEW_ARRAY(arena, uint32_t, graph->block_count + 1),
                        NEW_RAW_ARRAY(arena, uint32_t, graph->edge_count)};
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

void graph_mark_miscounted(Graph *graph, Arena *scratch)
{
    if (!(graph_flags(graph) & (BLOCK_IS_PAD | BLOCK_JUMPS_INDIRECTLY)))
        return;
    const InEdges in = graph_in_edges(scratch, graph);
    for (uint32_t index = 0; index < graph->edge_count; index++) {
        const Edge edge = graph->edges[index];
        const bool is_critical = graph_degree(graph, edge.from) > 1 && in.first[edge.to + 1] - in.first[edge.to] > 1;
        if (is_critical &&
            (graph->blocks[edge.to].flags & BLOCK_IS_PAD || graph->blocks[edge.from].flags & BLOCK_JUMPS_INDIRECTLY)) {
            graph->blocks[edge.to].flags |= BLOCK_MISCOUNTED;
            graph->is_miscounted = true;
        }
    }
}

Graph *graph_contract(Arena *arena, const Graph *graph, const bool *removed, Arena *scratch)
{
    uint32_t *new_index = NEW_RAW_ARRAY(scratch, uint32_t, graph->block_count), kept = 0;
    for (uint32_t block = 0; block < graph->block_count; block++)
        new_index[block] = removed[block] ? NONE : kept++;
    Graph *result = NEW(arena, Graph);
    *result = (Graph){.call_count = graph->call_count,
                      .blocks = NEW_ARRAY(arena, Block, kept + 1),
                      .edges = NEW_RAW_ARRAY(arena, Edge, graph->edge_count - (graph->block_count - kept)),
                      .calls = COPY_ARRAY(arena, graph->calls, graph->call_count),
                      .stored_blocks = NEW_RAW_ARRAY(arena, uint32_t, kept),
                      .returns_twice = graph->returns_twice};
    for (uint32_t block = 0; block < graph->block_count; block++) {
        if (removed[block])
            continue;
        result->stored_blocks[result->block_count] = block;
        result->blocks[result->block_count++] = (Block){result->edge_count, graph->blocks[block].instructions,
                                                        graph->blocks[block].flags & ~(uint32_t)BLOCK_MISCOUNTED};
        for (uint32_t slot = 0; slot < graph_degree(graph, block); slot++) {
            const uint32_t next = graph_successor(graph, block, slot);
            result->edges[result->edge_count++] =
                (Edge){new_index[block], new_index[removed[next] ? graph_successor(graph, next, 0) : next]};
        }
    }
    result->blocks[kept].first_edge = result->edge_count;
    for (uint32_t i = 0; i < result->call_count; i++)
        result->calls[i].block = new_index[result->calls[i].block];
    graph_mark_miscounted(result, scratch);
    return result;
}

Traversal graph_traverse(Arena *arena, const Graph *graph)
{
    enum { UNSEEN, OPEN, CLOSED };
    Traversal order = {0, NEW_RAW_ARRAY(arena, uint32_t, graph->block_count),
                       NEW_RAW_ARRAY(arena, uint32_t, graph->block_count), NEW_ARRAY(arena, bool, graph->edge_count)};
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
