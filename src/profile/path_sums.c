#include "profile/path_sums.h"

#include "base/sort.h"
#include "profile/path_pattern.h"

#include <inttypes.h>

/* Above this many paths in a run, balance alone is proof enough. */
enum { FEW_PATHS = 1000 };

typedef struct {
    uint32_t function, highest_number;
    PathList paths; /* in order of arrival */
    Map by_number;  /* made only when a run leaves that order */
} FunctionSums;

/* One function's part of a run. */
typedef struct {
    FunctionSums *sums;
    size_t first, count; /* its hits */
    const Path *source;  /* where the run is another sum: that one's paths */
    bool has_abandoned;
} Sample;

/* A count waiting until the whole run is known to fit. */
typedef struct {
    uint64_t count;
    uint32_t place; /* first the path's number, then its place in the function's list */
    uint32_t notes;
} Hit;

struct PathSums {
    Arena *arena;
    Fit *fit;
    bool is_early, keeps_spread;
    VEC(FunctionSums *) functions;
    Map by_function;
    PathPattern pattern;
    Arena *pattern_arena;
    size_t last_size; /* of the last packet that was added */
    /* The run at hand. */
    VEC(Sample) samples;
    IndexList sampled_functions;
    VEC(Hit) hits;
};

PathSums *path_sums_new(Arena *arena, Fit *fit, bool is_early, bool keeps_spread)
{
    PathSums *sums = NEW(arena, PathSums);
    *sums = (PathSums){arena, fit, is_early, keeps_spread};
    return sums;
}

static void start_run(PathSums *sums)
{
    path_pattern_settle(&sums->pattern);
    sums->samples.count = sums->sampled_functions.count = sums->hits.count = 0;
}

static void start_sample(PathSums *sums, uint32_t function, size_t count, const Path *source)
{
    const uint32_t index = map_get_or_put(sums->arena, &sums->by_function, function, (uint32_t)sums->functions.count);
    if (index == sums->functions.count) {
        FunctionSums *added = NEW(sums->arena, FunctionSums);
        added->function = function;
        VEC_PUSH(sums->arena, sums->functions) = added;
    }
    VEC_PUSH(sums->arena, sums->samples) = (Sample){sums->functions.items[index], sums->hits.count, count, source};
    VEC_PUSH(sums->arena, sums->sampled_functions) = function;
    VEC_RESERVE(sums->arena, sums->hits, count);
}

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
    if (numbering->has_escaped || numbering->possible - path->number > UINT64_C(1) << 32) {
        path->notes = NOTE_AMBIGUOUS;
        return;
    }
    Route *route = NEW(arena, Route);
    *route = route_decode(arena, numbering, path->number, room);
    path->readings = route;
    path->reading_count = 1;
}

/* Turns each hit's number into a place. `numbering` is NULL without a program. */
static bool locate_hits(const PathSums *sums, const Sample *sample, const Numbering *numbering, Worker *worker,
                        Error *error)
{
    FunctionSums *function = sample->sums;
    uint32_t expected = 0, *room = NULL;
    if (!function->paths.count)
        VEC_RESERVE(worker->arena, function->paths, sample->count);
    for (Hit *hit = sums->hits.items + sample->first, *end = hit + sample->count; hit < end; hit++) {
        const uint32_t number = hit->place;
        hit->place = find_path(function, number, expected, worker->arena);
        if (hit->place == NONE) {
            if (numbering && !numbering->has_escaped && number >= numbering->possible)
                return MISFIT(
                    error, "the profile has path %u of function %u, but in this module %.*s has %" PRIu64 " path%s",
                    number, function->function + 1, TEXT_ARGS(program_symbol(sums->fit->program, function->function)),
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
    const PathSums *sums = context;
    Sample *sample = &sums->samples.items[item];
    const uint32_t function = sample->sums->function;
    const Numbering *numbering =
        program_numbering(sums->fit->program, function, sums->is_early, worker->arena, worker->scratch);
    if (!locate_hits(sums, sample, numbering, worker, error))
        return false;
    if (!numbering->joint_count && !numbering->is_early)
        return true;
    int64_t *balances = NEW_ARRAY(worker->scratch, int64_t, (size_t)numbering->joint_count + 1);
    bool is_testable = true;
    for (Hit *hit = sums->hits.items + sample->first, *end = hit + sample->count; hit < end; hit++) {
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
    return fit_flow(sums->fit, function, imbalance, error);
}

static const Sample *find_sample(const PathSums *sums, uint32_t function)
{
    size_t low = 0;
    for (size_t count = sums->samples.count; count > 1; count -= count / 2)
        low += sums->sampled_functions.items[low + count / 2] <= function ? count / 2 : 0;
    return sums->samples.count && sums->sampled_functions.items[low] == function ? &sums->samples.items[low] : NULL;
}

/* How often the run entered the function, counting every ambiguous path or none. */
static uint64_t count_entries(const PathSums *sums, uint32_t function, bool counts_ambiguous)
{
    const Sample *sample = find_sample(sums, function);
    uint64_t entries = 0;
    for (size_t i = 0; sample && i < sample->count; i++) {
        const Hit *hit = &sums->hits.items[sample->first + i];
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
static bool test_calls(const PathSums *sums, const Sample *sample, Arena *scratch, Error *error)
{
    const Program *program = sums->fit->program;
    const uint32_t caller = sample->sums->function;
    const Graph *graph = program->functions[caller].graph;
    if (!graph->call_count || graph->returns_twice || graph->is_miscounted)
        return true;
    bool *finished = NEW_ARRAY(scratch, bool, graph->block_count);
    for (const Hit *hit = sums->hits.items + sample->first, *end = hit + sample->count; hit < end; hit++)
        if (hit->count && path_route(&sample->sums->paths.items[hit->place]))
            mark_finished_blocks(path_route(&sample->sums->paths.items[hit->place]), program->roles.may_exit, finished);
    for (const Call *call = graph->calls; call < graph->calls + graph->call_count; call++) {
        if (!finished[call->block] || graph->blocks[call->block].flags & BLOCK_INVOKES ||
            !is_the_only_copy(program, call->callee) || count_entries(sums, call->callee, true))
            continue;
        if (!program_load(sums->fit->program, &call->callee, 1, LOAD_GRAPHS, error))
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
static bool test_main(const PathSums *sums, Error *error)
{
    Program *program = sums->fit->program;
    const uint32_t main = program->roles.main;
    if (main == NONE || !program_load(program, &main, 1, LOAD_GRAPHS, error))
        return main == NONE;
    const Graph *graph = program->functions[main].graph;
    if (count_entries(sums, main, true))
        return graph->returns_twice || fit_main(sums->fit, 0, count_entries(sums, main, false), error);
    const bool is_early =
        program_has_own_numbering(program) ? program->functions[main].numberings[0]->is_early : sums->is_early;
    return fit_main(sums->fit, is_early || !(graph_flags(graph) & BLOCK_MAY_ABANDON), 0, error) &&
           fit_abandonment(sums->fit, main, error);
}

static bool test_run(PathSums *sums, Error *error)
{
    Program *program = sums->fit->program;
    const size_t count = sums->samples.count;
    if (count && VEC_LAST(sums->sampled_functions) >= program->function_count)
        return MISFIT(error, "the profile has paths of function %u, this module defines %u",
                      VEC_LAST(sums->sampled_functions) + 1, program->function_count);
    if ((count && !program_for_each(program, sums->sampled_functions.items, count, false, test_sample, sums, error)) ||
        !test_main(sums, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (sums->samples.items[i].has_abandoned &&
            !fit_abandonment(sums->fit, sums->sampled_functions.items[i], error))
            return false;
    if (sums->hits.count > FEW_PATHS || sums->fit->force)
        return true;
    Arena *scratch = arena_new(sums->arena);
    bool fits = true;
    for (size_t i = 0; fits && i < count; i++)
        fits = test_calls(sums, &sums->samples.items[i], scratch, error);
    arena_free(scratch);
    return fits;
}

static void commit(PathSums *sums)
{
    for (const Sample *sample = sums->samples.items, *end = sample + sums->samples.count; sample < end; sample++) {
        for (size_t i = 0; i < sample->count; i++) {
            const Hit *hit = &sums->hits.items[sample->first + i];
            Path *path = &sample->sums->paths.items[hit->place];
            path->count += hit->count;
            path->notes |= hit->notes;
            if (!sums->keeps_spread || !hit->count)
                continue;
            if (!path->spread)
                path->spread = NEW(sums->arena, Spread);
            spread_merge(path->spread, sample->source ? *sample->source[i].spread
                                                      : (Spread){1, hit->count, hit->count, (double)hit->count});
        }
    }
}

static bool add_run(PathSums *sums, Error *error)
{
    Worker worker = {sums->arena};
    for (size_t i = 0; !sums->fit->program && i < sums->samples.count; i++)
        locate_hits(sums, &sums->samples.items[i], NULL, &worker, error);
    const bool fits = !sums->fit->program || test_run(sums, error);
    if (fits && sums->samples.count)
        commit(sums);
    return fits;
}

static void learn_pattern(PathSums *sums, const Packet *packet)
{
    if (!sums->pattern_arena)
        sums->pattern_arena = arena_new(sums->arena);
    arena_reset(sums->pattern_arena);
    Path **paths = NEW_RAW_ARRAY(sums->pattern_arena, Path *, sums->hits.count);
    for (size_t i = 0; i < sums->samples.count; i++) {
        const Sample *sample = &sums->samples.items[i];
        for (size_t hit = sample->first; hit < sample->first + sample->count; hit++)
            paths[hit] = &sample->sums->paths.items[sums->hits.items[hit].place];
    }
    const Program *program = sums->fit->program;
    sums->pattern = path_pattern_new(sums->pattern_arena, packet, paths, program ? program->roles.main : NONE);
}

bool path_sums_add(PathSums *sums, const Packet *packet, Error *error)
{
    if (path_pattern_add(&sums->pattern, packet))
        return true;
    start_run(sums);
    for (size_t next = 0; next < packet_pair_count(packet);) {
        const Pair header = packet_pair(packet, next++);
        start_sample(sums, header.first - 1, header.second, NULL);
        /* Early termination leaves pairs with no count in hashed functions. */
        for (const size_t end = next + header.second; next < end; next++) {
            const Pair pair = packet_pair(packet, next);
            sums->hits.items[sums->hits.count] =
                (Hit){pair.second, pair.first, pair.second == COUNTER_SATURATED ? NOTE_SATURATED : 0};
            sums->hits.count += pair.second != 0;
        }
        VEC_LAST(sums->samples).count = sums->hits.count - VEC_LAST(sums->samples).first;
        if (!VEC_LAST(sums->samples).count)
            sums->sampled_functions.count = --sums->samples.count;
    }
    if (!add_run(sums, error))
        return false;
    /* A packet that stands for several runs, or that was not tested, vouches for no other. */
    if (packet->size == sums->last_size && !sums->keeps_spread && sums->fit->summed_runs == 1 && !sums->fit->force)
        learn_pattern(sums, packet);
    sums->last_size = packet->size;
    return true;
}

bool path_sums_absorb(PathSums *sums, PathSums *other, Error *error)
{
    const PathList list = path_sums_list(sums->arena, other);
    start_run(sums);
    for (size_t first = 0, end = 0; first < list.count; first = end) {
        while (end < list.count && list.items[end].function == list.items[first].function)
            end++;
        start_sample(sums, list.items[first].function, end - first, list.items + first);
        for (const Path *path = list.items + first; path < list.items + end; path++)
            sums->hits.items[sums->hits.count++] = (Hit){path->count, path->number, path->notes & NOTE_SATURATED};
    }
    return add_run(sums, error);
}

PathList path_sums_list(Arena *arena, PathSums *sums)
{
    path_pattern_settle(&sums->pattern);
    Arena *scratch = arena_new(arena);
    Keyed *functions = NEW_RAW_ARRAY(scratch, Keyed, sums->functions.count);
    size_t total = 0, longest = 0;
    for (uint32_t i = 0; i < sums->functions.count; i++) {
        functions[i] = (Keyed){sums->functions.items[i]->function, i};
        total += sums->functions.items[i]->paths.count;
        longest = MAX(longest, sums->functions.items[i]->paths.count);
    }
    sort_keyed(scratch, functions, sums->functions.count);
    PathList list = {NEW_RAW_ARRAY(arena, Path, total), 0, total};
    Keyed *numbers = NEW_RAW_ARRAY(scratch, Keyed, longest);
    for (size_t i = 0; i < sums->functions.count; i++) {
        const PathList *paths = &sums->functions.items[functions[i].index]->paths;
        size_t count = 0;
        for (uint32_t j = 0; j < paths->count; j++)
            if (paths->items[j].count)
                numbers[count++] = (Keyed){paths->items[j].number, j};
        sort_keyed(scratch, numbers, count);
        for (size_t j = 0; j < count; j++)
            list.items[list.count++] = paths->items[numbers[j].index];
    }
    arena_free(scratch);
    return list;
}
