/* Whether a run of paths fits the module. Failures are as fit.h describes. */
#ifndef PATHPROF_LEGACY_PATH_FIT_H
#define PATHPROF_LEGACY_PATH_FIT_H

#include "legacy/fit.h"
#include "model/path_sums.h"

/* The run is staged in `sums` by rising function, each function once, and decoded. Counts that racing threads have
 * upset get NOTE_RACED. */
bool fit_paths(Fit *fit, PathSums *sums, Arena *scratch, Error *error);

#endif
