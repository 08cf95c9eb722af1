/* One run of paths on its way into the sums. Only path_sums.c uses this. */
#ifndef PATHPROF_LEGACY_PATH_RUN_H
#define PATHPROF_LEGACY_PATH_RUN_H

#include "legacy/fit.h"

typedef struct {
    uint32_t function, highest_number;
    PathList paths; /* in order of arrival */
    Map by_number;  /* made only when a run leaves that order */
} FunctionSums;

/* One function's part of a run. */
typedef struct {
    FunctionSums *sums;
    size_t first, count; /* its hits */
    const Path *source;  /* where the run is another sum: that one's paths */
    bool has_abandoned;
} Sample;

/* A count waiting until the whole run is known to fit. */
typedef struct {
    uint64_t count;
    uint32_t place; /* first the path's number, then its place in the function's list */
    uint32_t notes;
} Hit;

typedef struct {
    Fit *fit;
    bool is_early;
    VEC(Sample) samples; /* by rising function */
    IndexList sampled_functions;
    VEC(Hit) hits;
} PathRun;

/* Gives each hit its place, adding and decoding the paths that are new. With a program, tests the run as fit.h
 * describes. */
bool path_run_place(PathRun *run, Error *error);

#endif
