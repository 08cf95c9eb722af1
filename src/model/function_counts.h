/* Binding one function's paths or counters to its graph. Only counts.c uses this. */
#ifndef PATHPROF_MODEL_FUNCTION_COUNTS_H
#define PATHPROF_MODEL_FUNCTION_COUNTS_H

#include "model/counts.h"

/* One function being counted. Its block and edge counts start zeroed, and lie in one array, the blocks first. */
typedef struct {
    const Profile *profile;
    uint32_t function;
    const Graph *graph;
    FunctionCounts *counts;
    Arena *arena, *scratch; /* the first lasts as long as the program */
} Subject;

void count_from_paths(const Subject *subject);

/* `paths_show_wraps` says that the profile's paths are of the same runs, so that a saturated one shows a wrap. */
void count_from_edges(const Subject *subject, bool paths_show_wraps);

/* Returns whether some call is seen to have ended other than by returning. */
bool count_from_optimal_edges(const Subject *subject);

/* For block counters, a trace, or function counters, which measure block 0 alone. */
void count_from_blocks(const Subject *subject, Kind kind);

#endif
