/* Testing one packet against the program. A packet that does not fit fails with STATUS_MISFIT and a message that gives
 * the evidence. Any other status means that the module itself is at fault. */
#ifndef PATHPROF_LEGACY_FIT_H
#define PATHPROF_LEGACY_FIT_H

#include "model/flow.h"
#include "model/profile.h"

#define MISFIT(error, ...) FAIL(error, STATUS_MISFIT, __VA_ARGS__)

typedef struct {
    Program *program;
    Arena *arena;
    bool force;
    uint64_t summed_runs;                      /* how many runs the packet stands for */
    bool is_examined, calls_main, has_invokes; /* found only if a run makes them matter, since that needs every graph */
    /* Runs of edges that were in balance, or out of it just as the last one was, need no second look. */
    uint32_t *edge_weights, accepted_weight;
} Fit;

/* Tests how often main was entered, which is once for each run unless the program calls it. */
bool fit_main(Fit *fit, uint64_t least, uint64_t entered, Error *error);

/* Flow from nowhere refutes a fit, unless setjmp, racing threads or LLVM's own miscounting can explain it. */
bool fit_flow(const Fit *fit, uint32_t function, Imbalance imbalance, Error *error);

/* Calls that never finished refute a fit if the program has no way to abandon any. Not for use within a task. */
bool fit_abandonment(Fit *fit, uint32_t function, Error *error);

/* Works out where each function's counters lie, unless `counters` knows already. `packet_count` tells the two layouts
 * of edge counters apart. */
bool counters_lay_out(Fit *fit, Kind kind, size_t packet_count, Counters *counters, Error *error);

/* Tests a function, block, edge or optimal-edge packet of the right size, given the sums so far. */
bool fit_counters(Fit *fit, const Packet *packet, const Counters *counters, Error *error);

/* Tests a run's block counts, laid out as in `counters`. */
bool fit_block_counts(Fit *fit, const Counters *counters, const uint64_t *blocks, Error *error);

/* Whether instrumenting the program for edges would add a block. */
bool fit_has_critical_edges(const Program *program, Arena *scratch);

#endif
