#include "model/function_counts.h"
#include "model/lost_calls.h"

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

void function_counts_add_notes(FunctionCounts *counts, const Graph *graph, uint32_t notes)
{
    counts->calls.notes |= notes;
    counts->instructions.notes |= notes;
    for (size_t i = 0; counts->blocks && i < (size_t)graph->block_count + graph->edge_count; i++)
        counts->blocks[i].notes |= notes;
}

static bool has_run(const Profile *profile, Kind kind, uint32_t function)
{
    const Counters *counters = &profile->counters[kind];
    size_t count = 0;
    if (kind == KIND_PATH) {
        size_t entry_count;
        profile_paths_of(profile, function, &count);
        const EntryCount *entries = profile_entries_of(profile, function, &entry_count);
        return count || (entry_count && entries->count);
    }
    for (size_t i = counters->first[function]; i < counters->first[function + 1]; i++)
        if (counters->sums[i] && !counter_is_unmeasured(counters, i))
            return true;
    /* Before 2.6, a function of one block has no counter at all. */
    return counters->first[function] == counters->first[function + 1];
}

/* Where the file has notes, even a zero may be only a bound. */
static bool is_counted(const Profile *profile, Kind kind, const FunctionCounts *counts)
{
    return counts->has_run || profile->counters[kind].notes;
}

static void count_by_kind(const Counting *counting, const Subject *subject)
{
    const Kind kind = counting->result->kind;
    if (kind == KIND_PATH)
        count_from_paths(subject);
    else if (kind == KIND_EDGE)
        count_from_edges(subject, counting->paths_show_wraps);
    else if (kind == KIND_OPTIMAL_EDGE)
        counting->has_left[subject->function] = count_from_optimal_edges(subject);
    else
        count_from_blocks(subject, kind);
}

static void sum_up_blocks(FunctionCounts *counts, const Graph *graph, Kind kind)
{
    counts->instructions = (Count){};
    counts->blocks_run = 0;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        const Count count = counts->blocks[block];
        count_add_to(&counts->instructions, count_scale(count, graph->blocks[block].instructions));
        counts->blocks_run += count.value > 0;
        counts->has_miscounted_block |= count.value && graph->blocks[block].flags & BLOCK_MISCOUNTED;
    }
    if (kind != KIND_FUNCTION)
        counts->instructions = count_known_part(counts->instructions);
}

static bool count_function(void *context, size_t item, Worker *worker, Error *)
{
    const Counting *counting = context;
    const uint32_t function = counting->functions.items[item];
    const Graph *graph = counting->profile->program->functions[function].graph;
    const Kind kind = counting->result->kind;
    FunctionCounts *counts = &counting->result->functions[function];
    /* The search for lost paths goes by the counts of the blocks that make calls. */
    const bool keeps_blocks = counting->result->depth == COUNT_BLOCKS || kind == KIND_PATH;
    counts->blocks = NEW_ARRAY(keeps_blocks ? worker->arena : worker->scratch, Count,
                               (size_t)graph->block_count + graph->edge_count);
    counts->edges = counts->blocks + graph->block_count;
    if (is_counted(counting->profile, kind, counts)) {
        count_by_kind(counting, &(Subject){.profile = counting->profile,
                                           .function = function,
                                           .graph = graph,
                                           .counts = counts,
                                           .arena = worker->arena,
                                           .scratch = worker->scratch});
        sum_up_blocks(counts, graph, kind);
    }
    if (!keeps_blocks)
        counts->blocks = counts->edges = nullptr;
    return true;
}

/* Doubt spreads from callees to their callers. A call through a pointer may reach any function. */
static void spread_to_callers(const Counting *counting, Arena *scratch)
{
    const Program *program = counting->profile->program;
    VEC(Edge) calls = {};
    IndexList stack = {};
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        if (!counting->result->functions[function].has_run)
            continue;
        for (uint32_t i = 0; i < graph->call_count; i++)
            VEC_PUSH(scratch, calls) = (Edge){.from = function, .to = graph->calls[i].callee};
        counting->is_doubtful[function] =
            counting->result->functions[function].imbalance.abandoned || graph_flags(graph) & BLOCK_CALLS_POINTER;
        if (counting->has_left[function] || counting->is_doubtful[function])
            VEC_PUSH(scratch, stack) = function;
    }
    const InEdges callers = graph_in_edges(
        scratch,
        &(Graph){.block_count = program->function_count, .edge_count = (uint32_t)calls.count, .edges = calls.items});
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
            function_counts_add_notes(&counting->result->functions[function], program->functions[function].graph,
                                      NOTE_ABANDONED);
    }
    arena_free(scratch);
}

/* Counts the functions that this depth needs, and that have not been counted. */
static bool count_functions(Counting *counting, CountDepth depth, Error *error)
{
    const Profile *profile = counting->profile;
    ProgramCounts *result = counting->result;
    result->depth = depth;
    counting->functions.count = 0;
    for (uint32_t function = 0; function < profile->program->function_count; function++)
        if (!result->functions[function].blocks &&
            (is_counted(profile, result->kind, &result->functions[function]) || depth == COUNT_BLOCKS))
            counting->functions.items[counting->functions.count++] = function;
    const size_t work =
        result->kind == KIND_PATH ? profile->paths.count * EDGES_ON_A_PATH : profile->counters[result->kind].count;
    return program_for_each(profile->program, counting->functions.items, counting->functions.count,
                            work > WORK_WORTH_THREADS, count_function, counting, error);
}

/* Scaled counts no longer balance, so they say nothing of lost paths. */
static bool restore_lost_calls(Counting *counting, Error *error)
{
    const Profile *profile = counting->profile;
    ProgramCounts *result = counting->result;
    if (result->kind != KIND_PATH || profile->has_entries || profile->divisors[KIND_PATH] > 1)
        return true;
    bool are_possible;
    if (!lost_calls_screen(profile, result, &are_possible, error))
        return false;
    if (!are_possible)
        return true;
    if (!count_functions(counting, COUNT_BLOCKS, error) || !lost_calls_restore(profile, result, error))
        return false;
    for (uint32_t function = 0; function < profile->program->function_count; function++)
        sum_up_blocks(&result->functions[function], profile->program->functions[function].graph, KIND_PATH);
    return true;
}

const ProgramCounts *profile_count(Profile *profile, Kind kind, CountDepth depth, Error *error)
{
    if (profile->counts[kind] && profile->counts[kind]->depth >= depth)
        return profile->counts[kind];
    const uint32_t function_count = profile->program->function_count;
    Arena *arena = profile->arena;
    ProgramCounts *result = NEW(arena, ProgramCounts);
    *result = (ProgramCounts){.kind = kind, .functions = NEW_ARRAY(arena, FunctionCounts, function_count)};
    Counting counting = {.profile = profile,
                         .result = result,
                         .functions = {.items = NEW_RAW_ARRAY(arena, uint32_t, function_count)},
                         .paths_show_wraps = kind == KIND_EDGE && profile->paths.count &&
                                             profile_kinds_share_runs(profile, KIND_EDGE, KIND_PATH),
                         .has_left = NEW_ARRAY(arena, bool, function_count)};
    for (uint32_t function = 0; function < function_count; function++)
        result->functions[function].has_run = has_run(profile, kind, function);
    if (!count_functions(&counting, depth, error) || !restore_lost_calls(&counting, error))
        return nullptr;
    doubt_solved_counts(&counting);
    for (uint32_t function = 0; function < function_count; function++) {
        count_add_to(&result->calls, count_known_part(result->functions[function].calls));
        count_add_to(&result->instructions, count_known_part(result->functions[function].instructions));
    }
    return profile->counts[kind] = result;
}
