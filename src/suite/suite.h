/* A whole benchmark suite: a row of statistics for each program and profile. */
#ifndef PATHPROF_SUITE_SUITE_H
#define PATHPROF_SUITE_SUITE_H

#include "analysis/stats.h"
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

#endif
