/* A path of a numbering. */
#ifndef PATHPROF_MODEL_ROUTE_H
#define PATHPROF_MODEL_ROUTE_H

#include "model/numbering.h"

/* A path: its arcs from the entry to the exit. */
typedef struct {
    const Numbering *numbering;
    const uint32_t *arcs;
    uint32_t arc_count;
    uint32_t instructions;
    uint32_t branches;               /* its blocks that choose between edges */
    uint32_t start_joint, end_joint; /* or 0 */
} Route;

/* `number` is below `possible`, and the numbering has not escaped. `room` is work space for `reachable_count` indices.
 */
Route route_decode(Arena *arena, const Numbering *numbering, uint64_t number, uint32_t *room);

static inline const Arc *route_arc(const Route *route, uint32_t index)
{
    return &route->numbering->arcs[route->arcs[index]];
}

/* ARC_PLAIN, ARC_LOOP or ARC_CUT. */
static inline ArcKind route_start(const Route *route)
{
    return route->start_joint ? route_arc(route, 0)->kind : ARC_PLAIN;
}

static inline ArcKind route_end(const Route *route)
{
    return route_arc(route, route->arc_count - 1)->kind;
}

static inline uint32_t route_block_count(const Route *route)
{
    return route->arc_count - !!route->start_joint;
}

static inline uint32_t route_block(const Route *route, uint32_t index)
{
    index += !!route->start_joint;
    return index ? route_arc(route, index - 1)->target : 0;
}

/* The header of the loop that the route ends by going back to, or NONE if it ends otherwise. */
static inline uint32_t route_next_header(const Route *route)
{
    const Arc *last = route_arc(route, route->arc_count - 1);
    return last->kind == ARC_LOOP ? route->numbering->graph->edges[last->edge].to : NONE;
}

#endif
