/* What check finds: runs that do not fit, and findings by function. */
#ifndef PATHPROF_REPORT_TABLES_CHECK_TABLE_H
#define PATHPROF_REPORT_TABLES_CHECK_TABLE_H

#include "report/tables/cells.h"

typedef struct {
    size_t errors;   /* runs that do not fit, and damage */
    size_t warnings; /* numbers that are wrong, too low or ambiguous */
    size_t remarks;  /* such as abandoned calls */
} Verdict;

/* The verdict counts only functions that the request's filter keeps. */
bool check_table(const TableRequest *request, Table *table, Verdict *verdict, Error *error);

#endif
