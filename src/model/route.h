/* The way that a path takes through its function.
 *
 * A Route holds only the path's number and a few totals, so its size does not depend on its length. Its blocks are
 * decoded again whenever something walks along it. */
#ifndef PATHPROF_MODEL_ROUTE_H
#define PATHPROF_MODEL_ROUTE_H

#include "model/numbering.h"

typedef struct {
    const Numbering *numbering;
    uint64_t number; /* whole, even where the profile holds it modulo a period */
    uint32_t first_arc, last_arc, last_block;
    uint32_t start_joint, end_joint; /* or 0 */
    uint32_t block_count, instructions;
    uint32_t branches; /* its blocks that choose between edges */
} Route;

/* ARC_PLAIN, ARC_LOOP or ARC_CUT. */
static inline ArcKind route_start(const Route *route)
{
    return route->start_joint ? route->numbering->arcs[route->first_arc].kind : ARC_PLAIN;
}

static inline ArcKind route_end(const Route *route)
{
    return route->numbering->arcs[route->last_arc].kind;
}

static inline uint32_t route_first_block(const Route *route)
{
    return route->start_joint ? route->numbering->arcs[route->first_arc].target : 0;
}

/* The header of the loop that the route ends by going back to, or NONE if it ends otherwise. */
static inline uint32_t route_next_header(const Route *route)
{
    const Arc *last = &route->numbering->arcs[route->last_arc];
    return last->kind == ARC_LOOP ? route->numbering->graph->edges[last->edge].to : NONE;
}

/* A place on a route: `for (RouteWalk walk = route_walk(route); route_next_block(&walk);)`. */
typedef struct {
    const Numbering *numbering;
    uint32_t block; /* the one that `arc` leaves */
    const Arc *arc; /* null before the first step */
    uint64_t rest;  /* of the number */
} RouteWalk;

static inline RouteWalk route_walk(const Route *route)
{
    return (RouteWalk){.numbering = route->numbering, .rest = route->number};
}

/* Moves to the next arc, which at first may be one that starts the route at a joint. False at the end. */
bool route_next_arc(RouteWalk *walk);

/* Moves to the next of the route's blocks, with the arc that leaves it. False at the end. */
static inline bool route_next_block(RouteWalk *walk)
{
    return route_next_arc(walk) && (!arc_starts_at_joint(walk->arc) || route_next_arc(walk));
}

/* All of the route's blocks, in order. */
uint32_t *route_list_blocks(Arena *arena, const Route *route);

/* Decodes one function's numbers. Each goes on from where it parts from the one before, so numbers in rising order
 * cost only as much as the tree of their routes has arcs. */
typedef struct RouteDecoder {
    const Numbering *numbering;
    struct DecoderStep *steps; /* the arcs of the last route */
    uint32_t depth, shared;    /* how many those are, and how many of them the route before it had too */
    uint64_t *flows;           /* or null */
    /* Optional. Called once for each start of a route that was counted, with how often all routes that start so were.
     * Its arcs are route_decoder_arc() up to and including `depth`. */
    void (*visit)(void *context, const struct RouteDecoder *decoder, uint64_t count);
    void *context;
} RouteDecoder;

/* The numbering must not have escaped. `flows` is null, or has a sum for each arc. */
RouteDecoder route_decoder_new(Arena *arena, const Numbering *numbering, uint64_t *flows);

/* `number` is below `possible`. */
Route route_decode(RouteDecoder *decoder, uint64_t number);

/* Counts the last route so many times towards the flows of its arcs, which are complete after route_decoder_flush(). */
void route_decoder_count(RouteDecoder *decoder, uint64_t count);
void route_decoder_flush(RouteDecoder *decoder);

const Arc *route_decoder_arc(const RouteDecoder *decoder, uint32_t index);

/* Decodes a single number. */
Route route_of_number(const Numbering *numbering, uint64_t number, Arena *scratch);

#endif
