/* The likeliest hot paths, from edge counts alone. */
#ifndef PATHPROF_ANALYSIS_ESTIMATE_H
#define PATHPROF_ANALYSIS_ESTIMATE_H

#include "analysis/path_search.h"

typedef struct {
    Path path;   /* its count is the estimate, rounded into its bounds, and its number is whole */
    double flow; /* unrounded */
    Bounds bounds;
} Estimate;

typedef struct {
    VEC(Estimate) list; /* heaviest first; a shorter list is the start of a longer one */
    bool is_complete;   /* no other path can have run */
    uint32_t skipped;   /* functions that ran but allow no estimate */
} Estimates;

/* Finds the `wanted` paths with the greatest expected flow, taking branches to be independent. The work grows with
 * `wanted`, not with the number of paths.  */
bool estimate_paths(Profile *profile, Kind kind, Weight weight, const Filter *filter, size_t wanted,
                    Estimates *estimates, Error *error);

/* The flow of all paths together, which edge counts give exactly. */
bool estimate_total_flow(Profile *profile, Kind kind, Weight weight, const Filter *filter, Count *total, Error *error);

#endif
