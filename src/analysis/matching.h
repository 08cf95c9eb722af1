/* Which function of one build is which of another, and whether their paths can be compared. */
#ifndef PATHPROF_ANALYSIS_MATCHING_H
#define PATHPROF_ANALYSIS_MATCHING_H

#include "analysis/compare.h"
#include "model/program.h"

/* One function, in one build or in both. */
typedef struct {
    uint32_t functions[SIDE_COUNT]; /* NONE in a build that lacks it */
} FunctionPair;

/* The old build's functions in order, then those that only the new one has. */
typedef VEC(FunctionPair) FunctionPairs;

/* Goes by symbol. Where a build has a symbol twice, as with static functions, the source file's name and then the order
 * decide. Functions with no symbol are paired by ID, and only if both builds have equally many functions. */
bool functions_match(Arena *arena, Program *const programs[SIDE_COUNT], FunctionPairs *pairs, Error *error);

/* Whether both builds have the function, with the same edges between the same blocks and the same cases at each switch.
 * What the blocks hold may differ. Loads what it needs. */
bool pair_has_one_graph(FunctionPair pair, Program *const programs[SIDE_COUNT], bool *has_one_graph, Error *error);

/* Whether each number stands for the same route under both. They must be of one graph. */
bool numberings_agree(const Numbering *a, const Numbering *b);

#endif
