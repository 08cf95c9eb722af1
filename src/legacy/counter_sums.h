/* Tests packets of counters and block traces, and sums those that fit. A failure is as fit.h describes, and changes
 * nothing. */
#ifndef PATHPROF_LEGACY_COUNTER_SUMS_H
#define PATHPROF_LEGACY_COUNTER_SUMS_H

#include "legacy/counter_fit.h"

/* Start it zeroed but for `fit`. */
typedef struct {
    Fit *fit;
    Counters counters[KIND_COUNT];
    EdgeChecksum checksum;
    uint64_t *trace; /* the block counts of the run at hand */
} CounterSums;

/* For a function, block, edge or optimal-edge packet. */
bool counter_sums_add(CounterSums *sums, const Packet *packet, Error *error);

/* A run's trace comes in many packets, and counts only after counter_sums_end_trace(). */
bool counter_sums_add_trace(CounterSums *sums, const Packet *packet, Error *error);

/* Ends a run that had trace packets, and adds them if `keeps` and they fit together. */
bool counter_sums_end_trace(CounterSums *sums, bool keeps, Error *error);

#endif
