/* Ball-Larus path numbers, exactly as LLVM assigns them. doc/path-numbers.md gives the rules. */
#ifndef PATHPROF_MODEL_NUMBERING_H
#define PATHPROF_MODEL_NUMBERING_H

#include "model/graph.h"

/* Above this many paths, the runtime counts a function's paths in a hash table. */
enum { HASH_THRESHOLD = 100000 };

/* How a path starts or ends. Every arc is of one of these kinds. */
typedef enum {
    ARC_PLAIN, /* along an edge; as a start, at the entry */
    ARC_EXIT,
    ARC_LOOP,
    ARC_CUT,
    ARC_CALL,
} ArcKind;

/* An edge of the acyclic graph. Loop and cut arcs lead from the entry to a block, or from a block to the exit. */
typedef struct {
    uint64_t first;  /* what taking it adds to the path number */
    uint32_t target; /* a block, or NONE for the exit */
    uint32_t edge;   /* the graph's edge that it stands for, or NONE */
    uint32_t joint;  /* for loop and cut arcs, from 1: the back edge or cut block; otherwise 0 */
    ArcKind kind;
} Arc;

typedef struct {
    uint32_t first_arc, arc_count;
    uint32_t paths; /* from here to the exit, modulo 2^32; 0 if unreachable */
} Node;

typedef struct {
    const Graph *graph;
    Node *nodes; /* one for each block */
    Arc *arcs;
    uint32_t arc_count;
    uint32_t *order; /* the reachable blocks, each after all that it leads to */
    uint32_t reachable_count;
    uint32_t joint_count, cut_count;
    uint64_t possible; /* the true number of paths; UINT64_MAX if it is at least that */
    bool is_early;     /* numbered for -path-profile-early-termination */
    bool has_escaped;  /* an inner sum wrapped, so numbers can collide and say nothing */
} Numbering;

Numbering *numbering_new(Arena *arena, const Graph *graph, bool is_early, Arena *scratch);

/* Recomputes `first` after the entry's arcs were put in another order. */
void numbering_renumber_entry(Numbering *numbering);

static inline bool numbering_is_hashed(const Numbering *numbering)
{
    return numbering->nodes[0].paths > HASH_THRESHOLD;
}

/* Whether a later path has the same low 32 bits as this number, which is below `possible`. */
static inline bool numbering_wraps_onto(const Numbering *numbering, uint32_t number)
{
    return numbering->possible - number > UINT64_C(1) << 32;
}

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

/* The edge that an arc of a path counts towards, or NONE. A back edge belongs to the path that ends at it, and a cut
 * edge to the path that starts after it. */
static inline uint32_t arc_counted_edge(const Arc *arc)
{
    return arc->kind == ARC_LOOP && arc->target != NONE ? NONE : arc->edge;
}

#endif
