/* The ways out of each block, where edges with one target are one way. */
#ifndef PATHPROF_MODEL_BRANCHES_H
#define PATHPROF_MODEL_BRANCHES_H

#include "model/count.h"
#include "model/graph.h"

/* A function's edges, with those from one block to the same target taken together. */
typedef struct {
    uint32_t *leaders; /* of each edge: the first that is parallel to it, which may be itself */
    Count *totals;     /* of each leader */
} Branches;

Branches branches_join(Arena *arena, const Graph *graph, const Count *edges);

/* The sum of the edges out of a block. It is unknown if LLVM miscounts one of them. */
Count branches_leaving(const Branches *branches, const Graph *graph, uint32_t block);

#endif
