/* The main report: the runs, the hottest functions and the hottest paths. */
#ifndef PATHPROF_REPORT_SUMMARY_H
#define PATHPROF_REPORT_SUMMARY_H

#include "report/tables/cells.h"

enum { SUMMARY_FUNCTIONS = 10 };

/* The request's kind is ignored: each table takes the most exact. --columns and --sort are for the paths, which are
 * all that CSV and TSV hold. At most `function_top` functions are shown, or all for 0. */
bool summary_write(const TableRequest *request, size_t function_top, Writer *out, Error *error);

#endif
