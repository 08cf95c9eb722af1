/* Call, block and edge counts bound to the program's graphs, from any kind of profile. */
#ifndef PATHPROF_MODEL_COUNTS_H
#define PATHPROF_MODEL_COUNTS_H

#include "model/flow.h"
#include "model/profile.h"

typedef struct {
    Count calls;
    Count instructions;    /* executed */
    Count *blocks, *edges; /* as the graph numbers them; may be null with COUNT_TOTALS */
    Count unfinished;      /* for paths: how many were begun and never ended */
    Imbalance imbalance;
    uint64_t exceptions; /* for paths: how many came out of its invokes, cutting paths short on their way */
    uint32_t blocks_run;
    bool has_run;              /* for certain; otherwise its calls say whether it may have */
    bool has_miscounted_block; /* that ran */
} FunctionCounts;

static inline bool function_may_have_run(const FunctionCounts *counts)
{
    return counts->has_run || count_may_be_positive(counts->calls);
}

/* Adds the notes to all of the function's counts. */
void function_counts_add_notes(FunctionCounts *counts, const Graph *graph, uint32_t notes);

typedef enum {
    COUNT_TOTALS, /* loads only the graphs that it must */
    COUNT_BLOCKS, /* loads every graph, and gives every function its block and edge counts */
} CountDepth;

struct ProgramCounts {
    Kind kind;
    CountDepth depth;
    FunctionCounts *functions;
    Count calls, instructions; /* their known parts */
};

/* The profile must have a program, and runs of this kind. The result is kept, so asking again costs nothing. */
const ProgramCounts *profile_count(Profile *profile, Kind kind, CountDepth depth, Error *error);

/* The same with the kind that is the most exact for the purpose. */
static inline const ProgramCounts *profile_count_for(Profile *profile, Purpose purpose, CountDepth depth, Error *error)
{
    return profile_count(profile, kind_best_for(purpose, profile->kinds), depth, error);
}

#endif
