/* The columns of stats, which batch shows too. */
#ifndef PATHPROF_REPORT_TABLES_STATS_TABLE_H
#define PATHPROF_REPORT_TABLES_STATS_TABLE_H

#include "analysis/stats.h"
#include "report/tables/cells.h"

/* Column n is Stat n. These follow. */
enum { STATS_COLUMN_KIND = STAT_COUNT, STATS_COLUMN_FLOW, STATS_COLUMN_NOTE, STATS_COLUMN_COUNT };

/* With short headings, for a row among others. */
extern const Column stats_columns[STATS_COLUMN_COUNT];

Cell cell_of_stats(const Stats *stats, size_t column, Writer *scratch);

/* One row. `stats` must outlast it. */
Table stats_table(Stats *stats, const TableOptions *options);

#endif
