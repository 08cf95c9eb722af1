/* Block counts gathered by source line. */
#ifndef PATHPROF_ANALYSIS_LINE_COUNTS_H
#define PATHPROF_ANALYSIS_LINE_COUNTS_H

#include "base/filter.h"
#include "model/counts.h"

typedef struct {
    SourceLine source;
    Count count;        /* of its busiest block in each function, and in each inlined copy, summed */
    Count instructions; /* executed on it */
    uint32_t function;  /* the one that executed the most of those */
    uint32_t line_id;
} LineCount;

typedef VEC(LineCount) LineCountList;

/* The lines of these functions, whose details are loaded, in order of first mention. `room` is work space with an index
 * for each of the program's lines: zeroed, or as the last call left it. */
LineCountList line_counts_of(Arena *arena, const Program *program, const ProgramCounts *counts, IndexList functions,
                             uint32_t *room);

/* The lines of the functions that the filter keeps, by file name and then line. `counts` is at COUNT_BLOCKS. Unless
 * `with_idle`, functions that never ran are passed over. Loads the details that it needs. */
bool line_counts_gather(Profile *profile, const ProgramCounts *counts, const Filter *filter, bool with_idle,
                        LineCountList *lines, Error *error);

#endif
