/* The averages of a column. doc/metrics.md defines them. */
#ifndef PATHPROF_SUITE_AVERAGES_H
#define PATHPROF_SUITE_AVERAGES_H

#include "output/table.h"

typedef enum { AVERAGE_MEAN, AVERAGE_MEDIAN, AVERAGE_GEOMETRIC, AVERAGE_COUNT } Average;

/* As --averages takes them, and as their rows are called. */
extern const char *const average_names[AVERAGE_COUNT];

/* Of cells that hold numbers, none negative, and whose marks the result keeps. Empty if there are none. */
Cell average_of(Average average, const Cell *cells, size_t count, Arena *scratch);

#endif
