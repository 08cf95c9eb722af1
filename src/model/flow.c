#include "model/flow.h"

/* No run abandons this many calls, so a difference this near a multiple of 2^32 means that a counter wrapped. */
enum { NEAR_A_WRAP = 1 << 20 };

static void add_difference(Imbalance *imbalance, int64_t in_less_out)
{
    if (in_less_out > 0)
        imbalance->abandoned = saturating_add(imbalance->abandoned, (uint64_t)in_less_out);
    else
        imbalance->surplus = saturating_add(imbalance->surplus, 0 - (uint64_t)in_less_out);
}

Imbalance flow_inspect_edges(const Graph *graph, const uint64_t *calls, const uint64_t *edges, Arena *scratch)
{
    uint64_t *differences = NEW_ARRAY(scratch, uint64_t, graph->block_count);
    differences[0] = calls ? *calls : 0;
    for (uint32_t edge = 0; edge < graph->edge_count; edge++) {
        differences[graph->edges[edge].to] += edges[edge];
        differences[graph->edges[edge].from] -= edges[edge];
    }
    for (uint32_t edge = 0; graph->is_miscounted && edge < graph->edge_count; edge++)
        if (graph_edge_is_miscounted(graph, edge))
            differences[graph->edges[edge].to] = differences[graph->edges[edge].from] = 0;
    Imbalance imbalance = {};
    for (uint32_t block = !calls; block < graph->block_count; block++) {
        const uint64_t difference = differences[block];
        if (!difference || !graph_degree(graph, block))
            continue;
        const bool wrapped = difference > UINT32_MAX && (uint32_t)difference < NEAR_A_WRAP;
        imbalance.has_wrapped |= wrapped;
        add_difference(&imbalance, wrapped ? (uint32_t)difference : (int64_t)difference);
    }
    return imbalance;
}

Imbalance flow_inspect_joints(const int64_t *balances, uint32_t joint_count)
{
    Imbalance imbalance = {};
    for (uint32_t joint = 1; joint <= joint_count; joint++)
        add_difference(&imbalance, balances[joint]);
    return imbalance;
}

static Count *new_unknowns(Arena *arena, uint32_t count)
{
    Count *counts = NEW_RAW_ARRAY(arena, Count, count);
    for (uint32_t i = 0; i < count; i++)
        counts[i] = (Count){.value = 0, .notes = NOTE_UNKNOWN};
    return counts;
}

Flow flow_new(Arena *arena, const Graph *graph, Count *calls)
{
    *calls = (Count){.value = 0, .notes = NOTE_UNKNOWN};
    return (Flow){.calls = calls,
                  .blocks = new_unknowns(arena, graph->block_count),
                  .edges = new_unknowns(arena, graph->edge_count),
                  .exits = new_unknowns(arena, graph->block_count)};
}

void flow_read_optimal(Flow flow, const Graph *graph, const uint64_t *counters, const uint8_t *is_unmeasured)
{
    if (!is_unmeasured[0])
        *flow.calls = (Count){.value = counters[0]};
    size_t next = 1;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        const uint32_t degree = graph_degree(graph, block);
        Count *counts = degree ? &flow.edges[graph->blocks[block].first_edge] : &flow.exits[block];
        for (uint32_t slot = 0; slot < MAX(degree, 1); slot++, next++)
            if (!is_unmeasured[next])
                counts[slot] = (Count){.value = counters[next]};
    }
}

/* Each block is two junctions, its way in and its way out, and one more stands for the world outside the function. A
 * junction with a single unknown count gives that count. */
typedef struct {
    uint64_t balance;  /* known flow in less known flow out */
    uint32_t unknowns; /* how many */
    uint32_t which;    /* the exclusive or of their indices */
    bool leaks;        /* it need not balance */
} Junction;

typedef struct {
    Count *count;
    uint32_t from, to;
} Unknown;

typedef struct {
    Junction *junctions;
    Unknown *unknowns;
    uint32_t unknown_count;
} Network;

static void carry(Network *network, uint32_t from, uint32_t to, uint64_t value)
{
    network->junctions[from].balance -= value;
    network->junctions[to].balance += value;
}

static void connect(Network *network, Count *count, uint32_t from, uint32_t to)
{
    if (count_is_known(*count)) {
        carry(network, from, to, count->value);
        return;
    }
    const uint32_t index = network->unknown_count++, ends[] = {from, to};
    network->unknowns[index] = (Unknown){.count = count, .from = from, .to = to};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        network->junctions[ends[i]].unknowns++;
        network->junctions[ends[i]].which ^= index;
    }
}

static bool is_known_zero(Count count)
{
    return count_is_known(count) && !count.value;
}

/* Unknown parallel edges become one unknown, which the first carries. */
static void connect_edges(Network *network, const Graph *graph, Flow flow, Arena *scratch)
{
    uint32_t *last_unknown_into = NEW_ARRAY(scratch, uint32_t, graph->block_count); /* an edge plus 1 */
    for (uint32_t index = 0; index < graph->edge_count; index++) {
        const Edge edge = graph->edges[index];
        Count *count = &flow.edges[index];
        if (!count_is_known(*count) && (is_known_zero(flow.blocks[edge.from]) || is_known_zero(flow.blocks[edge.to])))
            *count = (Count){};
        if (!count_is_known(*count) && last_unknown_into[edge.to] > graph->blocks[edge.from].first_edge) {
            count->notes |= NOTE_PARALLEL;
            flow.edges[last_unknown_into[edge.to] - 1].notes |= NOTE_PARALLEL;
            continue;
        }
        if (!count_is_known(*count))
            last_unknown_into[edge.to] = index + 1;
        connect(network, count, 2 * edge.from + 1, 2 * edge.to);
    }
}

static bool peel(Network *network, uint32_t junction_count)
{
    bool holds = true;
    for (uint32_t start = 0; start < junction_count; start++) {
        for (uint32_t at = start; network->junctions[at].unknowns == 1 && !network->junctions[at].leaks;) {
            const uint32_t index = network->junctions[at].which;
            const Unknown unknown = network->unknowns[index];
            const uint64_t value =
                at == unknown.from ? network->junctions[at].balance : 0 - network->junctions[at].balance;
            if (value <= INT64_MAX)
                *unknown.count = (Count){.value = value, .notes = unknown.count->notes & ~(uint32_t)NOTE_UNKNOWN};
            holds &= value <= INT64_MAX;
            carry(network, unknown.from, unknown.to, value);
            network->junctions[at].unknowns = 0;
            at = at == unknown.from ? unknown.to : unknown.from;
            network->junctions[at].unknowns--;
            network->junctions[at].which ^= index;
        }
    }
    for (const Junction *junction = network->junctions; junction < network->junctions + junction_count; junction++)
        holds &= junction->unknowns || junction->leaks || !junction->balance;
    return holds;
}

/* Parallel edges whose sum is 0 are each 0. */
static void settle_idle_parallels(const Graph *graph, Flow flow, Arena *scratch)
{
    bool *is_idle = NEW_ARRAY(scratch, bool, graph->block_count);
    uint32_t *carrier_source = NEW_ARRAY(scratch, uint32_t, graph->block_count); /* a block plus 1 */
    for (uint32_t index = 0; index < graph->edge_count; index++) {
        const Edge edge = graph->edges[index];
        if (!(flow.edges[index].notes & NOTE_PARALLEL))
            continue;
        if (carrier_source[edge.to] != edge.from + 1)
            is_idle[edge.to] = is_known_zero(flow.edges[index]);
        carrier_source[edge.to] = edge.from + 1;
        if (is_idle[edge.to])
            flow.edges[index] = (Count){};
    }
}

bool flow_solve(const Graph *graph, Flow flow, bool trusts_calls, Arena *scratch)
{
    const uint32_t outside = 2 * graph->block_count;
    Network network = {.junctions = NEW_ARRAY(scratch, Junction, outside + 1),
                       .unknowns = NEW_RAW_ARRAY(scratch, Unknown, (size_t)outside + graph->edge_count + 1)};
    network.junctions[outside].leaks = !trusts_calls && graph_flags(graph) & BLOCK_MAY_ABANDON;
    connect(&network, flow.calls, outside, 0);
    for (uint32_t block = 0; block < graph->block_count; block++) {
        connect(&network, &flow.blocks[block], 2 * block, 2 * block + 1);
        if (!graph_degree(graph, block))
            connect(&network, &flow.exits[block], 2 * block + 1, outside);
        network.junctions[2 * block + 1].leaks = !trusts_calls && graph->blocks[block].flags & BLOCK_MAY_ABANDON;
    }
    connect_edges(&network, graph, flow, scratch);
    const bool holds = peel(&network, outside + 1);
    settle_idle_parallels(graph, flow, scratch);
    return holds;
}
