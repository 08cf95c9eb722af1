/* A modern profile's row in a suite. */
#ifndef PATHPROF_SUITE_INSTR_SUITE_H
#define PATHPROF_SUITE_INSTR_SUITE_H

#include "suite/suite.h"

/* Fills in what counters can tell, and writes the report if the suite has an output folder. The row's text goes into
 * `arena`. Profiles that share `names` are read faster. */
bool instr_suite_fill_row(Arena *arena, InstrNames *names, const Suite *suite, SuiteRow *row, Error *error);

#endif
