/* A path that ran. */
#ifndef PATHPROF_MODEL_PATH_H
#define PATHPROF_MODEL_PATH_H

#include "model/count.h"
#include "model/route.h"

/* How a count varies from run to run. */
typedef struct {
    uint64_t runs, total, least, most;
    double mean, squares; /* the sum of the squared distances from the mean */
} Spread;

/* Takes in the runs of `other`. */
void spread_merge(Spread *spread, Spread other);

typedef struct {
    uint64_t number; /* as in the file */
    uint64_t count;
    uint32_t function; /* its ID less 1 */
    uint32_t notes;    /* CountNotes; NOTE_AMBIGUOUS is about the route, not the count */
    uint32_t reading_count;
    const Route *readings; /* the routes that the number may stand for; none if they cannot be listed */
    Spread *spread;        /* only if it was asked for */
} Path;

typedef VEC(Path) PathList;

/* NULL without a module, and where the number is ambiguous. */
static inline const Route *path_route(const Path *path)
{
    return path->reading_count == 1 ? path->readings : NULL;
}

static inline Count path_count(const Path *path)
{
    return (Count){path->count, path->notes & ~(uint32_t)NOTE_AMBIGUOUS};
}

/* How often each arc was taken by one function's paths, of those that have a single reading. */
uint64_t *paths_sum_arcs(Arena *arena, const Numbering *numbering, const Path *paths, size_t count);

#endif
