#include "legacy/numbering.h"

#include "base/arithmetic.h"

#include <string.h>

/* With more paths than these, LLVM counts a function in a hash table, and cuts a node. */
enum { HASH_THRESHOLD = 100000, CUT_THRESHOLD = 100000000 };

typedef struct {
    Numbering *numbering;
    Arena *scratch;
    Arc *arcs; /* each block's own, in the order in which LLVM adds them */
    uint32_t arc_count;
    VEC(Arc) starts; /* the loop and cut arcs that go at the end of the entry's list */
} Builder;

static void add_block_arcs(Builder *builder, uint32_t block, const bool *is_back_edge)
{
    Numbering *numbering = builder->numbering;
    const Graph *graph = numbering->graph;
    Arc *const first = builder->arcs + builder->arc_count, *next = first;
    if (numbering->is_early && graph->blocks[block].flags & BLOCK_HAS_CALL)
        *next++ = (Arc){.target = NONE, .edge = NONE, .kind = ARC_CALL};
    if (graph->blocks[block].flags & (BLOCK_RETURNS | BLOCK_LEAVES))
        *next++ = (Arc){.target = NONE, .edge = NONE, .kind = ARC_EXIT};
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++) {
        if (is_back_edge[edge]) {
            *next++ = (Arc){.target = NONE, .edge = edge, .joint = ++numbering->joint_count, .kind = ARC_LOOP};
            VEC_PUSH(builder->scratch, builder->starts) =
                (Arc){.target = graph->edges[edge].to, .edge = edge, .joint = numbering->joint_count, .kind = ARC_LOOP};
        } else {
            *next++ = (Arc){.target = graph->edges[edge].to, .edge = edge, .kind = ARC_PLAIN};
        }
    }
    numbering->nodes[block] = (Node){.first_arc = builder->arc_count, .arc_count = (uint32_t)(next - first)};
    builder->arc_count += (uint32_t)(next - first);
}

/* Gives a node's arcs their increments and the node its count. Returns the sum before it wraps. */
static uint64_t sum_node(Node *nodes, Arc *arcs, uint32_t block)
{
    uint64_t sum = 0;
    for (Arc *arc = arcs + nodes[block].first_arc, *end = arc + nodes[block].arc_count; arc < end; arc++) {
        arc->first = sum;
        sum += arc->target == NONE ? 1 : nodes[arc->target].paths;
    }
    nodes[block].paths = (uint32_t)sum;
    return sum;
}

static void cut_node(Builder *builder, uint32_t block)
{
    Numbering *numbering = builder->numbering;
    Node *node = &numbering->nodes[block];
    Arc *arcs = builder->arcs + node->first_arc;
    const uint32_t joint = ++numbering->joint_count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < node->arc_count; i++) {
        if (arcs[i].kind == ARC_PLAIN)
            VEC_PUSH(builder->scratch, builder->starts) =
                (Arc){.target = arcs[i].target, .edge = arcs[i].edge, .joint = joint, .kind = ARC_CUT};
        else
            arcs[kept++] = arcs[i];
    }
    arcs[kept] = (Arc){.target = NONE, .edge = NONE, .joint = joint, .kind = ARC_CUT};
    node->arc_count = kept + 1;
    numbering->cut_count++;
    sum_node(numbering->nodes, builder->arcs, block);
}

/* The acyclic graph reversed, with the exit as node 0: the entry, which is counted last, needs no place in it. */
static InEdges list_sources(const Builder *builder, const Traversal *traversal)
{
    const Numbering *numbering = builder->numbering;
    Graph arcs = {.block_count = numbering->graph->block_count,
                  .edges = NEW_RAW_ARRAY(builder->scratch, Edge, builder->arc_count)};
    for (uint32_t i = 1; i < traversal->count; i++) {
        const Node node = numbering->nodes[traversal->opened[i]];
        for (const Arc *arc = builder->arcs + node.first_arc; arc < builder->arcs + node.first_arc + node.arc_count;
             arc++)
            arcs.edges[arcs.edge_count++] =
                (Edge){.from = traversal->opened[i], .to = arc->target == NONE ? 0 : arc->target};
    }
    const InEdges sources = graph_in_edges(builder->scratch, &arcs);
    for (uint32_t i = 0; i < arcs.edge_count; i++)
        sources.edges[i] = arcs.edges[sources.edges[i]].from;
    return sources;
}

/* The order of cuts is part of the numbering, so this follows LLVM's queue. Counting each node's uncounted targets, in
 * place of looking at them each time it is queued, keeps that linear. */
static void count_with_cuts(Builder *builder, const Traversal *traversal)
{
    Numbering *numbering = builder->numbering;
    const InEdges sources = list_sources(builder, traversal);
    uint32_t *waiting = NEW_ARRAY(builder->scratch, uint32_t, numbering->graph->block_count);
    uint32_t *queue = NEW_RAW_ARRAY(builder->scratch, uint32_t, (size_t)builder->arc_count + 1), head = 0, tail = 1;
    for (uint32_t i = 1; i < traversal->count; i++)
        waiting[traversal->opened[i]] = numbering->nodes[traversal->opened[i]].arc_count;
    for (queue[0] = 0; head < tail;) {
        const uint32_t block = queue[head++];
        if (waiting[block])
            continue;
        waiting[block] = NONE;
        if (block) {
            const uint64_t sum = sum_node(numbering->nodes, builder->arcs, block);
            if ((uint32_t)sum > CUT_THRESHOLD)
                cut_node(builder, block);
            else
                numbering->has_escaped |= sum > UINT32_MAX;
        }
        for (uint32_t i = sources.first[block]; i < sources.first[block + 1]; i++) {
            waiting[sources.edges[i]]--;
            queue[tail++] = sources.edges[i];
        }
    }
}

static uint64_t count_true_paths(const Numbering *numbering, Arena *scratch)
{
    uint64_t *paths = NEW_ARRAY(scratch, uint64_t, numbering->graph->block_count);
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        const Node node = numbering->nodes[block];
        for (const Arc *arc = numbering->arcs + node.first_arc; arc < numbering->arcs + node.first_arc + node.arc_count;
             arc++)
            paths[block] = saturating_add(paths[block], arc->target == NONE ? 1 : paths[arc->target]);
    }
    return paths[0];
}

void llvm_numbering_renumber_entry(Numbering *numbering)
{
    const uint64_t sum = sum_node(numbering->nodes, numbering->arcs, 0);
    numbering->is_hashed = numbering->nodes[0].paths > HASH_THRESHOLD;
    if (!numbering->has_escaped)
        numbering->possible = sum;
}

/* The entry's own arcs come first in the builder, so its starts go straight after them. */
static void gather_arcs(Arena *arena, const Builder *builder)
{
    Numbering *numbering = builder->numbering;
    const uint32_t own = numbering->nodes[0].arc_count, starts = (uint32_t)builder->starts.count;
    numbering->arc_count = builder->arc_count + starts;
    numbering->arcs = NEW_RAW_ARRAY(arena, Arc, numbering->arc_count);
    memcpy(numbering->arcs, builder->arcs, own * sizeof(Arc));
    if (starts)
        memcpy(numbering->arcs + own, builder->starts.items, starts * sizeof(Arc));
    memcpy(numbering->arcs + own + starts, builder->arcs + own, (builder->arc_count - own) * sizeof(Arc));
    numbering->nodes[0].arc_count += starts;
    for (uint32_t block = 1; block < numbering->graph->block_count; block++)
        numbering->nodes[block].first_arc += starts;
}

Numbering *llvm_numbering_new(Arena *arena, const Graph *graph, bool is_early, Arena *scratch)
{
    const Traversal traversal = graph_traverse(scratch, graph);
    Numbering *numbering = NEW(arena, Numbering);
    *numbering = (Numbering){.graph = graph,
                             .nodes = NEW_ARRAY(arena, Node, graph->block_count),
                             .order = COPY_ARRAY(arena, traversal.closed, traversal.count),
                             .reachable_count = traversal.count,
                             .period = UINT64_C(1) << 32,
                             .is_early = is_early};
    Builder builder = {.numbering = numbering,
                       .scratch = scratch,
                       .arcs = NEW_RAW_ARRAY(scratch, Arc, graph->edge_count + 2 * (size_t)traversal.count)};
    for (uint32_t i = 0; i < traversal.count; i++) {
        add_block_arcs(&builder, traversal.opened[i], traversal.is_back_edge);
        /* A dead end, such as an indirectbr with no targets, stops LLVM's counting. */
        numbering->has_escaped |= !numbering->nodes[traversal.opened[i]].arc_count;
    }
    bool needs_cuts = false;
    for (uint32_t i = 0; i + 1 < traversal.count && !needs_cuts; i++)
        needs_cuts = sum_node(numbering->nodes, builder.arcs, traversal.closed[i]) > CUT_THRESHOLD;
    if (needs_cuts)
        count_with_cuts(&builder, &traversal);
    gather_arcs(arena, &builder);
    llvm_numbering_renumber_entry(numbering);
    if (numbering->has_escaped)
        numbering->possible = count_true_paths(numbering, scratch);
    return numbering;
}
