/* A suite's rows as a table. */
#ifndef PATHPROF_SUITE_SUITE_TABLE_H
#define PATHPROF_SUITE_SUITE_TABLE_H

#include "output/table.h"
#include "suite/suite.h"

/* With the averages as its last rows, unless it is a shard. */
Table suite_table(Arena *arena, const Suite *suite);

#endif
