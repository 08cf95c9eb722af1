/* What edge counts say about paths. doc/metrics.md defines the bounds and the estimate. */
#ifndef PATHPROF_ANALYSIS_ARC_FLOW_H
#define PATHPROF_ANALYSIS_ARC_FLOW_H

#include "model/counts.h"

typedef struct {
    uint64_t least, most; /* equal unless the profile leaves the edge open */
    double expected;
} ArcFlow;

typedef struct {
    const Numbering *numbering;
    ArcFlow *arcs;
    uint64_t *through; /* each block's count; for the entry, 0 */
    uint32_t notes;
} ArcFlows;

/* From a function's block and edge counts, with a plain numbering. NULL if some block's count is unknown. */
ArcFlows *arc_flows_of_counts(Arena *arena, const Numbering *numbering, const FunctionCounts *counts);

/* What an edge profile of the same runs would hold. NULL if a path is ambiguous. */
ArcFlows *arc_flows_of_paths(Arena *arena, const Path *paths, size_t count);

typedef struct {
    Count least, most;
} Bounds;

/* How often the route must, and can, have run. */
Bounds arc_flows_bound(const ArcFlows *flows, const Route *route);

#endif
