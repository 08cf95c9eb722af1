/* What edge counts say about paths. doc/metrics.md defines the bounds and the estimate. */
#ifndef PATHPROF_ANALYSIS_ARC_FLOW_H
#define PATHPROF_ANALYSIS_ARC_FLOW_H

#include "model/counts.h"
#include "model/routes.h"

typedef struct {
    uint64_t least, most; /* equal unless the profile leaves the edge open */
    double expected;
} ArcFlow;

typedef struct {
    const Numbering *numbering;
    ArcFlow *arcs;
    uint64_t *through; /* each block's count; for the entry, 0 */
    uint32_t notes;
    Twins twins;             /* set by arc_flows_join_twins() */
    uint32_t *carriers;      /* likewise, by the entry's arcs: the twin that has their flow; otherwise null */
    struct BoundsMemo *memo; /* of the last route that was bounded */
    const ArcFlow *own;      /* likewise: what those arcs had before */
} ArcFlows;

/* From a function's block and edge counts, with a plain numbering. Null if some block's count is unknown. */
ArcFlows *arc_flows_of_counts(Arena *arena, const Numbering *numbering, const FunctionCounts *counts);

/* What an edge profile of the same runs would hold. Null if a path is ambiguous. */
ArcFlows *arc_flows_of_paths(Arena *arena, const Path *paths, size_t count);

/* Moves the flow of twin starts to the first of them that has any, so that the flows speak of routes, not numbers. */
void arc_flows_join_twins(Arena *arena, ArcFlows *flows);

/* How many paths have flow on all of their arcs. */
double arc_flows_count_paths(const ArcFlows *flows, Arena *scratch);

/* The arc that has the flow with which the route starts. */
static inline uint32_t arc_flows_start_of(const ArcFlows *flows, const Route *route)
{
    return flows->carriers ? flows->carriers[route->first_arc] : route->first_arc;
}

typedef struct {
    Count least, most;
} Bounds;

/* How often the route must, and can, have run. Routes in rising order share the work on what they have in common. */
Bounds arc_flows_bound(const ArcFlows *flows, const Route *route);

#endif
