/* The tables of modern profiles. Each refers to its arguments, which must outlive it. */
#ifndef PATHPROF_PROFRAW_TABLES_INSTR_TABLES_H
#define PATHPROF_PROFRAW_TABLES_INSTR_TABLES_H

#include "output/table.h"
#include "profraw/read.h"
#include "profraw/sum.h"

/* A row for each function, hottest first. */
Table instr_functions_table(Arena *arena, const InstrProfile *profile, bool only_those_run);

/* A row for each header word, section and function, in the file's order. */
Table instr_dump_table(Arena *arena, const InstrProfile *profile, const InstrOutline *outline);

typedef struct {
    /* The percentage that the profiles have in common, when each counter is taken as a share of its own profile. */
    double overlap;
    size_t function_count; /* that were compared; with none, the overlap means nothing */
    Table changes;         /* a row for each function that differs, largest change first */
    Table summary;         /* one row */
} InstrDiff;

/* Compares the functions that `filter` keeps. The sums share their names. */
InstrDiff instr_diff(Arena *arena, const InstrSum *old_sum, const InstrSum *new_sum, const Filter *filter);

#endif
