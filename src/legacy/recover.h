/* Undoing the edge splitting that instrumenting does. doc/path-numbers.md explains the method. */
#ifndef PATHPROF_LEGACY_RECOVER_H
#define PATHPROF_LEGACY_RECOVER_H

#include "legacy/marks.h"
#include "legacy/numbering.h"
#include "model/route.h"

/* For each stored block, whether it looks added. An empty block that an optimizer left on an edge can look the same. */
bool *recover_candidates(Arena *arena, const Graph *stored, const Marks *marks, Arena *scratch);

/* What a path-instrumented function shows about its candidates. */
typedef struct {
    uint32_t own_count; /* are the program's own, though an optimizer's clean-up would have removed them */
    bool has_added;     /* the pass certainly split some edge */
    bool has_unproven;  /* some are taken as added, and there are no names to bear that out */
} SplitSigns;

/* Clears the candidates whose places, phis or names show that they are the program's own. */
SplitSigns recover_own_blocks(const Graph *stored, const Marks *marks, bool *candidates, Arena *scratch);

/* The original graph with the numbering that a path-instrumented function's own constants confirm, or null.
 * `path_count` is from the module's function table. */
Numbering *recover_numbering(Arena *arena, const Graph *stored, const Marks *marks, uint32_t path_count,
                             SplitSigns *signs, Arena *scratch);

/* The same, supposing that the program had no critical edge left to split. */
Numbering *recover_unsplit_numbering(Arena *arena, const Graph *stored, const Marks *marks, uint32_t path_count,
                                     Arena *scratch);

typedef struct {
    uint32_t index, block;
} CounterSite;

/* One function of an edge-instrumented module. */
typedef struct {
    const Graph *stored;
    bool *added; /* the candidates, until recover_added_blocks() keeps only those that were added */
    VEC(CounterSite) sites;
} SplitFunction;

SplitFunction recover_split_function(Arena *arena, const Graph *stored, const Marks *marks, ValueId counters,
                                     Arena *scratch);

/* Settles which candidates were added, by the index of each counter. False if the counters fit no choice. */
bool recover_added_blocks(SplitFunction *functions, size_t count, Pass pass, uint64_t counter_count, Arena *scratch);

#endif
