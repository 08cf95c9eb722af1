/* Choosing among the paths that a wrapped number may stand for. doc/path-numbers.md explains the method. */
#ifndef PATHPROF_LEGACY_WRAPPED_H
#define PATHPROF_LEGACY_WRAPPED_H

#include "model/path.h"

/* Gives the ambiguous ones among a function's paths their readings, and clears NOTE_AMBIGUOUS where only one can be
 * right. `edges` is NULL, or the function's measured edge counts from what may be the same runs. */
void wrapped_resolve(Arena *arena, const Numbering *numbering, Path *paths, size_t count, const uint64_t *edges,
                     Arena *scratch);

#endif
