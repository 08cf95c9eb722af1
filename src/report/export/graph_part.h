/* The part of a function's graph that is worth drawing. */
#ifndef PATHPROF_REPORT_EXPORT_GRAPH_PART_H
#define PATHPROF_REPORT_EXPORT_GRAPH_PART_H

#include "report/listing/listing.h"

typedef struct {
    bool *has_block;
    uint32_t block_count; /* of those that it has */
    IndexList edges;      /* one for each set of parallel edges */
    Branches branches;
    uint32_t quiet_edge_count; /* neighbours of a path that are left out */
    uint64_t peak;             /* the highest block count */
} GraphPart;

/* All of a small function, or of one that never ran. Of a large one, what ran or may have, and the blocks that are not
 * 0 in `steps`, which may be null. */
GraphPart graph_part_choose(Arena *arena, const Graph *graph, const FunctionCounts *counts, const uint32_t *steps);

/* A path's blocks, with the busiest of the edges by which control leaves or joins it, and the blocks at their ends. */
GraphPart graph_part_near(Arena *arena, const Graph *graph, const FunctionCounts *counts, const ChosenPath *path);

/* The back edge that ends a path is one of its own. */
bool path_takes_edge(const ChosenPath *path, Edge edge);

/* From 0 for what never ran to 1 for the busiest block. */
double graph_part_heat(const GraphPart *part, Count count);

#endif
