#include "model/numbering.h"

#include "base/arithmetic.h"

#include <assert.h>

/* The joints at a block, or 0. It can have both, since a loop's header may follow a cut. */
typedef struct {
    uint32_t loop, cut;
} Joints;

typedef struct {
    Numbering *numbering;
    Traversal traversal;
    Joints *joints;
} Builder;

static uint32_t joint_of_edge(const Builder *builder, uint32_t edge)
{
    const Joints joints = builder->joints[builder->numbering->graph->edges[edge].to];
    return builder->traversal.is_back_edge[edge] ? joints.loop : joints.cut;
}

static void cut_before(Builder *builder, uint32_t block)
{
    if (builder->joints[block].cut)
        return;
    builder->joints[block].cut = ++builder->numbering->joint_count;
    builder->numbering->cut_count++;
}

static void find_joints(Builder *builder)
{
    const Graph *graph = builder->numbering->graph;
    for (uint32_t i = 0; i < builder->traversal.count; i++) {
        const Block *block = &graph->blocks[builder->traversal.opened[i]];
        for (uint32_t edge = block->first_edge; edge < block[1].first_edge; edge++) {
            const uint32_t target = graph->edges[edge].to;
            if (!builder->traversal.is_back_edge[edge]) {
                if (block->flags & BLOCK_ENDS_PATH)
                    cut_before(builder, target);
            } else if (!builder->joints[target].loop) {
                builder->joints[target].loop = ++builder->numbering->joint_count;
            }
        }
    }
}

/* Counts the paths from each block, and cuts before any with more than `limit`. Returns the number of all paths. */
static uint64_t count_paths(Builder *builder, uint64_t limit)
{
    Numbering *numbering = builder->numbering;
    const Graph *graph = numbering->graph;
    uint64_t total = 0;
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        uint64_t paths = !graph_degree(graph, block);
        for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++)
            paths =
                saturating_add(paths, joint_of_edge(builder, edge) ? 1 : numbering->nodes[graph->edges[edge].to].paths);
        numbering->nodes[block].paths = paths;
        if (block && paths > limit)
            cut_before(builder, block);
        const unsigned starts = (unsigned)(!block + !!builder->joints[block].loop + !!builder->joints[block].cut);
        total = saturating_add(total, saturating_multiply(paths, starts));
    }
    return total;
}

static void add_arc(Numbering *numbering, uint32_t block, Arc arc)
{
    Node *node = &numbering->nodes[block];
    if (node->arc_count) {
        const Arc *previous = &numbering->arcs[numbering->arc_count - 1];
        arc.first = previous->first + arc_paths(numbering, previous);
    } else {
        node->first_arc = numbering->arc_count;
    }
    node->arc_count++;
    numbering->arcs[numbering->arc_count++] = arc;
}

static void add_own_arcs(const Builder *builder, uint32_t block)
{
    Numbering *numbering = builder->numbering;
    const Graph *graph = numbering->graph;
    if (!graph_degree(graph, block))
        add_arc(numbering, block, (Arc){.target = NONE, .edge = NONE, .kind = ARC_EXIT});
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++) {
        Arc arc = {.target = graph->edges[edge].to, .edge = edge, .joint = joint_of_edge(builder, edge)};
        if (arc.joint) {
            arc.target = NONE;
            arc.kind = builder->traversal.is_back_edge[edge] ? ARC_LOOP : ARC_CUT;
        }
        add_arc(numbering, block, arc);
    }
}

static void add_start_arcs(const Builder *builder)
{
    for (uint32_t block = 1; block < builder->numbering->graph->block_count; block++) {
        const Joints joints = builder->joints[block];
        if (joints.loop)
            add_arc(builder->numbering, 0,
                    (Arc){.target = block, .edge = NONE, .joint = joints.loop, .kind = ARC_LOOP});
        if (joints.cut)
            add_arc(builder->numbering, 0, (Arc){.target = block, .edge = NONE, .joint = joints.cut, .kind = ARC_CUT});
    }
}

Numbering *numbering_new(Arena *arena, const Graph *graph, Arena *scratch)
{
    Numbering *numbering = NEW(arena, Numbering);
    Builder builder = {.numbering = numbering,
                       .traversal = graph_traverse(scratch, graph),
                       .joints = NEW_ARRAY(scratch, Joints, graph->block_count)};
    *numbering = (Numbering){.graph = graph,
                             .nodes = NEW_ARRAY(arena, Node, graph->block_count),
                             .order = COPY_ARRAY(arena, builder.traversal.closed, builder.traversal.count),
                             .reachable_count = builder.traversal.count};
    find_joints(&builder);
    const size_t most_own_arcs = (size_t)graph->edge_count + numbering->reachable_count;
    numbering->possible = count_paths(&builder, UINT64_MAX);
    /* No arc then leads to more than the limit, and a block starts paths at most twice, so the total fits. */
    if (numbering->possible == UINT64_MAX)
        numbering->possible = count_paths(&builder, UINT64_MAX / (2 * (uint64_t)most_own_arcs + 1));
    assert(numbering->possible < UINT64_MAX);

    numbering->arcs = NEW_RAW_ARRAY(arena, Arc, most_own_arcs + numbering->joint_count);
    add_own_arcs(&builder, 0);
    add_start_arcs(&builder);
    for (uint32_t i = 1; i < builder.traversal.count; i++)
        add_own_arcs(&builder, builder.traversal.opened[i]);
    numbering->nodes[0].paths = numbering->possible;
    return numbering;
}
