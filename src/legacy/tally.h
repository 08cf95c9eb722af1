/* The running sums of one program's packets, of every kind. Adding fails as fit.h describes, and then changes nothing.
 */
#ifndef PATHPROF_LEGACY_TALLY_H
#define PATHPROF_LEGACY_TALLY_H

#include "model/path_sums.h"

typedef struct {
    Fit *fit;
    const ProfileOptions *options;
    Counters counters[KIND_COUNT];
    PathSums *paths[2]; /* plain, and for early termination */
    uint64_t path_runs[2];
    uint64_t *trace; /* the block counts of the run at hand */
} Tally;

/* Adds a packet of any kind but arguments. `is_early` tells which numbering a path packet fits. A trace counts only
 * after tally_end_trace(). */
bool tally_add(Tally *tally, const Packet *packet, bool *is_early, Error *error);

/* Ends a run that had trace packets, and adds them if `keeps` and they fit together. */
bool tally_end_trace(Tally *tally, bool keeps, Error *error);

/* One build has one numbering. If some runs demanded early termination, this reads the others that way too where they
 * allow it. It sets `is_early` to the numbering whose sums are to be used. */
bool tally_settle_numbering(Tally *tally, bool *is_early, Error *error);

#endif
