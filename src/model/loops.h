/* A function's loops and how they nest. A loop's header is the target of one or more back edges. */
#ifndef PATHPROF_MODEL_LOOPS_H
#define PATHPROF_MODEL_LOOPS_H

#include "model/counts.h"

typedef struct {
    uint32_t header;
    uint32_t parent;      /* the header of the loop around it, or NONE */
    uint32_t depth;       /* 1 for an outermost loop */
    uint32_t block_count; /* with those of inner loops */
    IndexList entries, back_edges;
    IndexList test_exits; /* edges that leave from a header which is not also the end of the body */
    bool is_irreducible;  /* it can be entered at other blocks too */
} Loop;

typedef VEC(Loop) LoopList;

/* In the order of their headers. */
LoopList loops_find(Arena *arena, const Graph *graph, Arena *scratch);

/* How often one of a loop's lists of edges was taken. */
Count loop_sum_edges(const FunctionCounts *counts, const IndexList *edges);

Count loop_count_iterations(const FunctionCounts *counts, const Loop *loop);

#endif
