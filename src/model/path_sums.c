#include "model/path_sums.h"

#include "base/sort.h"
#include "legacy/path_pattern.h"
#include "legacy/path_run.h"

struct PathSums {
    Arena *arena;
    PathRun run;
    bool keeps_spread;
    VEC(FunctionSums *) functions;
    Map by_function;
    PathPattern pattern;
    Arena *pattern_arena;
    size_t last_size; /* of the last packet that was added */
};

PathSums *path_sums_new(Arena *arena, Fit *fit, bool is_early, bool keeps_spread)
{
    PathSums *sums = NEW(arena, PathSums);
    *sums = (PathSums){arena, {fit, is_early}, keeps_spread};
    return sums;
}

static void start_run(PathSums *sums)
{
    path_pattern_settle(&sums->pattern);
    sums->run.samples.count = sums->run.sampled_functions.count = sums->run.hits.count = 0;
}

static void start_sample(PathSums *sums, uint32_t function, size_t count, const Path *source)
{
    const uint32_t index = map_get_or_put(sums->arena, &sums->by_function, function, (uint32_t)sums->functions.count);
    if (index == sums->functions.count) {
        FunctionSums *added = NEW(sums->arena, FunctionSums);
        added->function = function;
        VEC_PUSH(sums->arena, sums->functions) = added;
    }
    VEC_PUSH(sums->arena, sums->run.samples) =
        (Sample){sums->functions.items[index], sums->run.hits.count, count, source};
    VEC_PUSH(sums->arena, sums->run.sampled_functions) = function;
    VEC_RESERVE(sums->arena, sums->run.hits, count);
}

static void commit(PathSums *sums)
{
    for (const Sample *sample = sums->run.samples.items, *end = sample + sums->run.samples.count; sample < end;
         sample++) {
        for (size_t i = 0; i < sample->count; i++) {
            const Hit *hit = &sums->run.hits.items[sample->first + i];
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
    const bool fits = path_run_place(&sums->run, error);
    if (fits && sums->run.samples.count)
        commit(sums);
    return fits;
}

static void learn_pattern(PathSums *sums, const Packet *packet)
{
    if (!sums->pattern_arena)
        sums->pattern_arena = arena_new(sums->arena);
    arena_reset(sums->pattern_arena);
    Path **paths = NEW_RAW_ARRAY(sums->pattern_arena, Path *, sums->run.hits.count);
    for (size_t i = 0; i < sums->run.samples.count; i++) {
        const Sample *sample = &sums->run.samples.items[i];
        for (size_t hit = sample->first; hit < sample->first + sample->count; hit++)
            paths[hit] = &sample->sums->paths.items[sums->run.hits.items[hit].place];
    }
    const Program *program = sums->run.fit->program;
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
            sums->run.hits.items[sums->run.hits.count] =
                (Hit){pair.second, pair.first, pair.second == COUNTER_SATURATED ? NOTE_SATURATED : 0};
            sums->run.hits.count += pair.second != 0;
        }
        VEC_LAST(sums->run.samples).count = sums->run.hits.count - VEC_LAST(sums->run.samples).first;
        if (!VEC_LAST(sums->run.samples).count)
            sums->run.sampled_functions.count = --sums->run.samples.count;
    }
    if (!add_run(sums, error))
        return false;
    /* A packet that stands for several runs, or that was not tested, vouches for no other. */
    if (packet->size == sums->last_size && !sums->keeps_spread && sums->run.fit->summed_runs == 1 &&
        !sums->run.fit->force)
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
            sums->run.hits.items[sums->run.hits.count++] =
                (Hit){path->count, path->number, path->notes & NOTE_SATURATED};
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
