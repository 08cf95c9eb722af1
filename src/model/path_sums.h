/* Path counts summed over runs.
 *
 * A run goes in by three steps: stage its counts, decode them, and commit them. A reader that finds fault with the run
 * on the way starts the next one instead, and the sums are as if that run had never been. */
#ifndef PATHPROF_MODEL_PATH_SUMS_H
#define PATHPROF_MODEL_PATH_SUMS_H

#include "model/path.h"
#include "model/program.h"

typedef enum {
    PATH_UNDECODED, /* as all are without a program */
    PATH_DECODED,
    PATH_AMBIGUOUS,
    PATH_IMPOSSIBLE, /* the function has no such number */
} PathState;

typedef struct {
    uint64_t number, count;
    uint32_t notes;
    PathState state;
    Route route;
    Spread *spread;
} PathSum;

typedef struct {
    uint32_t function;
    VEC(PathSum) paths; /* in order of arrival */
    size_t decoded;     /* so many of the first are */
    uint64_t highest_number;
    Map by_number; /* filled only when a run leaves that order */
} FunctionSums;

/* A count that waits until its whole run is accepted. */
typedef struct {
    uint64_t count;
    uint32_t place; /* among its function's paths */
    uint32_t notes;
} StagedCount;

/* A stretch of staged counts, all of one function. */
typedef struct {
    FunctionSums *sums;
    size_t first, end;
} StagedFunction;

/* Start it zeroed but for the first four fields. */
typedef struct {
    Arena *arena;
    Program *program; /* or NULL */
    bool is_early, keeps_spread;
    VEC(FunctionSums *) functions;
    Map by_function;
    /* The run at hand. Readers may look at it, and lower its counts. */
    VEC(StagedFunction) staged_functions;
    VEC(StagedCount) staged;
    uint64_t run_count;
    const Path *summed;  /* where it is the sums of others: beside `staged`, their paths */
    IndexList undecoded; /* functions with new paths */
    bool has_impossible;
} PathSums;

/* Forgets what is staged. `run_count` is how many runs the counts to come are the sum of. */
void path_sums_start_run(PathSums *sums, uint64_t run_count);

/* The counts that are staged next are of this function, which the program must have. It may come up again in a run. */
void path_sums_stage_function(PathSums *sums, uint32_t function);

/* A number may come up again in a run. Rising numbers are the quickest. */
void path_sums_stage(PathSums *sums, uint64_t number, Count count);

/* Starts a run that is all of `paths`, which are from path_sums_list(). */
void path_sums_stage_list(PathSums *sums, PathList paths, uint64_t run_count);

/* Finds the routes of the paths that are new. Fails as a misfit, with a message that names no file, if the program has
 * no path of some staged number. */
bool path_sums_decode(PathSums *sums, Error *error);

/* Of a staged count, once it is decoded: NULL if there is no program, or if the number is ambiguous. */
static inline const Route *staged_route(const StagedFunction *function, const StagedCount *count)
{
    const PathSum *path = &function->sums->paths.items[count->place];
    return path->state == PATH_DECODED ? &path->route : NULL;
}

void path_sums_commit(PathSums *sums);

/* Every path that ran, by function and then number. An ambiguous one has no readings. The list points into the sums,
 * which must then stay as they are. */
PathList path_sums_list(const PathSums *sums);

#endif
