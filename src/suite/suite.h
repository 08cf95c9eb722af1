/* A whole benchmark suite: a row of statistics for each program and profile. */
#ifndef PATHPROF_SUITE_SUITE_H
#define PATHPROF_SUITE_SUITE_H

#include "analysis/stats.h"
#include "output/table.h"
#include "profraw/tables/facts.h"
#include "suite/suite_files.h"

enum { SUITE_REPORT_ROWS = 100 };

typedef struct {
    Text benchmark;                    /* the module's name or, where that says nothing, its folder's */
    const SuiteFile *module, *profile; /* the module may be NULL */
    Stats stats;
    const char *failure; /* if set, there are no statistics */
    Text stem;           /* names its files under the output folder, less their endings */
    /* For a modern profile only. */
    Text instrumentation;
    ProfrawTotals totals;
} SuiteRow;

typedef struct {
    SuiteFiles files;
    ProfileOptions reading;
    StatsOptions study;
    uint64_t shard, shard_count; /* from 1; both 0 for the whole suite */
    const char *out_dir;         /* or NULL */
    /* Optional, and called from any thread. */
    void (*report_progress)(size_t done, size_t total);
    /* Results. The rows are in the order of the profiles' paths. */
    VEC(SuiteRow) rows;
    size_t failure_count;
    Stats means;
} Suite;

/* A benchmark that fails gets a row that says why. Only running out of memory, or an output folder that cannot be made,
 * fails the whole. */
bool suite_run(Arena *arena, Pool *pool, Suite *suite, Error *error);

/* Opens OUT_DIR/STEM.ENDING, making the folders on the way. */
OutFile *suite_open_output(Arena *arena, const Suite *suite, Text stem, const char *ending, Error *error);

/* With the means as a last row, unless it is a shard. */
Table suite_table(Arena *arena, Suite *suite);

#endif
