/* A path's route as a list of blocks or lines. The function's details must be loaded. */
#ifndef PATHPROF_REPORT_ROUTE_TEXT_H
#define PATHPROF_REPORT_ROUTE_TEXT_H

#include "base/writer.h"
#include "model/program.h"
#include "model/route.h"

/* "squeeze.c:58 squeeze.c:59" */
void put_route_lines(Writer *out, const Program *program, uint32_t function, const Route *route);

/* "0 1 4" */
void put_route_blocks(Writer *out, const Route *route);

/* "0:1 4:0": each branch's block, and the slot that it took. */
void put_route_decisions(Writer *out, const Route *route);

/* "entry", "loop" or "cut"; and "exit", "loop", "cut" or "call". */
const char *route_kind_name(ArcKind kind);

/* Goes through a route's source lines in order, giving a line once where it repeats. */
typedef struct {
    const Details *details;
    RouteWalk route;
    uint32_t place; /* the next of the block at hand */
    const Place *last;
} LineWalk;

static inline LineWalk line_walk(const Details *details, const Route *route)
{
    return (LineWalk){.details = details, .route = route_walk(route)};
}

/* Null at the end. */
const Place *line_walk_next(LineWalk *walk);

#endif
