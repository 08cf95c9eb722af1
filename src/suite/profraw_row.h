/* A modern profile's row in a suite. */
#ifndef PATHPROF_SUITE_PROFRAW_ROW_H
#define PATHPROF_SUITE_PROFRAW_ROW_H

#include "suite/suite.h"

/* Fills in what counters can tell, and writes the report if the suite has an output folder. The row's text goes into
 * `arena`. Profiles that share `names` are read faster. */
bool profraw_row_fill(Arena *arena, ProfrawNames *names, const Suite *suite, SuiteRow *row, Error *error);

#endif
