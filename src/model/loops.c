/* Havlak's method: headers are taken innermost first, and each finished loop then counts as one block. */
#include "model/loops.h"

typedef struct {
    Arena *arena, *scratch;
    const Graph *graph;
    Traversal traversal;
    InEdges in;
    uint32_t *opened_at, *closed_at; /* from 1; 0 for an unreachable block */
    uint32_t *representative;        /* union-find: leads to the header of the outermost finished loop */
    Loop **loop_at;                  /* by header */
    IndexList members;
} Finder;

static uint32_t outermost(const Finder *finder, uint32_t block)
{
    uint32_t *representative = finder->representative;
    while (representative[block] != block)
        block = representative[block] = representative[representative[block]];
    return block;
}

static void follow_edge_backwards(Finder *finder, Loop *loop, uint32_t edge)
{
    const uint32_t source = finder->graph->edges[edge].from, header = loop->header;
    if (finder->opened_at[source] < finder->opened_at[header] ||
        finder->closed_at[source] > finder->closed_at[header]) {
        VEC_PUSH(finder->arena, loop->entries) = edge;
        loop->is_irreducible |= finder->graph->edges[edge].to != header;
        return;
    }
    const uint32_t member = outermost(finder, source);
    if (member != header) {
        finder->representative[member] = header;
        VEC_PUSH(finder->scratch, finder->members) = member;
    }
}

static void follow_in_edges(Finder *finder, Loop *loop, uint32_t block)
{
    for (uint32_t i = finder->in.first[block]; i < finder->in.first[block + 1]; i++) {
        const uint32_t edge = finder->in.edges[i];
        if (finder->traversal.is_back_edge[edge])
            VEC_PUSH(finder->arena, loop->back_edges) = edge;
        else if (block == loop->header && finder->opened_at[finder->graph->edges[edge].from])
            VEC_PUSH(finder->arena, loop->entries) = edge;
        else if (finder->opened_at[finder->graph->edges[edge].from])
            follow_edge_backwards(finder, loop, edge);
    }
}

static void find_test_exits(Finder *finder, Loop *loop)
{
    const Graph *graph = finder->graph;
    for (uint32_t edge = graph->blocks[loop->header].first_edge; edge < graph->blocks[loop->header + 1].first_edge;
         edge++) {
        if (graph->edges[edge].to == loop->header) {
            loop->test_exits.count = 0;
            return;
        }
        if (outermost(finder, graph->edges[edge].to) != loop->header)
            VEC_PUSH(finder->arena, loop->test_exits) = edge;
    }
}

static void gather_loop(Finder *finder, uint32_t header)
{
    Loop *loop = finder->loop_at[header];
    *loop = (Loop){.header = header, .parent = NONE, .block_count = 1};
    follow_in_edges(finder, loop, header);
    for (size_t i = 0; i < loop->back_edges.count; i++)
        follow_edge_backwards(finder, loop, loop->back_edges.items[i]);
    while (finder->members.count) {
        const uint32_t member = finder->members.items[--finder->members.count];
        Loop *inner = finder->loop_at[member];
        loop->block_count += inner ? inner->block_count : 1;
        if (!inner) {
            follow_in_edges(finder, loop, member);
            continue;
        }
        inner->parent = header;
        for (size_t i = 0; i < inner->entries.count; i++)
            follow_edge_backwards(finder, loop, inner->entries.items[i]);
    }
    find_test_exits(finder, loop);
}

LoopList loops_find(Arena *arena, const Graph *graph, Arena *scratch)
{
    const uint32_t blocks = graph->block_count;
    Finder finder = {.arena = arena,
                     .scratch = scratch,
                     .graph = graph,
                     .traversal = graph_traverse(scratch, graph),
                     .in = graph_in_edges(scratch, graph),
                     .opened_at = NEW_ARRAY(scratch, uint32_t, blocks),
                     .closed_at = NEW_ARRAY(scratch, uint32_t, blocks),
                     .representative = NEW_RAW_ARRAY(scratch, uint32_t, blocks),
                     .loop_at = NEW_ARRAY(scratch, Loop *, blocks)};
    const Traversal *traversal = &finder.traversal;
    bool *is_header = NEW_ARRAY(scratch, bool, blocks);
    LoopList loops = {};
    for (uint32_t edge = 0; edge < graph->edge_count; edge++) {
        loops.capacity += traversal->is_back_edge[edge] && !is_header[graph->edges[edge].to];
        is_header[graph->edges[edge].to] |= traversal->is_back_edge[edge];
    }
    loops.items = NEW_ARRAY(arena, Loop, loops.capacity);
    for (uint32_t block = 0; block < blocks; block++) {
        finder.representative[block] = block;
        finder.loop_at[block] = is_header[block] ? &loops.items[loops.count++] : nullptr;
    }
    for (uint32_t i = 0; i < traversal->count; i++)
        finder.opened_at[traversal->opened[i]] = finder.closed_at[traversal->closed[i]] = i + 1;
    for (uint32_t i = traversal->count; i--;)
        if (finder.loop_at[traversal->opened[i]])
            gather_loop(&finder, traversal->opened[i]);
    for (uint32_t i = 0; i < traversal->count; i++) {
        Loop *loop = finder.loop_at[traversal->opened[i]];
        if (loop)
            loop->depth = loop->parent == NONE ? 1 : finder.loop_at[loop->parent]->depth + 1;
    }
    return loops;
}

/* Parallel edges are all in a list or none, so the first one's sum is all that is needed. */
Count loop_sum_edges(const FunctionCounts *counts, const IndexList *edges)
{
    Count sum = {};
    for (size_t i = 0; i < edges->count; i++) {
        const Count edge = counts->edges[edges->items[i]];
        sum = count_add(sum, edge.notes & NOTE_PARALLEL ? (Count){.value = edge.value} : edge);
    }
    return sum;
}

/* A visit to the header that only finds the loop's test false is no iteration. */
Count loop_count_iterations(const FunctionCounts *counts, const Loop *loop)
{
    const Count header = counts->blocks[loop->header], exits = loop_sum_edges(counts, &loop->test_exits);
    /* A lost path adds at least as much to the header as to its exits, so a lower bound stays one. */
    return (Count){.value = header.value - MIN(header.value, exits.value), .notes = header.notes | exits.notes};
}
