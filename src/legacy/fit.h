/* Whether a run fits the module: the tests that all kinds of packet share. doc/trust.md lists them.
 *
 * A run that does not fit fails with STATUS_MISFIT and a message that gives the evidence, but names no file. Any other
 * status comes with a whole message, and ends the reading. */
#ifndef PATHPROF_LEGACY_FIT_H
#define PATHPROF_LEGACY_FIT_H

#include "legacy/file_notes.h"
#include "legacy/module_program.h"
#include "model/flow.h"

#define MISFIT(error, ...) FAIL(error, STATUS_MISFIT, __VA_ARGS__)

/* The arguments for "function %u (%.*s)". */
#define FUNCTION_ARGS(program, function) (function) + 1, TEXT_ARGS(fit_label(program, function))

typedef struct {
    Program *program; /* null if there is no module, and then nothing is tested */
    Arena *arena;
    /* The packet at hand. */
    const char *file;
    FileNotes notes;
    bool force;           /* only sizes and ranges are tested */
    uint64_t summed_runs; /* how many runs it stands for */
    /* Found only if a run makes them matter, since that needs every graph. */
    bool is_examined, calls_main, has_invokes;
} Fit;

/* The symbol, or "#3" for a function that has none. */
Text fit_label(Program *program, uint32_t function);

/* Tests how often main was entered, which is once for each run unless the program calls it. */
bool fit_main(Fit *fit, uint64_t least, uint64_t entered, Error *error);

/* Flow from nowhere refutes a fit, unless setjmp, racing threads or LLVM's own miscounting can explain it. */
bool fit_flow(const Fit *fit, uint32_t function, Imbalance imbalance, Error *error);

/* Calls that never finished refute a fit if the program has no way to abandon any. */
bool fit_abandonment(Fit *fit, uint32_t function, Error *error);

#endif
