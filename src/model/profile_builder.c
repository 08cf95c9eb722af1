#include "model/profile_builder.h"

#include "base/sort.h"

#include <inttypes.h>

/* Each cause quotes numbers from its run, so without a limit they could take far more memory than the runs do. */
enum { MOST_CAUSES = 1000 };

ProfileBuilder builder_new(Arena *arena, Program *program, const InputList *inputs, const ProfileOptions *options)
{
    Profile *profile = NEW(arena, Profile);
    *profile = (Profile){.arena = arena,
                         .program = program,
                         .inputs = {.items = COPY_ARRAY(arena, inputs->items, inputs->count),
                                    .count = inputs->count,
                                    .capacity = inputs->count}};
    /* Even empty lists are pointed into. */
    VEC_RESERVE(arena, profile->paths, 1);
    VEC_RESERVE(arena, profile->entries, 1);
    return (ProfileBuilder){.profile = profile, .options = options};
}

static bool is_in_ranges(ProfileBuilder *builder, uint64_t number)
{
    const ProfileOptions *options = builder->options;
    while (builder->next_range < options->range_count && options->ranges[builder->next_range].last < number)
        builder->next_range++;
    return !options->ranges ||
           (builder->next_range < options->range_count && options->ranges[builder->next_range].first <= number);
}

Run *builder_add_run(ProfileBuilder *builder, uint32_t input, uint64_t offset, Text command, Error *error)
{
    Profile *profile = builder->profile;
    if (profile->runs.count == MOST_RUNS) {
        error_set(error, STATUS_UNSUPPORTED, "%s: offset %" PRIu64 ": past the limit of %d runs; split the file",
                  input_name(profile->inputs.items[input]), offset, MOST_RUNS);
        return nullptr;
    }
    const Run run = {.offset = offset,
                     .input = input,
                     .command = text_set_add(profile->arena, &profile->commands, command),
                     .cause = NONE,
                     .is_selected = is_in_ranges(builder, profile->runs.count + 1)};
    VEC_PUSH(profile->arena, profile->runs) = run;
    return &VEC_LAST(profile->runs);
}

void builder_leave_out(ProfileBuilder *builder, Run *run, const char *cause)
{
    Profile *profile = builder->profile;
    if (profile->causes.texts.count >= MOST_CAUSES)
        cause = "it does not fit the module";
    if (run->cause == NONE)
        run->cause = text_set_add(profile->arena, &profile->causes, text_of(cause));
}

static uint64_t key_of_entries(EntryCount entries)
{
    return (uint64_t)entries.function << 32 | entries.block;
}

void builder_add_entries(ProfileBuilder *builder, EntryCount entries)
{
    Profile *profile = builder->profile;
    const uint32_t place =
        map_get_or_put(profile->arena, &builder->entries, key_of_entries(entries), (uint32_t)profile->entries.count);
    if (place == profile->entries.count)
        VEC_PUSH(profile->arena, profile->entries) = entries;
    else
        profile->entries.items[place].count = saturating_add(profile->entries.items[place].count, entries.count);
}

static bool check_ranges(const Profile *profile, const ProfileOptions *options, Error *error)
{
    for (size_t i = 0; i < options->range_count; i++) {
        const RunRange range = options->ranges[i];
        if (range.first > profile->runs.count || (range.last > profile->runs.count && range.last != UINT64_MAX))
            return FAIL(error, STATUS_MISFIT, "%s: there is no run %" PRIu64 ", only %zu; 'pathprof runs' lists them",
                        profile_name(profile).data, range.first > profile->runs.count ? range.first : range.last,
                        profile->runs.count);
    }
    return true;
}

/* From the last run back, because runs that were summed into another share its fate. */
static void count_runs(Profile *profile)
{
    for (size_t i = profile->runs.count; i--;) {
        Run *run = &profile->runs.items[i];
        if (run->is_merged) {
            run->program = run[1].program;
            run->size = run[1].size;
            run->cause = run[1].cause;
            run->kinds = run[1].kinds;
            run->used = run[1].used;
            run->is_early = run[1].is_early;
        }
        profile->kinds |= run->used;
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            profile->run_counts[kind] += run->used >> kind & 1;
    }
}

static void sort_entries(Profile *profile)
{
    const size_t count = profile->entries.count;
    Arena *scratch = arena_new(profile->arena);
    const EntryCount *unsorted = COPY_ARRAY(scratch, profile->entries.items, count);
    Keyed *order = NEW_RAW_ARRAY(scratch, Keyed, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (Keyed){.key = key_of_entries(unsorted[i]), .index = i};
    sort_keyed(scratch, order, count);
    for (size_t i = 0; i < count; i++)
        profile->entries.items[i] = unsorted[order[i].index];
    arena_free(scratch);
}

static void index_paths(Profile *profile)
{
    const size_t function_count = profile->program->function_count;
    profile->first_paths = NEW_RAW_ARRAY(profile->arena, size_t, function_count + 1);
    for (size_t function = 0, first = 0; function <= function_count; function++) {
        while (first < profile->paths.count && profile->paths.items[first].function < function)
            first++;
        profile->first_paths[function] = first;
    }
}

/* A run that does not list a path took it no times. */
static void complete_spreads(const Profile *profile)
{
    const uint64_t runs = profile->run_counts[KIND_PATH];
    for (const Path *path = profile->paths.items; path < VEC_END(profile->paths); path++)
        if (path->spread && path->spread->runs < runs)
            spread_merge(path->spread, (Spread){.runs = runs - path->spread->runs});
}

bool builder_finish(ProfileBuilder *builder, PathList paths, Error *error)
{
    Profile *profile = builder->profile;
    if (!check_ranges(profile, builder->options, error))
        return false;
    count_runs(profile);
    if (profile->entries.count)
        sort_entries(profile);
    if (paths.count)
        profile->paths = paths;
    if (profile->program && profile->kinds & KIND_BIT(KIND_PATH))
        index_paths(profile);
    complete_spreads(profile);
    return true;
}
