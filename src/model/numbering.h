/* Ball-Larus path numbers. doc/path-numbers.md gives the rules.
 *
 * A function's graph is made acyclic by breaking it at "joints", where one path ends and the next starts: at back
 * edges, and at cuts that keep the numbers in range. The edges of the acyclic graph are called arcs. Each adds an
 * increment to the number of any path that takes it, such that the paths get the numbers from 0 up without a gap. */
#ifndef PATHPROF_MODEL_NUMBERING_H
#define PATHPROF_MODEL_NUMBERING_H

#include "model/graph.h"

/* How a path starts or ends. Every arc is of one of these kinds. */
typedef enum {
    ARC_PLAIN, /* along an edge; as a start, at the entry */
    ARC_EXIT,
    ARC_LOOP,
    ARC_CUT,
    ARC_CALL, /* a path that stopped in a call which never came back */
} ArcKind;

/* Loop and cut arcs lead from a block to the exit, ending a path, or from the entry to a block, starting one. */
typedef struct {
    uint64_t first;  /* what taking it adds to the path number */
    uint32_t target; /* a block, or NONE for the exit */
    uint32_t edge;   /* the graph's edge that it stands for, or NONE */
    uint32_t joint;  /* for loop and cut arcs, from 1; otherwise 0 */
    ArcKind kind;
} Arc;

/* A block's arcs, in rising order of increment. The entry's own arcs come before those that start at a joint. */
typedef struct {
    uint32_t first_arc, arc_count;
    uint64_t paths; /* from here to the exit; 0 if it is unreachable */
} Node;

typedef struct {
    const Graph *graph;
    Node *nodes; /* one for each block */
    Arc *arcs;   /* the entry's come first */
    uint32_t arc_count;
    uint32_t *order; /* the reachable blocks, each after all that it leads to */
    uint32_t reachable_count;
    uint32_t joint_count, cut_count;
    uint64_t possible; /* how many path numbers there are; UINT64_MAX if at least that many */
    uint64_t period;   /* a profile holds the numbers modulo this; 0 if it holds them whole */
    bool is_hashed;    /* its paths were counted in a hash table, not an array */
    bool is_early;     /* "early termination": a path can also end in any call */
    bool has_escaped;  /* the numbers can collide, and so say nothing of the route */
} Numbering;

/* Gives each route one number below UINT64_MAX. A joint is a block: a loop's header, however many back edges it has,
 * or the block after a cut. The arcs that end a path there stand for its edges, and the one that starts a path for
 * none. There are cuts after each BLOCK_ENDS_PATH, and elsewhere only if the paths do not fit 64 bits. */
Numbering *numbering_new(Arena *arena, const Graph *graph, Arena *scratch);

static inline const Arc *node_arcs(const Numbering *numbering, uint32_t block)
{
    return numbering->arcs + numbering->nodes[block].first_arc;
}

static inline const Arc *node_arcs_end(const Numbering *numbering, uint32_t block)
{
    return node_arcs(numbering, block) + numbering->nodes[block].arc_count;
}

static inline bool arc_starts_at_joint(const Arc *arc)
{
    return arc->joint && arc->target != NONE;
}

/* How many ways there are from the arc to the exit. */
static inline uint64_t arc_paths(const Numbering *numbering, const Arc *arc)
{
    return arc->target == NONE ? 1 : numbering->nodes[arc->target].paths;
}

/* The edge that an arc of a path counts towards, or NONE. A back edge belongs to the path that ends at it. */
static inline uint32_t arc_counted_edge(const Arc *arc)
{
    return arc->kind == ARC_LOOP && arc->target != NONE ? NONE : arc->edge;
}

/* Whether a profile holds a later path under this number too. The number is below `possible`. */
static inline bool numbering_wraps_onto(const Numbering *numbering, uint64_t number)
{
    return numbering->period && numbering->possible - number > numbering->period;
}

#endif
