/* A path that ran. */
#ifndef PATHPROF_MODEL_PATH_H
#define PATHPROF_MODEL_PATH_H

#include "model/count.h"
#include "model/route.h"

/* How a count varies from run to run. */
typedef struct {
    uint64_t runs, total, least, most;
    double mean, squares; /* the sum of the squared distances from the mean */
    bool has_only_mean;   /* some runs are known only by their sum */
} Spread;

/* Takes in the runs of `other`. */
void spread_merge(Spread *spread, Spread other);

typedef VEC(uint64_t) PathNumbers;

typedef struct {
    uint64_t number; /* as in the file */
    uint64_t count;
    uint32_t function; /* its ID less 1 */
    uint32_t notes;    /* CountNotes; NOTE_AMBIGUOUS is about the route, not the count */
    uint32_t reading_count;
    const Route *readings;      /* the routes that the number may stand for; none if they cannot be listed */
    Spread *spread;             /* only if it was asked for */
    const PathNumbers *numbers; /* where it stands for a route with several (model/routes.h), those; otherwise null */
} Path;

typedef VEC(Path) PathList;

/* Null without a module, and where the number is ambiguous. */
static inline const Route *path_route(const Path *path)
{
    return path->reading_count == 1 ? path->readings : nullptr;
}

static inline Count path_count(const Path *path)
{
    return (Count){path->count, path->notes & ~(uint32_t)NOTE_AMBIGUOUS};
}

static inline size_t path_number_count(const Path *path)
{
    return path->numbers ? path->numbers->count : 1;
}

static inline uint64_t path_number(const Path *path, size_t index)
{
    return path->numbers ? path->numbers->items[index] : path->number;
}

/* Writes its number, or all of them between spaces. */
void put_path_numbers(Writer *out, const Path *path);

/* Counts those of one function's paths that have a single reading, and flushes the decoder. */
void paths_count_routes(RouteDecoder *decoder, const Path *paths, size_t count);

/* How often each arc was taken by them. */
uint64_t *paths_sum_arcs(Arena *arena, const Numbering *numbering, const Path *paths, size_t count);

#endif
