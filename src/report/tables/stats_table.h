/* The columns of stats, which batch shows too. */
#ifndef PATHPROF_REPORT_TABLES_STATS_TABLE_H
#define PATHPROF_REPORT_TABLES_STATS_TABLE_H

#include "analysis/stats.h"
#include "report/tables/cells.h"

/* Column n is Stat n. These follow. */
enum { STATS_COLUMN_KIND = STAT_COUNT, STATS_COLUMN_FLOW, STATS_COLUMN_NOTE, STATS_COLUMN_COUNT };

Cell cell_of_stats(const Stats *stats, size_t column, Writer *scratch);

/* One row. `stats` must outlast it. */
Table stats_table(Stats *stats, const TableOptions *options);

enum { MOST_STATS_COLUMNS = STATS_COLUMN_COUNT + (MOST_THRESHOLDS - 1) * 5 };

/* The columns for some thresholds. With several, each figure that depends on them has a column for each, named like
 * hot_paths_0.5. */
typedef struct {
    size_t count;
    Column columns[MOST_STATS_COLUMNS];
    uint8_t thresholds[MOST_STATS_COLUMNS]; /* which of the Stats a column is from */
    uint8_t figures[MOST_STATS_COLUMNS];    /* and which column of that */
} StatsLayout;

/* Unless it is for a record, the headings are short. */
StatsLayout *stats_layout_new(Arena *arena, const Thresholds *hot, bool is_record);

/* One row, from the Stats of each threshold. */
Table stats_table_by_threshold(Arena *arena, Stats *stats, const Thresholds *hot, const TableOptions *options);

#endif
