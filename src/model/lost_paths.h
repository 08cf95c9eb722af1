/* Where the paths that never finished went, within one function.
 *
 * A path is counted when it ends, so one that exit, longjmp or an exception cuts short is "lost". It is known where it
 * started, and that it stopped in a block which can stop a path. What lies on every way between the two gets its count
 * back exactly, and what lies on only some becomes a lower bound. */
#ifndef PATHPROF_MODEL_LOST_PATHS_H
#define PATHPROF_MODEL_LOST_PATHS_H

#include "model/counts.h"

/* What lost paths add to each block and edge. With NOTE_UNFINISHED, it may be more. */
typedef struct {
    Count *blocks, *edges;
} LostFlow;

/* For the entry and then each joint: how many more paths ended there than started. A place that the function's paths
 * cannot settle gets NOTE_UNFINISHED. The entry's is 0, as if every call had finished its first path. */
Count *lost_paths_at_joints(Arena *arena, const Profile *profile, uint32_t function);

/* `starts` is like the result above. `can_stop` is by block, or null if any block can. */
LostFlow lost_paths_follow(Arena *arena, const Numbering *numbering, const Count *starts, const bool *can_stop);

void lost_flow_add(const LostFlow *lost, const Graph *graph, FunctionCounts *counts);

/* All of that for a function whose entries were counted. */
void lost_paths_restore_by_entries(const Profile *profile, uint32_t function, FunctionCounts *counts, Arena *scratch);

#endif
