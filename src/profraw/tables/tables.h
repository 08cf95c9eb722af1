/* The tables of modern profiles. Each refers to its arguments, which must outlive it. */
#ifndef PATHPROF_PROFRAW_TABLES_TABLES_H
#define PATHPROF_PROFRAW_TABLES_TABLES_H

#include "output/table.h"
#include "profraw/read.h"
#include "profraw/sum.h"

/* A row for each function, hottest first. */
Table profraw_functions_table(Arena *arena, const ProfrawProfile *profile, bool only_those_run);

/* A row for each header word, section and function, in the file's order. */
Table profraw_dump_table(Arena *arena, const ProfrawProfile *profile, const ProfrawOutline *outline);

typedef struct {
    /* The percentage that the profiles have in common, when each counter is taken as a share of its own profile. */
    double overlap;
    size_t function_count; /* that were compared; with none, the overlap means nothing */
    Table changes;         /* a row for each function that differs, largest change first */
    Table summary;         /* one row */
} ProfrawDiff;

/* Compares the functions that `filter` keeps. The sums share their names. */
ProfrawDiff profraw_diff(Arena *arena, const ProfrawSum *old_sum, const ProfrawSum *new_sum, const Filter *filter);

#endif
