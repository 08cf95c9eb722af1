/* Pairs a suite's files, works out its rows, and writes its reports. */
#ifndef PATHPROF_SUITE_SUITE_RUN_H
#define PATHPROF_SUITE_SUITE_RUN_H

#include "suite/suite.h"

/* A benchmark that fails gets a row that says why. Only running out of memory, an output folder that cannot be made,
 * or having nothing to compare fails the whole. */
bool suite_run(Arena *arena, Pool *pool, Suite *suite, Error *error);

#endif
