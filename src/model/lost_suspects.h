/* Finding the functions that can have lost a path. One is a suspect if the counts show that it did, or if a call of it
 * may have been under way in a path that was lost. */
#ifndef PATHPROF_MODEL_LOST_SUSPECTS_H
#define PATHPROF_MODEL_LOST_SUSPECTS_H

#include "model/lost_inquiry.h"

/* Whether setjmp may have returned a second time, going by these counts of the function's blocks and edges. */
bool setjmp_may_have_returned(const Graph *graph, const FunctionCalls *calls, const Count *blocks, const Count *edges);

/* Suspects whatever the function's lost paths may have stopped in, and whatever threw to a pad on one of them. */
void suspect_callees(Inquiry *inquiry, uint32_t function, const LostFlow *lost);

void suspect_address_taken(Inquiry *inquiry);

/* Sets `escapes`, `stops_anywhere` and each node's `is_suspect`. Only the nodes with evidence are left as reached. */
void suspects_find(Inquiry *inquiry);

#endif
