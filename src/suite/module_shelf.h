/* One thread's access to a suite's modules: a few are kept open, and an outline is kept of each that was examined. */
#ifndef PATHPROF_SUITE_MODULE_SHELF_H
#define PATHPROF_SUITE_MODULE_SHELF_H

#include "model/likeness.h"
#include "suite/run_outlines.h"

/* Enough to tell copies of a module, and most of the runs that cannot fit it, without opening it again. */
typedef struct {
    bool is_readable;
    Likeness likeness;
    uint64_t behaviour;   /* modules that agree in this fit the same runs */
    KindSet instrumented; /* the kinds of counter that it writes */
    uint32_t function_count;
    /* These are worked out only for shelf_may_fit(). */
    const uint64_t *path_limits; /* of each function: what its path numbers lie below */
    size_t counter_counts[KIND_COUNT];
} ModuleOutline;

/* Modules go by their places in the list. */
typedef struct ModuleShelf ModuleShelf;

ModuleShelf *shelf_new(Arena *arena, const SuiteFileList *modules);

/* The program lasts until several others have been opened, or for as long as it is pinned. */
Program *shelf_open(ModuleShelf *shelf, uint32_t module, Error *error);

/* Pins one open module in place of any other, or none for NONE. */
void shelf_pin(ModuleShelf *shelf, uint32_t module);

/* An open module remembers what was asked of it, so this keeps results from depending on a thread's earlier work. */
void shelf_close_all(ModuleShelf *shelf);

const ModuleOutline *shelf_outline(ModuleShelf *shelf, uint32_t module);

/* False only if the run is sure not to fit. */
bool shelf_may_fit(ModuleShelf *shelf, uint32_t module, const Run *run, const RunOutline *outline);

#endif
