#include "analysis/weight.h"

#include <stdio.h>

const char *const weight_names[] = {"count", "branches", "instructions", nullptr};

static uint32_t route_weight(const Route *route, Weight weight)
{
    return weight == WEIGHT_BRANCHES ? route->branches : route->instructions;
}

Count path_weight(const Path *path, Weight weight)
{
    if (weight == WEIGHT_COUNT)
        return (Count){.value = 1};
    bool agree = path->reading_count;
    for (uint32_t i = 1; i < path->reading_count; i++)
        agree &= route_weight(&path->readings[i], weight) == route_weight(path->readings, weight);
    return agree ? (Count){.value = route_weight(path->readings, weight)} : (Count){.value = 0, .notes = NOTE_UNKNOWN};
}

Count path_flow(const Path *path, Weight weight)
{
    const Count each = path_weight(path, weight);
    return count_is_known(each) ? count_scale(path_count(path), each.value) : each;
}

bool function_is_kept(const Filter *filter, Program *program, uint32_t function)
{
    if (!filter)
        return true;
    if (program)
        return filter_keeps(filter, (Text[]){program_name(program, function), program_symbol(program, function)}, 2);
    char name[16];
    snprintf(name, sizeof name, "#%u", function + 1);
    return filter_keeps(filter, (Text[]){text_of(name)}, 1);
}

bool filter_leaves_nothing(const Filter *filter, const Profile *profile)
{
    if (!filter)
        return false;
    const size_t numbered =
        profile->program ? profile->program->function_count : profile->counters[KIND_FUNCTION].count;
    for (uint32_t function = 0; function < numbered; function++)
        if (function_is_kept(filter, profile->program, function))
            return false;
    for (size_t first = 0, count; !profile->program && first < profile->paths.count; first += count)
        if (function_is_kept(filter, nullptr,
                             profile_paths_of(profile, profile->paths.items[first].function, &count)->function))
            return false;
    return true;
}
