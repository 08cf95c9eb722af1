/* A whole benchmark suite: a row of statistics for each program and profile, or of differences for each two profiles.
 */
#ifndef PATHPROF_SUITE_SUITE_H
#define PATHPROF_SUITE_SUITE_H

#include "analysis/diff.h"
#include "analysis/stats.h"
#include "profraw/tables/facts.h"
#include "report/source_text.h"
#include "suite/averages.h"
#include "suite/suite_files.h"

enum { SUITE_REPORT_ROWS = 100 };

/* What tells that two files hold the same run. */
typedef struct {
    uint64_t origin;    /* a hash of its program and its command line */
    uint64_t data_hash; /* of its counts; 0 if they are summed with other runs' */
    Kind kind;
} RunPrint;

typedef VEC(RunPrint) RunPrints;

/* Why figures may be off. */
typedef struct {
    uint32_t notes;    /* CountNotes */
    uint32_t findings; /* bit n stands for FindingType n */
    bool is_damaged;   /* part of a file was passed over */
} Warnings;

static inline void warnings_add(Warnings *sum, Warnings more)
{
    sum->notes |= more.notes;
    sum->findings |= more.findings;
    sum->is_damaged |= more.is_damaged;
}

typedef struct {
    Text benchmark;                    /* the module's name or, where that says nothing, its folder's */
    const SuiteFile *module, *profile; /* the module may be null */
    const char *failure;               /* if set, there are no figures */
    Text stem;                         /* names its files under the output folder, less their endings */
    Stats *stats;                      /* one for each threshold */
    Warnings warnings;
    RunPrints prints;
    const SuiteFile *repeats; /* if set, the averages have some of its runs from this profile, and leave the row out */
    /* For a modern profile only. */
    Text instrumentation;
    ProfrawTotals totals;
    /* For a comparison only, in which the files above are the old ones. Either may be null if it failed. */
    const SuiteFile *new_module, *new_profile;
    DiffSummary diff;
} SuiteRow;

typedef VEC(SuiteRow) SuiteRows;

typedef struct {
    SuiteFiles files;
    ProfileOptions reading;
    StatsOptions study; /* but for the threshold */
    Thresholds hot;
    const char *words[SIDE_COUNT]; /* that tell old profiles' paths from new ones'; null unless they are compared */
    VEC(Average) averages;         /* the table's last rows */
    uint64_t shard, shard_count;   /* from 1; both 0 for the whole suite */
    const char *out_dir;           /* or null */
    SourceSearch sources;          /* for the reports and pages; only the folders are set */
    /* Optional, and called from any thread. */
    void (*report_progress)(size_t done, size_t total);
    /* Results. The rows are in the order of the profiles' paths. */
    SuiteRows rows;
    size_t failure_count, repeat_count;
} Suite;

static inline bool suite_compares(const Suite *suite)
{
    return suite->words[SIDE_OLD] != nullptr;
}

/* Where to look for a row's source files. */
static inline SourceSearch suite_sources(const Suite *suite, const SuiteRow *row, InputList *read, Notes *notes)
{
    SourceSearch search = suite->sources;
    search.module_path = (row->module ? row->module : row->profile)->path.data;
    search.inputs = read;
    search.arena = notes->arena;
    search.notes = notes;
    return search;
}

#endif
