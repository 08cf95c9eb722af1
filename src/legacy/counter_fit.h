/* Whether a packet of function, block or edge counters fits the module. Failures are as fit.h describes. */
#ifndef PATHPROF_LEGACY_COUNTER_FIT_H
#define PATHPROF_LEGACY_COUNTER_FIT_H

#include "legacy/fit.h"
#include "model/profile.h"
#include "packet/packet.h"

/* A short cut for edge packets: runs that are in balance, or out of it just as the last one was, need no second look.
 * Start it zeroed. */
typedef struct {
    uint32_t *weights; /* of each counter */
    uint32_t accepted; /* the weighted sum of the last run that passed the full test */
} EdgeChecksum;

/* Of any packet that holds counts. */
Kind kind_of_packet(PacketType type);

/* Works out where each function's counters lie, unless `counters` knows already. `packet_count` tells the two layouts
 * of edge counters apart. */
bool counters_lay_out(Fit *fit, Kind kind, size_t packet_count, Counters *counters, Error *error);

/* Tests a function, block, edge or optimal-edge packet of the right size, given the sums so far. */
bool fit_counters(Fit *fit, const Packet *packet, const Counters *counters, EdgeChecksum *checksum, Error *error);

/* Tests a run's block counts, laid out as in `counters`. */
bool fit_block_counts(Fit *fit, const Counters *counters, const uint64_t *blocks, Error *error);

#endif
