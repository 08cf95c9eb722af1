#include "model/path_sums.h"

#include "base/sort.h"

#include <assert.h>
#include <inttypes.h>

void path_sums_start_run(PathSums *sums, uint64_t run_count)
{
    sums->staged.count = 0;
    sums->run_count = run_count;
    sums->summed = nullptr;
}

static uint32_t add_path(PathSums *sums, uint64_t number)
{
    VEC_PUSH(sums->arena, sums->paths) = (KnownPath){.number = number};
    VEC_PUSH(sums->arena, sums->functions) = sums->function;
    VEC_PUSH(sums->arena, sums->counts) = 0;
    return (uint32_t)sums->paths.count - 1;
}

/* Within a function the key settles the number. Another function's path may have taken the key, which 64-bit numbers
 * cannot rule out, and then the path goes by both in full. */
uint32_t path_sums_find_slowly(PathSums *sums, uint64_t number)
{
    assert(!sums->program || sums->function < sums->program->function_count);
    const uint32_t place = map_get_or_put(sums->arena, &sums->places, number + sums->salt, (uint32_t)sums->paths.count);
    if (place == sums->paths.count)
        return add_path(sums, number);
    const uint64_t whole_key[] = {sums->function, number};
    const uint32_t index = text_set_add(sums->arena, &sums->displaced,
                                        (Text){.data = (const char *)whole_key, .length = sizeof whole_key});
    if (index == sums->displaced_places.count)
        VEC_PUSH(sums->arena, sums->displaced_places) = add_path(sums, number);
    return sums->displaced_places.items[index];
}

void path_sums_stage_list(PathSums *sums, PathList paths, uint64_t run_count)
{
    path_sums_start_run(sums, run_count);
    sums->summed = paths.items;
    for (const Path *path = paths.items; path < VEC_END(paths); path++) {
        path_sums_stage_function(sums, path->function);
        path_sums_stage(sums, path->number, path_count(path));
    }
}

/* The places from `first` on, by function and then number. Each key is the function. */
static Keyed *sort_places(Arena *arena, const PathSums *sums, size_t first)
{
    const size_t count = sums->paths.count - first;
    Keyed *order = NEW_RAW_ARRAY(arena, Keyed, count);
    for (size_t i = 0; i < count; i++)
        order[i] = (Keyed){.key = sums->functions.items[first + i], .index = (uint32_t)(first + i)};
    sort_keyed(arena, order, count);
    for (size_t start = 0, end = 0; start < count; start = end) {
        const uint64_t function = order[start].key;
        for (; end < count && order[end].key == function; end++)
            order[end].key = sums->paths.items[order[end].index].number;
        sort_keyed(arena, order + start, end - start);
        for (size_t i = start; i < end; i++)
            order[i].key = function;
    }
    return order;
}

typedef struct {
    const PathSums *sums;
    const Keyed *order;
    IndexList functions, starts; /* where each one's new paths start in the order, and then where they end */
} Decoding;

static bool decode_function(void *context, size_t item, Worker *worker, Error *)
{
    const Decoding *decoding = context;
    const PathSums *sums = decoding->sums;
    const Numbering *numbering = program_numbering(sums->program, decoding->functions.items[item], sums->is_early,
                                                   worker->arena, worker->scratch);
    RouteDecoder decoder =
        numbering->has_escaped ? (RouteDecoder){} : route_decoder_new(worker->scratch, numbering, nullptr);
    for (uint32_t i = decoding->starts.items[item]; i < decoding->starts.items[item + 1]; i++) {
        KnownPath *path = &sums->paths.items[decoding->order[i].index];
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

static bool decode_new_paths(PathSums *sums, Error *error)
{
    Arena *scratch = arena_new(sums->arena);
    const uint32_t count = (uint32_t)(sums->paths.count - sums->decoded);
    Decoding decoding = {.sums = sums, .order = sort_places(scratch, sums, sums->decoded)};
    for (uint32_t i = 0; i < count; i++) {
        if (!i || decoding.order[i].key != decoding.order[i - 1].key) {
            VEC_PUSH(scratch, decoding.functions) = (uint32_t)decoding.order[i].key;
            VEC_PUSH(scratch, decoding.starts) = i;
        }
    }
    VEC_PUSH(scratch, decoding.starts) = count;
    if (!program_for_each(sums->program, decoding.functions.items, decoding.functions.count, false, decode_function,
                          &decoding, error))
        return false;
    for (; sums->decoded < sums->paths.count; sums->decoded++)
        sums->has_impossible |= sums->paths.items[sums->decoded].state == PATH_IMPOSSIBLE;
    arena_free(scratch);
    return true;
}

static bool check_numbers(const PathSums *sums, Error *error)
{
    for (const StagedCount *staged = sums->staged.items; staged < VEC_END(sums->staged); staged++) {
        const KnownPath *path = &sums->paths.items[staged->place];
        if (path->state != PATH_IMPOSSIBLE)
            continue;
        const uint32_t function = sums->functions.items[staged->place];
        const uint64_t possible = sums->program->functions[function].numberings[sums->is_early]->possible;
        return FAIL(error, STATUS_MISFIT,
                    "the profile has path %" PRIu64 " of function %u, but in this module %.*s has %" PRIu64 " path%s",
                    path->number, function + 1, TEXT_ARGS(program_name(sums->program, function)), possible,
                    plural(possible));
    }
    return true;
}

bool path_sums_decode(PathSums *sums, Error *error)
{
    if (!sums->program)
        return true;
    return (sums->decoded == sums->paths.count || decode_new_paths(sums, error)) &&
           (!sums->has_impossible || check_numbers(sums, error));
}

/* A path's count in this run is what its sum has gained, however often it was staged. */
static void add_to_spread(PathSums *sums, size_t staged)
{
    const uint32_t place = sums->staged.items[staged].place;
    KnownPath *path = &sums->paths.items[place];
    if (!path->spread)
        path->spread = NEW(sums->arena, Spread);
    const uint64_t count = sums->counts.items[place] - path->spread->total;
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
    uint64_t *const counts = sums->counts.items;
    for (const StagedCount *staged = sums->staged.items, *end = VEC_END(sums->staged); staged < end; staged++) {
        counts[staged->place] = saturating_add(counts[staged->place], staged->count);
        if (staged->notes)
            sums->paths.items[staged->place].notes |= staged->notes;
    }
    for (size_t i = 0; sums->keeps_spread && i < sums->staged.count; i++)
        add_to_spread(sums, i);
}

static Path path_at(const PathSums *sums, uint32_t place)
{
    const KnownPath *known = &sums->paths.items[place];
    Path path = {.number = known->number,
                 .count = sums->counts.items[place],
                 .function = sums->functions.items[place],
                 .notes = known->notes,
                 .spread = known->spread};
    if (path.count == UINT64_MAX)
        path.notes |= NOTE_SATURATED;
    if (known->state == PATH_AMBIGUOUS)
        path.notes |= NOTE_AMBIGUOUS;
    if (known->state == PATH_DECODED) {
        path.readings = &known->route;
        path.reading_count = 1;
    }
    return path;
}

PathList path_sums_list(const PathSums *sums)
{
    Arena *scratch = arena_new(sums->arena);
    const Keyed *order = sort_places(scratch, sums, 0);
    PathList list = {.items = NEW_RAW_ARRAY(sums->arena, Path, sums->paths.count), .capacity = sums->paths.count};
    for (size_t i = 0; i < sums->paths.count; i++)
        if (sums->counts.items[order[i].index])
            list.items[list.count++] = path_at(sums, order[i].index);
    arena_free(scratch);
    return list;
}
