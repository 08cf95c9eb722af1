#include "model/counts.h"

/* With fewer edges than this, a thread costs more than it saves. */
enum { WORK_WORTH_THREADS = 20000, EDGES_ON_A_PATH = 10 };

typedef struct {
    const Profile *profile;
    ProgramCounts *result;
    IndexList functions;
    bool paths_show_wraps; /* a saturated path of the same runs shows that edge counters wrapped */
    bool *has_left;        /* by function, for optimal edges: a call ended other than by returning */
    bool *is_doubtful;     /* likewise: it may have been under way then */
} Counting;

/* One function being counted. The arrays start zeroed. */
typedef struct {
    const Counting *counting;
    uint32_t function;
    const Graph *graph;
    FunctionCounts *counts;
    const uint64_t *sums; /* its counters */
    Arena *scratch;
} Subject;

static void add_to(Count *sum, Count count)
{
    *sum = count_add(*sum, count);
}

/* Lists the blocks and edges that a route counts towards, as places in the one array that holds both. */
static size_t list_parts(const Route *route, uint32_t *parts)
{
    size_t count = 0;
    if (!route->start_joint)
        parts[count++] = 0;
    for (uint32_t i = 0; i < route->arc_count; i++) {
        const Arc *arc = route_arc(route, i);
        if (arc->target != NONE)
            parts[count++] = arc->target;
        if (arc_counted_edge(arc) != NONE)
            parts[count++] = route->numbering->graph->block_count + arc->edge;
    }
    return count;
}

/* What all of a path's readings share gets its count, and what only some have becomes unknown. `votes` is zeroed
 * before and after. */
static void add_readings(const Path *path, Count *sums, uint32_t *parts, uint32_t *votes)
{
    for (uint32_t reading = 0; reading < path->reading_count; reading++)
        for (size_t i = list_parts(&path->readings[reading], parts); i--;)
            votes[parts[i]]++;
    for (uint32_t reading = 0; reading < path->reading_count; reading++) {
        for (size_t i = list_parts(&path->readings[reading], parts); i--; votes[parts[i]] = 0) {
            if (votes[parts[i]] == path->reading_count)
                add_to(&sums[parts[i]], path_count(path));
            else if (votes[parts[i]])
                sums[parts[i]].notes |= NOTE_UNKNOWN | NOTE_AMBIGUOUS;
        }
    }
}

static void add_notes(const Graph *graph, FunctionCounts *counts, uint32_t notes)
{
    counts->calls.notes |= notes;
    counts->instructions.notes |= notes;
    for (size_t i = 0; counts->blocks && i < (size_t)graph->block_count + graph->edge_count; i++)
        counts->blocks[i].notes |= notes;
}

static uint64_t count_exceptions(const Graph *graph, const FunctionCounts *counts)
{
    uint64_t exceptions = 0;
    for (uint32_t block = 0; block < graph->block_count; block++)
        if (graph->blocks[block].flags & BLOCK_INVOKES)
            exceptions = saturating_add(exceptions, counts->edges[graph->blocks[block].first_edge + 1].value);
    return exceptions;
}

static void count_from_paths(const Subject *subject)
{
    const Profile *profile = subject->counting->profile;
    const Numbering *numbering = profile->program->functions[subject->function].numberings[profile->is_early];
    FunctionCounts *counts = subject->counts;
    int64_t *balances = NEW_ARRAY(subject->scratch, int64_t, (size_t)numbering->joint_count + 1);
    uint32_t *parts = NEW_RAW_ARRAY(subject->scratch, uint32_t, 2 * (size_t)numbering->reachable_count + 1),
             *votes = NULL;
    uint64_t ended_in_calls = 0;
    uint32_t notes = 0;
    size_t count;
    const Path *paths = profile_paths_of(profile, subject->function, &count);
    for (const Path *path = paths; path < paths + count; path++) {
        const Route *route = path->readings;
        notes |= path->notes | (path->reading_count ? 0 : NOTE_UNKNOWN);
        if (path->reading_count != 1) {
            if (!votes)
                votes = NEW_ARRAY(subject->scratch, uint32_t,
                                  (size_t)subject->graph->block_count + subject->graph->edge_count);
            add_readings(path, counts->blocks, parts, votes);
            continue;
        }
        for (size_t i = list_parts(route, parts); i--;)
            add_to(&counts->blocks[parts[i]], path_count(path));
        flow_add_route(balances, route, path->count);
        ended_in_calls += route_end(route) == ARC_CALL ? path->count : 0;
    }
    counts->calls = counts->blocks[0];
    /* A path whose readings cannot even be listed may have gone anywhere. */
    if (notes & NOTE_UNKNOWN)
        add_notes(subject->graph, counts, NOTE_UNKNOWN | NOTE_AMBIGUOUS);
    if (!notes)
        counts->imbalance = flow_inspect_joints(balances, numbering->joint_count);
    counts->imbalance.abandoned += ended_in_calls;
    if (subject->graph->returns_twice && (counts->calls.value > 1 || counts->imbalance.surplus))
        add_notes(subject->graph, counts, NOTE_SETJMP);
    counts->exceptions = count_exceptions(subject->graph, counts);
}

/* Edge counters that all wrap alike still balance. */
static bool has_saturated_path(const Subject *subject)
{
    size_t count;
    const Path *paths = profile_paths_of(subject->counting->profile, subject->function, &count);
    for (size_t i = 0; i < count; i++) {
        const Route *route = path_route(&paths[i]);
        for (uint32_t j = 0; route && paths[i].notes & NOTE_SATURATED && j < route->arc_count; j++) {
            const uint32_t edge = arc_counted_edge(route_arc(route, j));
            if (edge != NONE && subject->counts->edges[edge].value < paths[i].count)
                return true;
        }
    }
    return false;
}

/* Every edge into a shared landing pad holds the pad's whole count. Edges of an indirectbr miss theirs. */
static void correct_miscounted_blocks(const Graph *graph, FunctionCounts *counts)
{
    for (uint32_t index = 0; index < graph->edge_count; index++) {
        if (!graph_edge_is_miscounted(graph, index))
            continue;
        const uint32_t target = graph->edges[index].to;
        Count *edge = &counts->edges[index], leaving = {0};
        if (graph->blocks[target].flags & BLOCK_IS_PAD) {
            counts->blocks[target].value = edge->value;
        } else {
            for (uint32_t slot = 0; slot < graph_degree(graph, target); slot++)
                add_to(&leaving, counts->edges[graph->blocks[target].first_edge + slot]);
            counts->blocks[target].value = MAX(counts->blocks[target].value, leaving.value);
            counts->blocks[target].notes |= NOTE_MISCOUNTED;
        }
        edge->notes |= edge->value || !(graph->blocks[target].flags & BLOCK_IS_PAD) ? NOTE_MISCOUNTED : 0;
    }
}

static void count_from_edges(const Subject *subject, bool lacks_entry)
{
    const Graph *graph = subject->graph;
    FunctionCounts *counts = subject->counts;
    const uint64_t *edges = subject->sums + !lacks_entry;
    counts->imbalance = flow_inspect_edges(graph, lacks_entry ? NULL : subject->sums, edges, subject->scratch);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        counts->edges[edge].value = edges[edge];
    counts->imbalance.has_wrapped |= subject->counting->paths_show_wraps && has_saturated_path(subject);
    counts->calls = lacks_entry ? (Count){0, graph_degree(graph, 0) ? 0 : NOTE_UNKNOWN} : (Count){subject->sums[0]};
    for (uint32_t edge = 0; edge < graph->edge_count; edge++) {
        counts->edges[edge].notes = counts->imbalance.has_wrapped && edges[edge] ? NOTE_WRAPPED : 0;
        add_to(&counts->blocks[graph->edges[edge].to], counts->edges[edge]);
        if (lacks_entry && !graph->edges[edge].from)
            add_to(&counts->calls, counts->edges[edge]);
    }
    counts->blocks[0] = counts->calls;
    if (graph->is_miscounted)
        correct_miscounted_blocks(graph, counts);
}

static void keep_flow(const Subject *subject, Flow flow)
{
    memcpy(subject->counts->blocks, flow.blocks, subject->graph->block_count * sizeof(Count));
    memcpy(subject->counts->edges, flow.edges, subject->graph->edge_count * sizeof(Count));
}

static void count_from_optimal_edges(const Subject *subject, const uint8_t *is_unmeasured)
{
    const Graph *graph = subject->graph;
    const Flow flow = flow_new(subject->scratch, graph, &subject->counts->calls);
    flow_read_optimal(flow, graph, subject->sums, is_unmeasured);
    bool has_left = !flow_solve(graph, flow, true, subject->scratch);
    subject->counts->imbalance.abandoned = has_left;
    for (uint32_t block = 0; block < graph->block_count; block++)
        has_left |= graph->blocks[block].flags & BLOCK_LEAVES && flow.blocks[block].value;
    subject->counting->has_left[subject->function] = has_left;
    keep_flow(subject, flow);
}

/* If the counts allow that every call returned, edges are solved that way. Otherwise blocks with calls may leak. */
static void count_from_blocks(const Subject *subject, uint32_t measured)
{
    const Graph *graph = subject->graph;
    for (bool trusts_calls = measured > 1 && !graph->returns_twice;; trusts_calls = false) {
        const Flow flow = flow_new(subject->scratch, graph, &subject->counts->calls);
        for (uint32_t block = 0; block < measured; block++)
            flow.blocks[block] = (Count){subject->sums[block]};
        *flow.calls = flow.blocks[0];
        const bool holds = graph->returns_twice || flow_solve(graph, flow, trusts_calls, subject->scratch);
        keep_flow(subject, flow);
        if (holds)
            return;
        if (!trusts_calls)
            break;
        subject->counts->imbalance.abandoned = 1;
    }
    /* Not even that holds, so threads raced or a counter wrapped, and only the blocks can be shown. */
    subject->counts->imbalance = (Imbalance){.surplus = 1};
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        subject->counts->edges[edge] = (Count){0, NOTE_UNKNOWN};
}

static bool has_run(const Profile *profile, Kind kind, uint32_t function)
{
    const Counters *counters = &profile->counters[kind];
    size_t count = 0;
    if (kind == KIND_PATH) {
        profile_paths_of(profile, function, &count);
        return count;
    }
    for (size_t i = counters->first[function]; i < counters->first[function + 1]; i++)
        if (counters->sums[i] && !counter_is_unmeasured(counters, i))
            return true;
    /* Before 2.6, a function of one block has no counter at all. */
    return counters->first[function] == counters->first[function + 1];
}

static void count_by_kind(Subject *subject, Kind kind)
{
    const Counters *counters = &subject->counting->profile->counters[kind];
    if (kind == KIND_PATH) {
        count_from_paths(subject);
        return;
    }
    subject->sums = counters->sums + counters->first[subject->function];
    if (kind == KIND_EDGE)
        count_from_edges(subject, counters->lacks_entries);
    else if (kind == KIND_OPTIMAL_EDGE)
        count_from_optimal_edges(subject, counters->is_unmeasured + counters->first[subject->function]);
    else
        count_from_blocks(subject, kind == KIND_FUNCTION ? 1 : subject->graph->block_count);
}

static bool count_function(void *context, size_t item, Worker *worker, Error *error)
{
    (void)error;
    const Counting *counting = context;
    const uint32_t function = counting->functions.items[item];
    const Graph *graph = counting->profile->program->functions[function].graph;
    FunctionCounts *counts = &counting->result->functions[function];
    const bool keeps_blocks = counting->result->depth == COUNT_BLOCKS;
    counts->blocks = NEW_ARRAY(keeps_blocks ? worker->arena : worker->scratch, Count,
                               (size_t)graph->block_count + graph->edge_count);
    counts->edges = counts->blocks + graph->block_count;
    if (counts->has_run) {
        count_by_kind(&(Subject){counting, function, graph, counts, NULL, worker->scratch}, counting->result->kind);
        for (uint32_t block = 0; block < graph->block_count; block++) {
            const Count count = counts->blocks[block];
            add_to(&counts->instructions, count_scale(count, graph->blocks[block].instructions));
            counts->blocks_run += count.value > 0;
            counts->has_miscounted_block |= count.value && graph->blocks[block].flags & BLOCK_MISCOUNTED;
        }
        if (counting->result->kind != KIND_FUNCTION)
            counts->instructions = count_known_part(counts->instructions);
    }
    if (!keeps_blocks)
        counts->blocks = counts->edges = NULL;
    return true;
}

/* Doubt spreads from callees to their callers. A call through a pointer may reach any function. */
static void spread_to_callers(const Counting *counting, Arena *scratch)
{
    const Program *program = counting->profile->program;
    VEC(Edge) calls = {0};
    IndexList stack = {0};
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        if (!counting->result->functions[function].has_run)
            continue;
        for (uint32_t i = 0; i < graph->call_count; i++)
            VEC_PUSH(scratch, calls) = (Edge){function, graph->calls[i].callee};
        counting->is_doubtful[function] =
            counting->result->functions[function].imbalance.abandoned || graph_flags(graph) & BLOCK_CALLS_POINTER;
        if (counting->has_left[function] || counting->is_doubtful[function])
            VEC_PUSH(scratch, stack) = function;
    }
    const InEdges callers =
        graph_in_edges(scratch, &(Graph){program->function_count, (uint32_t)calls.count, .edges = calls.items});
    while (stack.count && calls.count) {
        const uint32_t callee = stack.items[--stack.count];
        for (uint32_t i = callers.first[callee]; i < callers.first[callee + 1]; i++) {
            const uint32_t caller = calls.items[callers.edges[i]].from;
            if (!counting->is_doubtful[caller])
                VEC_PUSH(scratch, stack) = caller;
            counting->is_doubtful[caller] = true;
        }
    }
}

/* Optimal edges assume that every call returns. Once one is seen not to, its callers may have been under way, and what
 * was solved for them may be off. */
static void doubt_solved_counts(Counting *counting)
{
    const Program *program = counting->profile->program;
    if (!memchr(counting->has_left, true, program->function_count))
        return;
    Arena *scratch = arena_new(counting->profile->arena);
    counting->is_doubtful = NEW_ARRAY(scratch, bool, program->function_count);
    spread_to_callers(counting, scratch);
    for (uint32_t function = 0; function < program->function_count; function++) {
        if (counting->is_doubtful[function])
            add_notes(program->functions[function].graph, &counting->result->functions[function], NOTE_ABANDONED);
    }
    arena_free(scratch);
}

const ProgramCounts *profile_count(Profile *profile, Kind kind, CountDepth depth, Error *error)
{
    if (profile->counts[kind] && profile->counts[kind]->depth >= depth)
        return profile->counts[kind];
    Program *program = profile->program;
    Arena *arena = profile->arena;
    ProgramCounts *result = NEW(arena, ProgramCounts);
    *result = (ProgramCounts){kind, depth, NEW_ARRAY(arena, FunctionCounts, program->function_count)};
    Counting counting = {profile,
                         result,
                         {NEW_RAW_ARRAY(arena, uint32_t, program->function_count)},
                         kind == KIND_EDGE && profile->paths.count &&
                             profile_kinds_share_runs(profile, KIND_EDGE, KIND_PATH),
                         NEW_ARRAY(arena, bool, program->function_count)};
    for (uint32_t function = 0; function < program->function_count; function++) {
        result->functions[function].has_run = has_run(profile, kind, function);
        if (result->functions[function].has_run || depth == COUNT_BLOCKS)
            counting.functions.items[counting.functions.count++] = function;
    }
    const bool is_heavy = (kind == KIND_PATH ? profile->paths.count * EDGES_ON_A_PATH : profile->counters[kind].count) >
                          WORK_WORTH_THREADS;
    if (!program_for_each(program, counting.functions.items, counting.functions.count, is_heavy, count_function,
                          &counting, error))
        return NULL;
    doubt_solved_counts(&counting);
    for (uint32_t function = 0; function < program->function_count; function++) {
        add_to(&result->calls, count_known_part(result->functions[function].calls));
        add_to(&result->instructions, count_known_part(result->functions[function].instructions));
    }
    return profile->counts[kind] = result;
}
