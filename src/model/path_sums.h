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

/* A path that some run has listed. */
typedef struct {
    uint64_t number;
    uint32_t notes;
    PathState state;
    Route route;
    Spread *spread;
} KnownPath;

/* A count that waits until its whole run is accepted. */
typedef struct {
    uint64_t count;
    uint32_t place; /* of its path */
    uint32_t notes;
} StagedCount;

/* Start it zeroed but for the first four fields. */
typedef struct {
    Arena *arena;
    Program *program; /* or null */
    bool is_early, keeps_spread;
    /* These three go by a path's place, in order of arrival. What each run touches is kept apart, to stay in cache. */
    VEC(KnownPath) paths;
    IndexList functions;
    VEC(uint64_t) counts;
    Map places;        /* by the path's number plus its function's salt */
    TextSet displaced; /* the paths whose keys there were taken */
    IndexList displaced_places;
    size_t decoded; /* so many of the first paths are */
    bool has_impossible;
    /* The run at hand. Readers may look at it, and change its counts and notes. */
    VEC(StagedCount) staged;
    uint32_t function;
    uint64_t salt, run_count;
    const Path *summed; /* where it is the sums of others: beside `staged`, their paths */
} PathSums;

/* Forgets what is staged. `run_count` is how many runs the counts to come are the sum of. */
void path_sums_start_run(PathSums *sums, uint64_t run_count);

/* The counts that are staged next are of this function, which the program must have. It may come up again in a run. */
static inline void path_sums_stage_function(PathSums *sums, uint32_t function)
{
    sums->function = function;
    sums->salt = scramble(function);
}

/* The rare part of the next call: the number's place, where it is added if it is new. */
uint32_t path_sums_find_slowly(PathSums *sums, uint64_t number);

/* A number may come up again in a run. This is inline because a profile of many runs spends its time here. */
static inline void path_sums_stage(PathSums *sums, uint64_t number, Count count)
{
    uint32_t place = map_get(&sums->places, number + sums->salt);
    if (place == NONE || sums->functions.items[place] != sums->function)
        place = path_sums_find_slowly(sums, number);
    VEC_PUSH(sums->arena, sums->staged) = (StagedCount){.count = count.value, .place = place, .notes = count.notes};
}

/* Starts a run that is all of `paths`, which are from path_sums_list(). */
void path_sums_stage_list(PathSums *sums, PathList paths, uint64_t run_count);

/* Finds the routes of the paths that are new. Fails as a misfit, with a message that names no file, if the program has
 * no path of some staged number. */
bool path_sums_decode(PathSums *sums, Error *error);

/* Of a staged count, once it is decoded: null if there is no program, or if the number is ambiguous. */
static inline const Route *staged_route(const PathSums *sums, const StagedCount *count)
{
    const KnownPath *path = &sums->paths.items[count->place];
    return path->state == PATH_DECODED ? &path->route : nullptr;
}

void path_sums_commit(PathSums *sums);

/* Every path that ran, by function and then number. An ambiguous one has no readings. The list points into the sums,
 * which must then stay as they are. */
PathList path_sums_list(const PathSums *sums);

#endif
