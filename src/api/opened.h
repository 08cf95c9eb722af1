/* What lies behind a pathprof_profile. Opening works everything out, so that fetching can neither fail nor race. */
#ifndef PATHPROF_API_OPENED_H
#define PATHPROF_API_OPENED_H

#include "api/pathprof.h"
#include "base/notes.h"
#include "model/counts.h"
#include "model/loops.h"

typedef VEC(pathprof_path) PublicPaths;

typedef struct {
    LoopList loops;
    bool *is_back_edge;
    const char **cases; /* null, or for each edge */
} FunctionOutline;

struct pathprof_profile {
    Arena *arena;
    Notes notes;
    Profile *profile;
    PublicPaths paths, routes, estimates;
    /* Null without a program. */
    const ProgramCounts *calls, *blocks, *edges;
    FunctionOutline *outlines;
};

pathprof_count public_count(Count count);

/* Fills in the three lists of paths. */
bool public_paths_list(pathprof_profile *opened, bool wants_estimates, Error *error);

#endif
