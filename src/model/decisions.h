/* The decisions along a route: which way each branch went. */
#ifndef PATHPROF_MODEL_DECISIONS_H
#define PATHPROF_MODEL_DECISIONS_H

#include "model/route.h"

/* Moves to the next block that chooses between edges. The walk's arc then has the edge that was taken. A path that is
 * cut at such a block, or stops in a call there, has decided nothing. False at the end. */
static inline bool route_next_decision(RouteWalk *walk)
{
    while (route_next_block(walk))
        if (walk->arc->edge != NONE && graph_degree(walk->numbering->graph, walk->block) > 1)
            return true;
    return false;
}

#endif
