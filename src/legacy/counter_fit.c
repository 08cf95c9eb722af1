#include "legacy/counter_fit.h"

#include "legacy/vector_sums.h"

/* Where a count is this high, a sum of such counts beside it may have wrapped. */
constexpr uint64_t high_count = UINT32_MAX / 64;

Kind kind_of_packet(PacketType type)
{
    static const uint8_t kinds[] = {
        [PACKET_FUNCTION] = KIND_FUNCTION, [PACKET_BLOCK] = KIND_BLOCK,  [PACKET_EDGE] = KIND_EDGE,
        [PACKET_PATH] = KIND_PATH,         [PACKET_TRACE] = KIND_TRACE,  [PACKET_OPTIMAL_EDGE] = KIND_OPTIMAL_EDGE,
        [PACKET_BLOCK_64] = KIND_BLOCK,    [PACKET_EDGE_64] = KIND_EDGE,
    };
    return (Kind)kinds[type];
}

static size_t counters_in(const Graph *graph, Kind kind, bool lacks_entries)
{
    if (kind == KIND_FUNCTION)
        return 1;
    if (kind == KIND_BLOCK || kind == KIND_TRACE)
        return graph->block_count;
    size_t count = graph->edge_count + (size_t)!lacks_entries;
    for (uint32_t block = 0; kind == KIND_OPTIMAL_EDGE && block < graph->block_count; block++)
        count += !graph_degree(graph, block);
    return count;
}

static size_t lay_out(const Program *program, Kind kind, Counters *counters)
{
    for (uint32_t i = 0; i < program->function_count; i++)
        counters->first[i + 1] =
            counters->first[i] + counters_in(program->functions[i].graph, kind, counters->lacks_entries);
    return counters->count = counters->first[program->function_count];
}

bool counters_lay_out(Fit *fit, Kind kind, size_t packet_count, Counters *counters, Error *error)
{
    Program *program = fit->program;
    if (!counters->first) {
        if (kind != KIND_FUNCTION && !program_load(program, nullptr, 0, LOAD_GRAPHS, error))
            return false;
        counters->first = NEW_ARRAY(fit->arena, size_t, (size_t)program->function_count + 1);
        lay_out(program, kind, counters);
    }
    /* Before 2.6 the entry has no counter. Until a run is accepted, each packet may be of either layout. */
    if (kind == KIND_EDGE && !counters->sums && module_reader_of(program)->module->types.is_old) {
        const size_t edges = counters->count - (counters->lacks_entries ? 0 : program->function_count);
        if (counters->lacks_entries != (packet_count == edges)) {
            counters->lacks_entries = packet_count == edges;
            lay_out(program, kind, counters);
        }
    }
    return true;
}

/* The packet's counters for one function, as 64-bit numbers; null if they are all 0. */
static uint64_t *widen(Arena *scratch, const Packet *packet, const Counters *counters, uint32_t function)
{
    const size_t first = counters->first[function], count = counters->first[function + 1] - first;
    uint64_t *values = NEW_RAW_ARRAY(scratch, uint64_t, count), any = 0;
    for (size_t i = 0; i < count; i++)
        any |= values[i] = packet_counter(packet, first + i);
    return any ? values : nullptr;
}

/* Gives each block a random number and each edge the difference between its ends'. Weighted with these, the counters of
 * a run in which every block balances sum to 0. */
static uint32_t *make_edge_weights(const Fit *fit, const Counters *counters)
{
    uint32_t *weights = NEW_RAW_ARRAY(fit->arena, uint32_t, counters->count), *next = weights;
    for (uint64_t function = 0; function < fit->program->function_count; function++) {
        const Graph *graph = fit->program->functions[function].graph;
        for (uint32_t i = 0; i <= graph->edge_count; i++) {
            const Edge edge = i ? graph->edges[i - 1] : (Edge){.from = 0, .to = 0};
            *next++ = (graph_degree(graph, edge.to) ? (uint32_t)scramble(function << 32 | (edge.to + 1)) : 0) -
                      (i ? (uint32_t)scramble(function << 32 | (edge.from + 1)) : 0);
        }
    }
    return weights;
}

static bool fit_edges(Fit *fit, const Packet *packet, const Counters *counters, EdgeChecksum *checksum, Arena *scratch,
                      Error *error)
{
    Program *program = fit->program;
    uint32_t weight = 0;
    if (!counters->lacks_entries && !packet_is_wide(packet)) {
        if (!checksum->weights)
            checksum->weights = make_edge_weights(fit, counters);
        weight = words_weigh(checksum->weights, packet->data, packet->count, packet->big_endian);
        if (!weight || weight == checksum->accepted)
            return true;
    }
    for (uint32_t function = 0; function < program->function_count; function++) {
        const uint64_t *values = widen(scratch, packet, counters, function);
        const Graph *graph = program->functions[function].graph;
        if (!values)
            continue;
        const Imbalance imbalance = flow_inspect_edges(graph, counters->lacks_entries ? nullptr : values,
                                                       values + !counters->lacks_entries, scratch);
        if (!fit_flow(fit, function, imbalance, error) ||
            (imbalance.abandoned && !fit_abandonment(fit, function, error)))
            return false;
        arena_reset(scratch);
    }
    checksum->accepted = weight;
    return true;
}

/* A block cannot run more often than all the blocks before it together. */
static Imbalance inspect_blocks(const Graph *graph, const uint64_t *blocks, Arena *scratch)
{
    uint64_t *offered = NEW_ARRAY(scratch, uint64_t, graph->block_count), busiest = 0;
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        offered[graph->edges[edge].to] =
            saturating_add(offered[graph->edges[edge].to], blocks[graph->edges[edge].from]);
    Imbalance imbalance = {};
    for (uint32_t block = 1; block < graph->block_count; block++) {
        busiest = MAX(busiest, blocks[block]);
        if (blocks[block] > offered[block])
            imbalance.surplus = saturating_add(imbalance.surplus, blocks[block] - offered[block]);
    }
    return busiest > high_count ? (Imbalance){} : imbalance;
}

bool fit_block_counts(Fit *fit, const Counters *counters, const uint64_t *blocks, Error *error)
{
    Program *program = fit->program;
    Arena *scratch = arena_new(fit->arena);
    bool fits = program->main == NONE || fit_main(fit, 1, blocks[counters->first[program->main]], error);
    for (uint32_t function = 0; fits && function < program->function_count; function++) {
        fits = fit_flow(fit, function,
                        inspect_blocks(program->functions[function].graph, blocks + counters->first[function], scratch),
                        error);
        arena_reset(scratch);
    }
    arena_free(scratch);
    return fits;
}

/* The unmeasured edges must be a tree of each function, or nothing could be worked out from the rest. */
static bool fit_spanning_trees(const Fit *fit, const Counters *counters, Arena *scratch, Error *error)
{
    Program *program = fit->program;
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        const size_t first = counters->first[function], count = counters->first[function + 1] - first;
        Count calls;
        const Flow flow = flow_new(scratch, graph, &calls);
        flow_read_optimal(flow, graph, NEW_ARRAY(scratch, uint64_t, count), counters->is_unmeasured + first);
        flow_solve(graph, flow, true, scratch);
        for (uint32_t edge = 0; edge < graph->edge_count; edge++)
            calls.notes |= flow.edges[edge].notes;
        if (!count_is_known(calls))
            return MISFIT(error, "the unmeasured edges of function %u (%.*s) form a cycle in this module",
                          FUNCTION_ARGS(program, function));
        arena_reset(scratch);
    }
    return true;
}

/* Main's entry is often not measured, but follows from the rest unless calls were abandoned. */
static bool fit_solved_main(Fit *fit, const Packet *packet, const Counters *counters, Arena *scratch, Error *error)
{
    const uint32_t main = fit->program->main;
    const Graph *graph = fit->program->functions[main].graph;
    const uint64_t *values = widen(scratch, packet, counters, main);
    const size_t first = counters->first[main];
    for (size_t i = 0; values && i < counters->first[main + 1] - first; i++)
        if (values[i] > high_count && !counters->is_unmeasured[first + i])
            return true;
    Count calls = {};
    if (values) {
        const Flow flow = flow_new(scratch, graph, &calls);
        flow_read_optimal(flow, graph, values, counters->is_unmeasured + first);
        flow_solve(graph, flow, true, scratch);
    }
    Error unused;
    return (count_is_known(calls) && fit_main(fit, 1, calls.value, &unused)) || fit_abandonment(fit, main, error);
}

static bool fit_counter_values(Fit *fit, const Packet *packet, const Counters *counters, EdgeChecksum *checksum,
                               Arena *scratch, Error *error)
{
    const Kind kind = kind_of_packet(packet->type);
    const uint32_t main = fit->program->main;
    if (kind == KIND_BLOCK) {
        uint64_t *blocks = NEW_RAW_ARRAY(scratch, uint64_t, packet->count);
        for (size_t i = 0; i < packet->count; i++)
            blocks[i] = packet_counter(packet, i);
        return fit_block_counts(fit, counters, blocks, error);
    }
    if (kind == KIND_OPTIMAL_EDGE && !counters->sums && !fit->force &&
        !fit_spanning_trees(fit, counters, scratch, error))
        return false;
    if (kind == KIND_EDGE && !fit_edges(fit, packet, counters, checksum, scratch, error))
        return false;
    if (main == NONE || counters->lacks_entries)
        return true;
    if (kind == KIND_OPTIMAL_EDGE && counters->is_unmeasured[counters->first[main]])
        return fit_solved_main(fit, packet, counters, scratch, error);
    return fit_main(fit, 1, packet_counter(packet, counters->first[main]), error);
}

bool fit_counters(Fit *fit, const Packet *packet, const Counters *counters, EdgeChecksum *checksum, Error *error)
{
    Arena *scratch = arena_new(fit->arena);
    const bool fits = fit_counter_values(fit, packet, counters, checksum, scratch, error);
    arena_free(scratch);
    return fits;
}
