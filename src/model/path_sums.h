/* Path counts summed over runs, for one numbering or with no program at all. */
#ifndef PATHPROF_MODEL_PATH_SUMS_H
#define PATHPROF_MODEL_PATH_SUMS_H

#include "legacy/fit.h"

typedef struct PathSums PathSums;

/* `fit->program` may be NULL. */
PathSums *path_sums_new(Arena *arena, Fit *fit, bool is_early, bool keeps_spread);

/* Tests a path packet, as fit.h describes, and adds it if it fits. */
bool path_sums_add(PathSums *sums, const Packet *packet, Error *error);

/* The same for all that `other` holds, which stands for `fit->summed_runs` runs. */
bool path_sums_absorb(PathSums *sums, PathSums *other, Error *error);

/* Every path that ran, by function and then number. A wrapped number has no readings yet. */
PathList path_sums_list(Arena *arena, PathSums *sums);

#endif
