/* A suite's rows as a table. */
#ifndef PATHPROF_SUITE_SUITE_TABLE_H
#define PATHPROF_SUITE_SUITE_TABLE_H

#include "output/table.h"
#include "suite/suite.h"

/* With the means as a last row, unless it is a shard. */
Table suite_table(Arena *arena, Suite *suite);

#endif
