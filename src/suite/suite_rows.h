/* Working out the rows of one profile, or of two that are compared. Any thread may call, with pairers of its own. */
#ifndef PATHPROF_SUITE_SUITE_ROWS_H
#define PATHPROF_SUITE_SUITE_ROWS_H

#include "suite/pairing.h"
#include "suite/suite.h"

/* A row for each program in the file. Also writes their reports, if the suite has an output folder. */
void suite_rows_add(Arena *arena, SuiteRows *rows, const Suite *suite, Pairer *pairer, const SuiteFile *file);

/* A row for each program in either file. One of the files may be null, which makes a row that says so. */
void suite_rows_add_comparison(Arena *arena, SuiteRows *rows, const Suite *suite, Pairer *const pairers[SIDE_COUNT],
                               const SuiteFile *const files[SIDE_COUNT]);

/* The row of a modern profile. */
SuiteRow suite_row_of_profraw(Arena *arena, ProfrawNames *names, const Suite *suite, const SuiteFile *file);

#endif
