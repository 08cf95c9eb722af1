/* The tables of diff. */
#ifndef PATHPROF_REPORT_TABLES_DIFF_TABLES_H
#define PATHPROF_REPORT_TABLES_DIFF_TABLES_H

#include "analysis/diff.h"
#include "report/route_words.h"
#include "report/tables/cells.h"

/* The overall figures, which batch shows too. */
enum { DIFF_COLUMN_COUNT = 16, DIFF_COLUMN_NOTE = DIFF_COLUMN_COUNT - 1 };

/* With short headings, for a row among others. */
extern const Column diff_columns[DIFF_COLUMN_COUNT];

Cell cell_of_diff(const DiffSummary *summary, size_t column, Writer *scratch);

/* One row of overall figures. */
Table diff_summary_table(DiffSummary *summary);

typedef struct {
    const Diff *diff;
    RouteTeller *tellers[SIDE_COUNT]; /* of each side's program, if it has one */
    bool is_brief;                    /* the routes are to be shortened */
} ChangeRows;

/* A row for each unit, with the largest movers first. */
Table diff_changes_table(ChangeRows *rows);

#endif
