/* What an edge profile of the same runs would have told about the measured paths. doc/metrics.md defines the figures.
 */
#ifndef PATHPROF_ANALYSIS_EDGE_INSIGHT_H
#define PATHPROF_ANALYSIS_EDGE_INSIGHT_H

#include "analysis/path_search.h"

typedef enum { RANKING_ESTIMATE, RANKING_DEFINITE, RANKING_POTENTIAL, RANKING_COUNT } Ranking;

typedef struct {
    double definite_flow;
    /* Of the hot routes' flow: how much is found among equally many that edges rank highest. Routes that tie for the
     * last places share them. */
    double found[RANKING_COUNT];
    bool is_rough[RANKING_COUNT]; /* too many routes were nearly alike to rank them all */
} EdgeInsight;

/* No path may be ambiguous. `hot` are among profile_routes(), of functions that the filter keeps. */
bool edge_insight_compute(Profile *profile, Weight weight, const Filter *filter, const Path *const *hot,
                          size_t hot_count, EdgeInsight *insight, Error *error);

#endif
