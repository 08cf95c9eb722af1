/* The figures that papers on path profiling report. doc/metrics.md defines each. */
#ifndef PATHPROF_ANALYSIS_STATS_H
#define PATHPROF_ANALYSIS_STATS_H

#include "analysis/weight.h"

typedef enum {
    STAT_RUNS,
    STAT_FUNCTIONS,
    STAT_FUNCTIONS_RUN,
    STAT_FUNCTIONS_HASHED,
    STAT_FUNCTIONS_CUT,
    STAT_POSSIBLE_PATHS,
    STAT_PATH_NUMBERS,
    STAT_EXECUTED_PATHS,
    STAT_AMBIGUOUS_PATHS,
    STAT_TOTAL_FLOW,
    STAT_MEAN_BLOCKS,
    STAT_MEAN_BRANCHES,
    STAT_MEAN_INSTRUCTIONS,
    STAT_LONGEST_BLOCKS,
    STAT_LONGEST_BRANCHES,
    STAT_LONGEST_INSTRUCTIONS,
    STAT_PATHS_50,
    STAT_PATHS_90,
    STAT_PATHS_99,
    STAT_HOT_PATHS,
    STAT_HOT_SHARE,
    STAT_BLOCK_COVERAGE,
    STAT_EDGE_COVERAGE,
    STAT_COVERAGE,
    STAT_ACCURACY, /* and then the others in the order of Ranking */
    STAT_DEFINITE_ACCURACY,
    STAT_POTENTIAL_ACCURACY,
    STAT_COUNT,
} Stat;

typedef struct {
    Count count; /* NOTE_UNKNOWN where the inputs cannot tell, for a real too */
    double real;
    bool is_real;
} Figure;

typedef struct {
    Figure figures[STAT_COUNT];
    Kind kind;
    Weight weight;
    uint32_t notes; /* of the counts that went in */
} Stats;

typedef struct {
    Weight weight;
    double hot_percent;
    const Filter *filter;
} StatsOptions;

constexpr double DEFAULT_HOT_PERCENT = 0.125;

bool stats_compute(Profile *profile, const StatsOptions *options, Stats *stats, Error *error);

/* A table has room for the columns of this many. */
enum { MOST_THRESHOLDS = 5 };

/* Several values of hot_percent. */
typedef struct {
    double percents[MOST_THRESHOLDS];
    size_t count;
} Thresholds;

/* Fills in a Stats for each threshold, which takes the place of the options' own. */
bool stats_compute_each(Profile *profile, StatsOptions options, const Thresholds *hot, Stats *stats, Error *error);

#endif
