/* Whether a run of paths fits the module. Failures are as fit.h describes. */
#ifndef PATHPROF_LEGACY_PATH_FIT_H
#define PATHPROF_LEGACY_PATH_FIT_H

#include "legacy/fit.h"
#include "model/path_sums.h"

/* A short cut: a run that is in or out of balance just as the last one was needs no second look. Start it zeroed. */
typedef struct {
    VEC(uint64_t) weights; /* of each path of the sums */
    uint64_t accepted;     /* the weighted sum of the last run that passed the full test, or 0 */
} PathChecksum;

/* The run is staged in `sums` by rising function, each function once, and decoded. Counts that racing threads have
 * upset get NOTE_RACED. */
bool fit_paths(Fit *fit, PathSums *sums, PathChecksum *checksum, Arena *scratch, Error *error);

#endif
