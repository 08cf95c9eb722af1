/* Flow in equals flow out: testing that it does, and working out unknown counts from it. */
#ifndef PATHPROF_MODEL_FLOW_H
#define PATHPROF_MODEL_FLOW_H

#include "model/graph.h"
#include "model/path.h"

/* How far a function's counts are from balancing. */
typedef struct {
    uint64_t abandoned; /* flow that went in and never came out */
    uint64_t surplus;   /* flow that came from nowhere */
    bool has_wrapped;   /* somewhere they balance only modulo 2^32 */
} Imbalance;

/* `calls` is null where the entry has no counter. */
Imbalance flow_inspect_edges(const Graph *graph, const uint64_t *calls, const uint64_t *edges, Arena *scratch);

/* Joints are numbered from 1, so `balances` has one more place than the numbering has joints. Start it zeroed. */
static inline void flow_add_route(int64_t *balances, const Route *route, uint64_t count)
{
    balances[route->end_joint] += (int64_t)count;
    balances[route->start_joint] -= (int64_t)count;
}

Imbalance flow_inspect_joints(const int64_t *balances, uint32_t joint_count);

/* A function's counts, of which those with NOTE_UNKNOWN are to be found. */
typedef struct {
    Count *calls, *blocks, *edges;
    Count *exits; /* for each block; only those of blocks with no successor are looked at */
} Flow;

/* With every count unknown. */
Flow flow_new(Arena *arena, const Graph *graph, Count *calls);

/* Takes the measured counts from a function's optimal-edge counters. */
void flow_read_optimal(Flow flow, const Graph *graph, const uint64_t *counters, const uint8_t *is_unmeasured);

/* Fills in what follows from the known counts, in linear time. With `trusts_calls` every call is taken to return, and
 * false then means that this cannot be so: counts that came out negative are left unknown. */
bool flow_solve(const Graph *graph, Flow flow, bool trusts_calls, Arena *scratch);

#endif
