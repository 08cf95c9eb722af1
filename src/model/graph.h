/* A function's control-flow graph, as it was before any instrumenting. */
#ifndef PATHPROF_MODEL_GRAPH_H
#define PATHPROF_MODEL_GRAPH_H

#include "base/vec.h"

typedef enum {
    BLOCK_HAS_CALL = 1 << 0,    /* any call instruction, intrinsics too, as early termination counts them */
    BLOCK_MAY_ABANDON = 1 << 1, /* calls or invokes something, which might not come back */
    BLOCK_CALLS_POINTER = 1 << 2,
    BLOCK_RETURNS = 1 << 3,
    BLOCK_LEAVES = 1 << 4, /* ends in unreachable, unwind or resume */
    BLOCK_IS_PAD = 1 << 5, /* a landing pad */
    BLOCK_JUMPS_INDIRECTLY = 1 << 6,
    BLOCK_INVOKES = 1 << 7,    /* slot 0 is taken when the call returns, and slot 1 when it throws */
    BLOCK_MISCOUNTED = 1 << 8, /* the profiler could not count some edge into it on its own */
    BLOCK_SWITCHES = 1 << 9,   /* slot 0 is the default. Any other block with two slots takes slot 0 on true */
    BLOCK_ENDS_PATH = 1 << 10, /* for numbering_new(): a new path starts at each successor, as after setjmp */
} BlockFlag;

typedef struct {
    uint32_t first_edge;
    uint32_t instructions; /* without debug information and instrumentation */
    uint32_t flags;
} Block;

typedef struct {
    uint32_t from, to;
} Edge;

/* A direct call of a function that the program defines. */
typedef struct {
    uint32_t block, callee;
} Call;

/* Block 0 is the entry, and no edge leads to it. Edges are in the order of their blocks, then of their slots. */
typedef struct {
    uint32_t block_count, edge_count, call_count;
    Block *blocks; /* one more, to mark where the last one's edges end */
    Edge *edges;
    Call *calls;             /* in the order of their blocks */
    uint32_t *stored_blocks; /* each block's index in the source's own code, or null if that is the same */
    bool returns_twice;      /* it calls setjmp or the like, after which flow appears from nowhere */
    bool is_miscounted;      /* some block is */
} Graph;

static inline uint32_t graph_degree(const Graph *graph, uint32_t block)
{
    return graph->blocks[block + 1].first_edge - graph->blocks[block].first_edge;
}

static inline uint32_t graph_slot(const Graph *graph, uint32_t edge)
{
    return edge - graph->blocks[graph->edges[edge].from].first_edge;
}

static inline uint32_t graph_successor(const Graph *graph, uint32_t block, uint32_t slot)
{
    return graph->edges[graph->blocks[block].first_edge + slot].to;
}

static inline uint32_t graph_stored_block(const Graph *graph, uint32_t block)
{
    return graph->stored_blocks ? graph->stored_blocks[block] : block;
}

/* Whether the edge is one of those that make its target BLOCK_MISCOUNTED. */
static inline bool graph_edge_is_miscounted(const Graph *graph, uint32_t edge)
{
    const uint32_t from = graph->blocks[graph->edges[edge].from].flags, to = graph->blocks[graph->edges[edge].to].flags;
    return to & BLOCK_MISCOUNTED && (to & BLOCK_IS_PAD || from & BLOCK_JUMPS_INDIRECTLY);
}

/* The block that one of the source's own stands for, or NONE if instrumenting added that. */
uint32_t graph_original_block(const Graph *graph, uint32_t stored);

/* The edges into block b are edges[first[b]] up to edges[first[b + 1]], in rising order. */
typedef struct {
    uint32_t *first, *edges;
} InEdges;

InEdges graph_in_edges(Arena *arena, const Graph *graph);

/* The flags of all its blocks together. */
uint32_t graph_flags(const Graph *graph);

/* A depth-first search. It takes the last successor first, and path numbers depend on that. Unreachable blocks are in
 * neither order. */
typedef struct {
    uint32_t count;
    uint32_t *opened, *closed; /* blocks, in the order of each event */
    bool *is_back_edge;
} Traversal;

Traversal graph_traverse(Arena *arena, const Graph *graph);

#endif
