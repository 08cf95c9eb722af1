#include "legacy/path_fit.h"

/* Above this many paths in a run, balance alone is proof enough. */
enum { FEW_PATHS = 1000 };

/* The staged counts of one function. */
typedef struct {
    uint32_t function;
    size_t first, end;
} StagedFunction;

typedef struct {
    Fit *fit;
    Program *program;
    PathSums *sums;
    Arena *scratch;
    VEC(StagedFunction) functions;
    VEC(int64_t) balances; /* of the function at hand */
    bool has_noted;        /* some count has a note, which makes its function untestable */
    IndexList abandoning;  /* functions with calls that never finished */
} Trial;

/* Every path that starts at a joint follows one that ended there. */
static bool test_balance(Trial *trial, const StagedFunction *staged, Error *error)
{
    const uint32_t function = staged->function;
    const Numbering *numbering = trial->program->functions[function].numberings[trial->sums->is_early];
    if (!numbering->joint_count && !numbering->is_early)
        return true;
    VEC_RESERVE(trial->scratch, trial->balances, (size_t)numbering->joint_count + 1);
    int64_t *balances = memset(trial->balances.items, 0, ((size_t)numbering->joint_count + 1) * sizeof *balances);
    bool is_testable = true, has_abandoned = false;
    for (size_t i = staged->first; i < staged->end; i++) {
        const StagedCount *count = &trial->sums->staged.items[i];
        const Route *route = staged_route(trial->sums, count);
        /* A saturated count upsets the balance, unless its path ends where it starts. */
        is_testable &= route && (!count->notes || route->start_joint == route->end_joint);
        trial->has_noted |= count->notes != 0;
        has_abandoned |= route && numbering->is_early && route_end(route) == ARC_CALL;
        if (route)
            flow_add_route(balances, route, count->count);
    }
    const Imbalance imbalance = is_testable ? flow_inspect_joints(balances, numbering->joint_count) : (Imbalance){};
    if (has_abandoned || imbalance.abandoned)
        VEC_PUSH(trial->scratch, trial->abandoning) = function;
    const Graph *graph = numbering->graph;
    const bool may_have_raced = trial->program->is_threaded && !graph->returns_twice && !graph->is_miscounted &&
                                (imbalance.abandoned || imbalance.surplus);
    for (size_t i = staged->first; may_have_raced && i < staged->end; i++)
        trial->sums->staged.items[i].notes |= NOTE_RACED;
    trial->has_noted |= may_have_raced;
    return fit_flow(trial->fit, function, imbalance, error);
}

static const StagedFunction *find_staged(const Trial *trial, uint32_t function)
{
    const StagedFunction *low = trial->functions.items;
    for (size_t count = trial->functions.count; count > 1; count -= count / 2)
        low += low[count / 2].function <= function ? count / 2 : 0;
    return trial->functions.count && low->function == function ? low : nullptr;
}

/* How often the run entered the function, counting every ambiguous path or none. */
static uint64_t count_entries(const Trial *trial, uint32_t function, bool counts_ambiguous)
{
    const StagedFunction *staged = find_staged(trial, function);
    uint64_t entries = 0;
    for (size_t i = staged ? staged->first : 0; staged && i < staged->end; i++) {
        const Route *route = staged_route(trial->sums, &trial->sums->staged.items[i]);
        if (route ? !route->start_joint : counts_ambiguous)
            entries += trial->sums->staged.items[i].count;
    }
    return entries;
}

/* Marks the blocks that the path is sure to have left. LLVM counts a path that ends at an exit as early as its last
 * branch, so what follows that may not have run, unless the program cannot stop early. */
static void mark_finished_blocks(const Route *route, bool may_exit, bool *finished, Arena *scratch)
{
    const Graph *graph = route->numbering->graph;
    const uint32_t *blocks = route_list_blocks(scratch, route);
    const bool returns = graph->blocks[blocks[route->block_count - 1]].flags & BLOCK_RETURNS;
    const bool may_stop = route_end(route) == ARC_EXIT && (may_exit || !returns);
    uint32_t count = route->block_count - (may_stop || route_end(route) == ARC_CALL);
    while (may_stop && count && graph_degree(graph, blocks[count - 1]) < 2)
        count--;
    for (uint32_t i = 0; i < count; i++)
        finished[blocks[i]] = true;
}

/* A function that was called, and came back, must have a path from its entry. It may have fewer than there were calls,
 * because a compiler can merge calls of a pure function. */
static bool test_calls(const Trial *trial, const StagedFunction *staged, Error *error)
{
    Program *program = trial->program;
    const uint32_t caller = staged->function;
    const Graph *graph = program->functions[caller].graph;
    if (!graph->call_count || graph->returns_twice || graph->is_miscounted)
        return true;
    bool *finished = NEW_ARRAY(trial->scratch, bool, graph->block_count);
    Arena *inner = arena_new(trial->scratch);
    for (size_t i = staged->first; i < staged->end; i++) {
        const StagedCount *count = &trial->sums->staged.items[i];
        if (count->count && staged_route(trial->sums, count))
            mark_finished_blocks(staged_route(trial->sums, count), module_reader_of(program)->roles.may_exit, finished,
                                 inner);
        arena_reset(inner);
    }
    arena_free(inner);
    for (const Call *call = graph->calls; call < graph->calls + graph->call_count; call++) {
        if (!finished[call->block] || graph->blocks[call->block].flags & BLOCK_INVOKES ||
            program->functions[call->callee].is_replaceable || count_entries(trial, call->callee, true))
            continue;
        if (!program_load(program, &call->callee, 1, LOAD_GRAPHS, error))
            return false;
        if (!program->functions[call->callee].graph->is_miscounted)
            return MISFIT(
                error,
                "in this module a path of function %u (%.*s) calls function %u (%.*s), which the profile never enters",
                FUNCTION_ARGS(program, caller), FUNCTION_ARGS(program, call->callee));
    }
    return true;
}

/* Nothing is missing from main unless its first path was abandoned, and early termination counts even that. */
static bool test_main(const Trial *trial, Error *error)
{
    Program *program = trial->program;
    const uint32_t main = program->main;
    if (main == NONE)
        return true;
    if (!program->functions[main].graph && !program_load(program, &main, 1, LOAD_GRAPHS, error))
        return false;
    const Graph *graph = program->functions[main].graph;
    if (count_entries(trial, main, true))
        return graph->returns_twice || fit_main(trial->fit, 0, count_entries(trial, main, false), error);
    const bool is_early =
        module_has_own_numbering(program) ? program->functions[main].numberings[0]->is_early : trial->sums->is_early;
    return fit_main(trial->fit, is_early || !(graph_flags(graph) & BLOCK_MAY_ABANDON), 0, error) &&
           fit_abandonment(trial->fit, main, error);
}

static bool test_run(Trial *trial, Error *error)
{
    const PathSums *sums = trial->sums;
    for (size_t i = 0; i < sums->staged.count; i++) {
        const uint32_t function = sums->functions.items[sums->staged.items[i].place];
        if (!i || function != VEC_LAST(trial->functions).function)
            VEC_PUSH(trial->scratch, trial->functions) = (StagedFunction){.function = function, .first = i};
        VEC_LAST(trial->functions).end = i + 1;
    }
    for (const StagedFunction *staged = trial->functions.items; staged < VEC_END(trial->functions); staged++)
        if (!test_balance(trial, staged, error))
            return false;
    if (!test_main(trial, error))
        return false;
    for (size_t i = 0; i < trial->abandoning.count; i++)
        if (!fit_abandonment(trial->fit, trial->abandoning.items[i], error))
            return false;
    for (size_t i = 0; sums->staged.count <= FEW_PATHS && i < trial->functions.count; i++)
        if (!test_calls(trial, &trial->functions.items[i], error))
            return false;
    return true;
}

/* Each joint has a random number, as have the entry of main and a stop in a call. So two runs weigh the same only if
 * they agree on every joint's balance and on those counts. Where numbers wrap, the balance is seldom known, and is left
 * out. */
static uint64_t weigh_path(const PathSums *sums, size_t place)
{
    const Route *route = &sums->paths.items[place].route;
    const uint64_t function = sums->functions.items[place], salt = (function + 1) << 32;
    if (sums->paths.items[place].state != PATH_DECODED || numbering_wraps_onto(route->numbering, 0))
        return function == sums->program->main ? scramble(place + 1) : 0;
    const uint64_t start =
        route->start_joint || function == sums->program->main ? scramble(salt | route->start_joint) : 0;
    if (route_end(route) == ARC_CALL)
        return scramble(salt | NONE) - start;
    return (route->end_joint ? scramble(salt | route->end_joint) : 0) - start;
}

/* Never 0, which stands for a run that has a note and so cannot vouch or be vouched for. */
static uint64_t weigh_run(PathChecksum *checksum, const PathSums *sums)
{
    while (checksum->weights.count < sums->paths.count) {
        const uint64_t weight = weigh_path(sums, checksum->weights.count);
        VEC_PUSH(sums->arena, checksum->weights) = weight;
    }
    uint64_t weight = scramble(sums->run_count);
    uint32_t notes = 0;
    for (const StagedCount *staged = sums->staged.items, *end = VEC_END(sums->staged); staged < end; staged++) {
        weight += staged->count * checksum->weights.items[staged->place];
        notes |= staged->notes;
    }
    return notes ? 0 : MAX(weight, 1);
}

bool fit_paths(Fit *fit, PathSums *sums, PathChecksum *checksum, Arena *scratch, Error *error)
{
    if (fit->force)
        return true;
    const uint64_t weight = sums->staged.count > FEW_PATHS ? weigh_run(checksum, sums) : 0;
    if (weight && weight == checksum->accepted)
        return true;
    Trial trial = {.fit = fit, .program = fit->program, .sums = sums, .scratch = scratch};
    if (!test_run(&trial, error))
        return false;
    checksum->accepted = trial.has_noted ? 0 : weight;
    return true;
}
