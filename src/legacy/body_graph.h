/* From a decoded body to its graph. */
#ifndef PATHPROF_LEGACY_BODY_GRAPH_H
#define PATHPROF_LEGACY_BODY_GRAPH_H

#include "legacy/marks.h"
#include "model/graph.h"

/* The graph as it is stored, with the marked instructions left out of its counts. `marks` may be null. Returns null if
 * an edge leads to the entry block. */
Graph *graph_of_body(Arena *arena, const Body *body, const Roles *roles, const Marks *marks, Arena *scratch);

/* A copy without the blocks marked in `removed`. Each of those has one successor, which is not removed. */
Graph *graph_contract(Arena *arena, const Graph *graph, const bool *removed, Arena *scratch);

#endif
