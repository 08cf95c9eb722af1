/* What changed between two profiles of one program. */
#ifndef PATHPROF_REPORT_TABLES_DIFF_TABLES_H
#define PATHPROF_REPORT_TABLES_DIFF_TABLES_H

#include "analysis/compare.h"
#include "report/route_words.h"
#include "report/tables/cells.h"

typedef enum { UNIT_PATH, UNIT_BLOCK, UNIT_COUNTER } UnitKind;

typedef struct {
    Program *program;
    UnitKind unit;
    Weight weight;
    Comparison comparison;
    uint32_t *functions; /* of each change */
    /* For the table of changes, where there is a program. */
    RouteTeller *teller;
    bool is_brief; /* its routes are to be shortened */
} Diff;

/* Compares paths if both profiles have them. Otherwise blocks or, with no module, counters. */
bool diff_compute(Diff *diff, Profile *const profiles[SIDE_COUNT], Weight weight, const Filter *filter, Notes *notes,
                  Error *error);

/* "path", "block" or "counter". */
const char *diff_unit_name(const Diff *diff);

/* One row of overall figures, and a row for each unit with the largest movers first. */
Table diff_summary_table(Diff *diff);
Table diff_changes_table(Diff *diff);

#endif
