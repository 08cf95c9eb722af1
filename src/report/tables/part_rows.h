/* What the tables of blocks, edges and loops share: their rows are parts of functions. */
#ifndef PATHPROF_REPORT_TABLES_PART_ROWS_H
#define PATHPROF_REPORT_TABLES_PART_ROWS_H

#include "report/tables/cells.h"

typedef struct {
    uint32_t function, index;
} Part;

typedef struct {
    Arena *arena;
    Program *program;
    const ProgramCounts *counts;
    VEC(Part) parts;
    bool with_idle;
    ColumnSet detailed_columns; /* those that need names or lines */
    const void *extra;          /* the table's own */
} PartRows;

PartRows *part_rows_new(const TableRequest *request, ColumnSet detailed_columns, Error *error);

/* Adds a row, unless it never ran and only what ran is wanted. */
static inline void part_rows_offer(PartRows *rows, Part part, Count count)
{
    if (rows->with_idle || count.value || !count_is_known(count))
        VEC_PUSH(rows->arena, rows->parts) = part;
}

/* Sorted by `count`. The first column after the function's is the rank. */
Table part_rows_table(PartRows *rows, const Column *columns, size_t column_count,
                      Cell (*cell)(void *source, size_t row, size_t column, Writer *scratch));

#endif
