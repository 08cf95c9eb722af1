#include "model/path_sums.h"

#include "base/sort.h"

#include <assert.h>
#include <inttypes.h>

void path_sums_start_run(PathSums *sums, uint64_t run_count)
{
    sums->staged_functions.count = sums->staged.count = 0;
    sums->run_count = run_count;
    sums->summed = NULL;
}

void path_sums_stage_function(PathSums *sums, uint32_t function)
{
    assert(!sums->program || function < sums->program->function_count);
    const uint32_t index = map_get_or_put(sums->arena, &sums->by_function, function, (uint32_t)sums->functions.count);
    if (index == sums->functions.count) {
        FunctionSums *added = NEW(sums->arena, FunctionSums);
        added->function = function;
        VEC_PUSH(sums->arena, sums->functions) = added;
    }
    VEC_PUSH(sums->arena, sums->staged_functions) =
        (StagedFunction){.sums = sums->functions.items[index], .first = sums->staged.count, .end = sums->staged.count};
}

static uint32_t find_or_add_path(PathSums *sums, FunctionSums *function, uint64_t number)
{
    if (function->paths.count && number <= function->highest_number) {
        for (size_t i = function->by_number.count; i < function->paths.count; i++)
            map_get_or_put(sums->arena, &function->by_number, function->paths.items[i].number, (uint32_t)i);
        const uint32_t place = map_get(&function->by_number, number);
        if (place != NONE)
            return place;
    }
    if (function->decoded == function->paths.count)
        VEC_PUSH(sums->arena, sums->undecoded) = function->function;
    function->highest_number = MAX(function->highest_number, number);
    VEC_PUSH(sums->arena, function->paths) = (PathSum){.number = number};
    return (uint32_t)function->paths.count - 1;
}

void path_sums_stage(PathSums *sums, uint64_t number, Count count)
{
    StagedFunction *staged = &VEC_LAST(sums->staged_functions);
    FunctionSums *function = staged->sums;
    /* Runs of one program list much the same paths in the same order, so the place after the last is tried first. */
    uint32_t place = staged->end > staged->first ? VEC_LAST(sums->staged).place + 1 : 0;
    if (place >= function->paths.count || function->paths.items[place].number != number)
        place = find_or_add_path(sums, function, number);
    VEC_PUSH(sums->arena, sums->staged) = (StagedCount){.count = count.value, .place = place, .notes = count.notes};
    staged->end++;
}

void path_sums_stage_list(PathSums *sums, PathList paths, uint64_t run_count)
{
    path_sums_start_run(sums, run_count);
    sums->summed = paths.items;
    for (const Path *path = paths.items; path < VEC_END(paths); path++) {
        if (path == paths.items || path[-1].function != path->function)
            path_sums_stage_function(sums, path->function);
        path_sums_stage(sums, path->number, path_count(path));
    }
}

static FunctionSums *sums_of(const PathSums *sums, uint32_t function)
{
    return sums->functions.items[map_get(&sums->by_function, function)];
}

static bool decode_function(void *context, size_t item, Worker *worker, Error *error)
{
    (void)error;
    const PathSums *sums = context;
    FunctionSums *function = sums_of(sums, sums->undecoded.items[item]);
    const Numbering *numbering =
        program_numbering(sums->program, function->function, sums->is_early, worker->arena, worker->scratch);
    RouteDecoder decoder =
        numbering->has_escaped ? (RouteDecoder){0} : route_decoder_new(worker->scratch, numbering, NULL);
    for (PathSum *path = function->paths.items + function->decoded; path < VEC_END(function->paths); path++) {
        if (!numbering->has_escaped && path->number >= numbering->possible) {
            path->state = PATH_IMPOSSIBLE;
        } else if (numbering->has_escaped || numbering_wraps_onto(numbering, path->number)) {
            path->state = PATH_AMBIGUOUS;
        } else {
            path->state = PATH_DECODED;
            path->route = route_decode(&decoder, path->number);
        }
    }
    return true;
}

static bool check_numbers(const PathSums *sums, Error *error)
{
    for (const StagedFunction *staged = sums->staged_functions.items; staged < VEC_END(sums->staged_functions);
         staged++) {
        for (size_t i = staged->first; i < staged->end; i++) {
            const PathSum *path = &staged->sums->paths.items[sums->staged.items[i].place];
            if (path->state != PATH_IMPOSSIBLE)
                continue;
            const uint32_t function = staged->sums->function;
            const uint64_t possible = sums->program->functions[function].numberings[sums->is_early]->possible;
            return FAIL(error, STATUS_MISFIT,
                        "the profile has path %" PRIu64 " of function %u, but in this module %.*s has %" PRIu64
                        " path%s",
                        path->number, function + 1, TEXT_ARGS(program_name(sums->program, function)), possible,
                        plural(possible));
        }
    }
    return true;
}

bool path_sums_decode(PathSums *sums, Error *error)
{
    if (!sums->program)
        return true;
    if (sums->undecoded.count && !program_for_each(sums->program, sums->undecoded.items, sums->undecoded.count, false,
                                                   decode_function, sums, error))
        return false;
    for (; sums->undecoded.count; sums->undecoded.count--) {
        FunctionSums *function = sums_of(sums, VEC_LAST(sums->undecoded));
        for (; function->decoded < function->paths.count; function->decoded++)
            sums->has_impossible |= function->paths.items[function->decoded].state == PATH_IMPOSSIBLE;
    }
    return !sums->has_impossible || check_numbers(sums, error);
}

/* A path's count in this run is what its sum has gained, however often it was staged. */
static void add_to_spread(PathSums *sums, PathSum *path, size_t staged)
{
    if (!path->spread)
        path->spread = NEW(sums->arena, Spread);
    const uint64_t count = path->count - path->spread->total;
    if (sums->summed)
        spread_merge(path->spread, *sums->summed[staged].spread);
    else if (count)
        spread_merge(path->spread, (Spread){.runs = sums->run_count,
                                            .total = count,
                                            .least = count,
                                            .most = count,
                                            .mean = (double)count / (double)sums->run_count,
                                            .has_only_mean = sums->run_count > 1});
}

void path_sums_commit(PathSums *sums)
{
    const StagedFunction *const first = sums->staged_functions.items, *const end = VEC_END(sums->staged_functions);
    for (const StagedFunction *staged = first; staged < end; staged++) {
        for (size_t i = staged->first; i < staged->end; i++) {
            const StagedCount *count = &sums->staged.items[i];
            PathSum *path = &staged->sums->paths.items[count->place];
            path->count = saturating_add(path->count, count->count);
            path->notes |= count->notes;
        }
    }
    for (const StagedFunction *staged = first; sums->keeps_spread && staged < end; staged++)
        for (size_t i = staged->first; i < staged->end; i++)
            add_to_spread(sums, &staged->sums->paths.items[sums->staged.items[i].place], i);
}

static void list_function(const FunctionSums *function, PathList *list, Arena *scratch)
{
    Keyed *numbers = NEW_RAW_ARRAY(scratch, Keyed, function->paths.count);
    size_t count = 0;
    for (uint32_t i = 0; i < function->paths.count; i++)
        if (function->paths.items[i].count)
            numbers[count++] = (Keyed){.key = function->paths.items[i].number, .index = i};
    sort_keyed(scratch, numbers, count);
    for (size_t i = 0; i < count; i++) {
        const PathSum *sum = &function->paths.items[numbers[i].index];
        Path *path = &list->items[list->count++];
        *path = (Path){.number = sum->number,
                       .count = sum->count,
                       .function = function->function,
                       .notes = sum->notes,
                       .spread = sum->spread};
        if (sum->count == UINT64_MAX)
            path->notes |= NOTE_SATURATED;
        if (sum->state == PATH_AMBIGUOUS)
            path->notes |= NOTE_AMBIGUOUS;
        if (sum->state == PATH_DECODED) {
            path->readings = &sum->route;
            path->reading_count = 1;
        }
    }
}

PathList path_sums_list(const PathSums *sums)
{
    Arena *scratch = arena_new(sums->arena), *inner = arena_new(scratch);
    Keyed *functions = NEW_RAW_ARRAY(scratch, Keyed, sums->functions.count);
    size_t total = 0;
    for (uint32_t i = 0; i < sums->functions.count; i++) {
        functions[i] = (Keyed){.key = sums->functions.items[i]->function, .index = i};
        total += sums->functions.items[i]->paths.count;
    }
    sort_keyed(scratch, functions, sums->functions.count);
    PathList list = {.items = NEW_RAW_ARRAY(sums->arena, Path, total), .capacity = total};
    for (size_t i = 0; i < sums->functions.count; i++) {
        list_function(sums->functions.items[functions[i].index], &list, inner);
        arena_reset(inner);
    }
    arena_free(scratch);
    return list;
}
