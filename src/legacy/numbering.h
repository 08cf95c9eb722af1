/* Path numbers exactly as LLVM assigns them: in 32 bits, with a joint for each back edge and each cut block. */
#ifndef PATHPROF_LEGACY_NUMBERING_H
#define PATHPROF_LEGACY_NUMBERING_H

#include "model/numbering.h"

/* Each node's `paths` is modulo 2^32, as LLVM has it. An arc that starts a path stands for the back edge or the cut
 * edge before it. `is_early` is for -path-profile-early-termination. */
Numbering *llvm_numbering_new(Arena *arena, const Graph *graph, bool is_early, Arena *scratch);

/* Works out the increments again, after the entry's arcs were put in another order. */
void llvm_numbering_renumber_entry(Numbering *numbering);

#endif
