/* What one execution of a path weighs. A path's flow is its count times its weight. */
#ifndef PATHPROF_ANALYSIS_WEIGHT_H
#define PATHPROF_ANALYSIS_WEIGHT_H

#include "base/filter.h"
#include "model/profile.h"

typedef enum { WEIGHT_COUNT, WEIGHT_BRANCHES, WEIGHT_INSTRUCTIONS } Weight;

/* As --flow takes them, ending with null. */
extern const char *const weight_names[];

/* Unknown where an ambiguous path's readings disagree. */
Count path_weight(const Path *path, Weight weight);

Count path_flow(const Path *path, Weight weight);

/* A block's part in the weight of a path through it. */
static inline uint32_t block_weight(const Graph *graph, uint32_t block, Weight weight)
{
    return weight == WEIGHT_INSTRUCTIONS ? graph->blocks[block].instructions
                                         : weight == WEIGHT_BRANCHES && graph_degree(graph, block) > 1;
}

/* Whether the filter keeps a function. Without a program, it goes by "#12" for ID 12. */
bool function_is_kept(const Filter *filter, Program *program, uint32_t function);

/* Whether there is a filter, and it keeps none of the functions that the profile knows of. */
bool filter_leaves_nothing(const Filter *filter, const Profile *profile);

#endif
