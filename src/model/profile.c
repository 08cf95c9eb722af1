#include "model/profile.h"

/* The place of the first item that belongs to this function or a later one. Item i's lies at `first + i * stride`. */
static size_t find_function(const uint32_t *first, size_t stride, size_t count, uint64_t function)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)((const char *)first + middle * stride) < function)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Path *path_list_find(const PathList *paths, uint32_t function, size_t *count)
{
    const size_t first = find_function(&paths->items->function, sizeof(Path), paths->count, function);
    *count = find_function(&paths->items->function, sizeof(Path), paths->count, (uint64_t)function + 1) - first;
    return paths->items + first;
}

const Path *profile_paths_of(const Profile *profile, uint32_t function, size_t *count)
{
    if (!profile->first_paths)
        return path_list_find(&profile->paths, function, count);
    *count = profile->first_paths[function + 1] - profile->first_paths[function];
    return profile->paths.items + profile->first_paths[function];
}

const EntryCount *profile_entries_of(const Profile *profile, uint32_t function, size_t *count)
{
    const uint32_t *functions = &profile->entries.items->function;
    const size_t first = find_function(functions, sizeof(EntryCount), profile->entries.count, function);
    *count = find_function(functions, sizeof(EntryCount), profile->entries.count, (uint64_t)function + 1) - first;
    return profile->entries.items + first;
}

const Run *profile_first_run(const Profile *profile, Kind kind)
{
    const Run *run = profile->runs.items;
    while (!(run->used & KIND_BIT(kind)))
        run++;
    return run;
}

Text run_program_name(const Profile *profile, const Run *run)
{
    const Text command = run_command(profile, run);
    const char *space = memchr(command.data, ' ', command.length);
    return text_base_name((Text){command.data, space ? (size_t)(space - command.data) : command.length});
}

Text profile_name(const Profile *profile)
{
    const char *first = input_name(profile->inputs.items[0]);
    const size_t more = profile->inputs.count - 1;
    return more ? text_format(profile->arena, "%s and %zu more file%s", first, more, plural(more)) : text_of(first);
}

bool profile_kinds_share_runs(const Profile *profile, Kind a, Kind b)
{
    /* Each kind comes from a build of its own, so the program's name may differ. The sums ignore the runs' order. */
    uint64_t difference = 0;
    for (size_t i = 0; i < profile->runs.count; i++) {
        const Run *run = &profile->runs.items[i];
        const Text command = run_command(profile, run), name = run_program_name(profile, run);
        const char *rest = name.data + name.length;
        const uint64_t hash = text_hash((Text){rest, (size_t)(command.data + command.length - rest)}) | 1;
        difference += (run->used & KIND_BIT(a) ? hash : 0) - (run->used & KIND_BIT(b) ? hash : 0);
    }
    return !difference;
}
