#include "model/path_list.h"

#include "legacy/wrapped.h"

static size_t find_first_path(const Profile *profile, uint64_t function)
{
    size_t first = 0;
    for (size_t end = profile->paths.count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (profile->paths.items[middle].function < function)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

const Path *profile_paths_of(const Profile *profile, uint32_t function, size_t *count)
{
    const size_t first = profile->first_paths ? profile->first_paths[function] : find_first_path(profile, function);
    *count =
        (profile->first_paths ? profile->first_paths[function + 1] : find_first_path(profile, (uint64_t)function + 1)) -
        first;
    return profile->paths.items + first;
}

typedef struct {
    Profile *profile;
    IndexList functions;
} Resolving;

static bool resolve_function(void *context, size_t item, Worker *worker, Error *error)
{
    (void)error;
    const Resolving *resolving = context;
    const Profile *profile = resolving->profile;
    const uint32_t function = resolving->functions.items[item];
    const Counters *edges = &profile->counters[KIND_EDGE];
    size_t count;
    const size_t first = (size_t)(profile_paths_of(profile, function, &count) - profile->paths.items);
    wrapped_resolve(worker->arena, profile->program->functions[function].numberings[profile->is_early],
                    profile->paths.items + first, count,
                    edges->sums ? edges->sums + edges->first[function] + !edges->lacks_entries : NULL, worker->scratch);
    return true;
}

bool profile_adopt_paths(Profile *profile, PathList paths, Error *error)
{
    profile->paths = paths;
    if (profile->program) {
        profile->first_paths = NEW_RAW_ARRAY(profile->arena, size_t, (size_t)profile->program->function_count + 1);
        for (size_t function = 0, first = 0; function <= profile->program->function_count; function++) {
            while (first < profile->paths.count && profile->paths.items[first].function < function)
                first++;
            profile->first_paths[function] = first;
        }
    }
    Resolving resolving = {profile};
    for (size_t i = 0; i < profile->paths.count; i++) {
        const Path *path = &profile->paths.items[i];
        if (path->spread && path->spread->runs < profile->run_counts[KIND_PATH])
            spread_merge(path->spread, (Spread){profile->run_counts[KIND_PATH] - path->spread->runs});
        if (path->notes & NOTE_AMBIGUOUS &&
            (!resolving.functions.count || VEC_LAST(resolving.functions) != path->function))
            VEC_PUSH(profile->arena, resolving.functions) = path->function;
    }
    return !profile->program || !resolving.functions.count ||
           pool_run(profile->program->pool, resolving.functions.count, true, resolve_function, &resolving, error);
}
