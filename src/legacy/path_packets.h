/* Takes path packets into the sums: stage, decode, test, commit. A failure is as fit.h describes, and changes nothing.
 *
 * A packet does not say whether its paths are numbered for early termination, so there are sums for either numbering.
 */
#ifndef PATHPROF_LEGACY_PATH_PACKETS_H
#define PATHPROF_LEGACY_PATH_PACKETS_H

#include "legacy/path_fit.h"
#include "model/profile.h"
#include "packet/packet.h"

typedef struct {
    Fit *fit;
    Arena *scratch;
    EarlyTermination early_termination;
    PathSums sums[2]; /* plain, and for early termination */
    PathChecksum checksums[2];
    uint64_t run_counts[2];
} PathPackets;

PathPackets path_packets_new(Fit *fit, const ProfileOptions *options);

/* `is_early` tells which numbering the packet fits. */
bool path_packets_add(PathPackets *paths, const Packet *packet, bool *is_early, Error *error);

/* One build has one numbering. If some runs demanded early termination, this reads the others that way too where they
 * allow it. It sets `is_early` to the numbering whose sums are to be used. */
bool path_packets_settle(PathPackets *paths, bool *is_early, Error *error);

#endif
