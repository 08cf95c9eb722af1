/* How well each branch can be guessed, alone and from an earlier decision on the same path. doc/metrics.md has the
 * definitions. */
#ifndef PATHPROF_ANALYSIS_CORRELATION_H
#define PATHPROF_ANALYSIS_CORRELATION_H

#include "analysis/weight.h"
#include "model/counts.h"

/* What a branch did after its predictor went one way. Ways go by the first of their parallel edges. */
typedef struct {
    uint32_t given, likeliest; /* the predictor's edge, and the branch's */
    uint64_t count, hits;      /* how often the branch ran after that, and then went its likeliest way */
    uint64_t usual;            /* how often it then went the way that is usual over all */
} Case;

typedef struct {
    uint32_t function, block;
    uint32_t usual_edge;
    Count count, usual; /* how often it ran, and went its usual way */
    Count misses;       /* wrong guesses of one who always guesses that way */
    uint32_t predictor; /* the block whose decision saves the most of those, or NONE */
    Count saved;
    VEC(Case) cases; /* commonest first */
} Branch;

typedef struct {
    VEC(Branch) branches; /* that ran, by function and block */
    uint64_t executed, misses;
} Correlations;

typedef struct {
    Kind kind; /* only paths tell of predictors */
    const Filter *filter;
    double least_percent; /* of the whole program's misses: branches with fewer are left out, which saves their study */
} CorrelationGoal;

bool correlations_find(Profile *profile, const CorrelationGoal *goal, Correlations *result, Error *error);

#endif
