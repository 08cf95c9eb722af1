#include "legacy/path_run.h"

#include "base/sort.h"

#include <inttypes.h>

/* Above this many paths in a run, balance alone is proof enough. */
enum { FEW_PATHS = 1000 };

/* Runs of one program list much the same paths in the same order, so the place after the last is tried first. */
static uint32_t find_path(FunctionSums *sums, uint32_t number, uint32_t expected, Arena *arena)
{
    if (expected < sums->paths.count && sums->paths.items[expected].number == number)
        return expected;
    if (!sums->paths.count || number > sums->highest_number)
        return NONE;
    for (size_t i = sums->by_number.count; i < sums->paths.count; i++)
        map_get_or_put(arena, &sums->by_number, sums->paths.items[i].number, (uint32_t)i);
    return map_get(&sums->by_number, number);
}

static uint32_t add_path(FunctionSums *sums, uint32_t number, Arena *arena)
{
    sums->highest_number = MAX(sums->highest_number, number);
    VEC_PUSH(arena, sums->paths) = (Path){.function = sums->function, .number = number};
    return (uint32_t)sums->paths.count - 1;
}

static void decode_path(Path *path, const Numbering *numbering, uint32_t *room, Arena *arena)
{
    if (numbering->has_escaped || numbering_wraps_onto(numbering, path->number)) {
        path->notes = NOTE_AMBIGUOUS;
        return;
    }
    Route *route = NEW(arena, Route);
    *route = route_decode(arena, numbering, path->number, room);
    path->readings = route;
    path->reading_count = 1;
}

/* Turns each hit's number into a place. `numbering` is NULL without a program. */
static bool locate_hits(const PathRun *run, const Sample *sample, const Numbering *numbering, Worker *worker,
                        Error *error)
{
    FunctionSums *function = sample->sums;
    uint32_t expected = 0, *room = NULL;
    if (!function->paths.count)
        VEC_RESERVE(worker->arena, function->paths, sample->count);
    for (Hit *hit = run->hits.items + sample->first, *end = hit + sample->count; hit < end; hit++) {
        const uint32_t number = hit->place;
        hit->place = find_path(function, number, expected, worker->arena);
        if (hit->place == NONE) {
            if (numbering && !numbering->has_escaped && number >= numbering->possible)
                return MISFIT(
                    error, "the profile has path %u of function %u, but in this module %.*s has %" PRIu64 " path%s",
                    number, function->function + 1, TEXT_ARGS(program_symbol(run->fit->program, function->function)),
                    numbering->possible, plural(numbering->possible));
            hit->place = add_path(function, number, worker->arena);
            if (numbering && !room)
                room = NEW_RAW_ARRAY(worker->scratch, uint32_t, numbering->reachable_count);
            if (numbering)
                decode_path(&function->paths.items[hit->place], numbering, room, worker->arena);
        }
        expected = hit->place + 1;
    }
    return true;
}

static bool test_sample(void *context, size_t item, Worker *worker, Error *error)
{
    const PathRun *run = context;
    Sample *sample = &run->samples.items[item];
    const uint32_t function = sample->sums->function;
    const Numbering *numbering =
        program_numbering(run->fit->program, function, run->is_early, worker->arena, worker->scratch);
    if (!locate_hits(run, sample, numbering, worker, error))
        return false;
    if (!numbering->joint_count && !numbering->is_early)
        return true;
    int64_t *balances = NEW_ARRAY(worker->scratch, int64_t, (size_t)numbering->joint_count + 1);
    bool is_testable = true;
    for (Hit *hit = run->hits.items + sample->first, *end = hit + sample->count; hit < end; hit++) {
        const Route *route = path_route(&sample->sums->paths.items[hit->place]);
        /* The count for a call is taken back when the call returns, which setjmp does twice. */
        if (route && numbering->is_early && route_end(route) == ARC_CALL && hit->count > INT32_MAX && !sample->source)
            *hit = (Hit){.place = hit->place};
        is_testable &= route && (!hit->notes || route->start_joint == route->end_joint);
        sample->has_abandoned |= route && numbering->is_early && route_end(route) == ARC_CALL;
        if (route)
            flow_add_route(balances, route, hit->count);
    }
    const Imbalance imbalance = is_testable ? flow_inspect_joints(balances, numbering->joint_count) : (Imbalance){0};
    sample->has_abandoned |= imbalance.abandoned;
    return fit_flow(run->fit, function, imbalance, error);
}

static const Sample *find_sample(const PathRun *run, uint32_t function)
{
    const uint32_t place = sorted_find(run->sampled_functions.items, run->samples.count, function);
    return place == NONE ? NULL : &run->samples.items[place];
}

/* How often the run entered the function, counting every ambiguous path or none. */
static uint64_t count_entries(const PathRun *run, uint32_t function, bool counts_ambiguous)
{
    const Sample *sample = find_sample(run, function);
    uint64_t entries = 0;
    for (size_t i = 0; sample && i < sample->count; i++) {
        const Hit *hit = &run->hits.items[sample->first + i];
        const Route *route = path_route(&sample->sums->paths.items[hit->place]);
        entries += (route ? !route->start_joint : counts_ambiguous) ? hit->count : 0;
    }
    return entries;
}

/* With other linkage, the linker may have taken another copy of the function. */
static bool is_the_only_copy(const Program *program, uint32_t function)
{
    enum { LINKAGE_EXTERNAL = 0, LINKAGE_INTERNAL = 3, LINKAGE_PRIVATE = 9 };
    const uint8_t linkage = program->module->globals.items[program->module->definitions.items[function].global].linkage;
    return linkage == LINKAGE_EXTERNAL || linkage == LINKAGE_INTERNAL || linkage == LINKAGE_PRIVATE;
}

/* Marks the blocks that the path is sure to have left. LLVM counts a path that ends at an exit as early as its last
 * branch, so what follows that may not have run, unless the program cannot stop early. */
static void mark_finished_blocks(const Route *route, bool may_exit, bool *finished)
{
    const Graph *graph = route->numbering->graph;
    const bool may_stop =
        route_end(route) == ARC_EXIT &&
        (may_exit || !(graph->blocks[route_block(route, route_block_count(route) - 1)].flags & BLOCK_RETURNS));
    uint32_t count = route_block_count(route) - (may_stop || route_end(route) == ARC_CALL);
    while (may_stop && count && graph_degree(graph, route_block(route, count - 1)) < 2)
        count--;
    for (uint32_t i = 0; i < count; i++)
        finished[route_block(route, i)] = true;
}

/* A function that was called, and came back, must have a path from its entry. It may have fewer than there were calls,
 * because a compiler can merge calls of a pure function. */
static bool test_calls(const PathRun *run, const Sample *sample, Arena *scratch, Error *error)
{
    const Program *program = run->fit->program;
    const uint32_t caller = sample->sums->function;
    const Graph *graph = program->functions[caller].graph;
    if (!graph->call_count || graph->returns_twice || graph->is_miscounted)
        return true;
    bool *finished = NEW_ARRAY(scratch, bool, graph->block_count);
    for (const Hit *hit = run->hits.items + sample->first, *end = hit + sample->count; hit < end; hit++)
        if (hit->count && path_route(&sample->sums->paths.items[hit->place]))
            mark_finished_blocks(path_route(&sample->sums->paths.items[hit->place]), program->roles.may_exit, finished);
    for (const Call *call = graph->calls; call < graph->calls + graph->call_count; call++) {
        if (!finished[call->block] || graph->blocks[call->block].flags & BLOCK_INVOKES ||
            !is_the_only_copy(program, call->callee) || count_entries(run, call->callee, true))
            continue;
        if (!program_load(run->fit->program, &call->callee, 1, LOAD_GRAPHS, error))
            return false;
        if (!program->functions[call->callee].graph->is_miscounted)
            return MISFIT(
                error,
                "in this module a path of function %u (%.*s) calls function %u (%.*s), which the profile never enters",
                caller + 1, TEXT_ARGS(program_symbol(program, caller)), call->callee + 1,
                TEXT_ARGS(program_symbol(program, call->callee)));
    }
    return true;
}

/* Nothing is missing from main unless its first path was abandoned, and early termination counts even that. */
static bool test_main(const PathRun *run, Error *error)
{
    Program *program = run->fit->program;
    const uint32_t main = program->roles.main;
    if (main == NONE || !program_load(program, &main, 1, LOAD_GRAPHS, error))
        return main == NONE;
    const Graph *graph = program->functions[main].graph;
    if (count_entries(run, main, true))
        return graph->returns_twice || fit_main(run->fit, 0, count_entries(run, main, false), error);
    const bool is_early =
        program_has_own_numbering(program) ? program->functions[main].numberings[0]->is_early : run->is_early;
    return fit_main(run->fit, is_early || !(graph_flags(graph) & BLOCK_MAY_ABANDON), 0, error) &&
           fit_abandonment(run->fit, main, error);
}

static bool test_run(PathRun *run, Error *error)
{
    Program *program = run->fit->program;
    const size_t count = run->samples.count;
    if (count && VEC_LAST(run->sampled_functions) >= program->function_count)
        return MISFIT(error, "the profile has paths of function %u, this module defines %u",
                      VEC_LAST(run->sampled_functions) + 1, program->function_count);
    if ((count && !program_for_each(program, run->sampled_functions.items, count, false, test_sample, run, error)) ||
        !test_main(run, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (run->samples.items[i].has_abandoned && !fit_abandonment(run->fit, run->sampled_functions.items[i], error))
            return false;
    if (run->hits.count > FEW_PATHS || run->fit->force)
        return true;
    Arena *scratch = arena_new(run->fit->arena);
    bool fits = true;
    for (size_t i = 0; fits && i < count; i++)
        fits = test_calls(run, &run->samples.items[i], scratch, error);
    arena_free(scratch);
    return fits;
}

bool path_run_place(PathRun *run, Error *error)
{
    if (run->fit->program)
        return test_run(run, error);
    Worker worker = {run->fit->arena};
    for (size_t i = 0; i < run->samples.count; i++)
        locate_hits(run, &run->samples.items[i], NULL, &worker, error);
    return true;
}
