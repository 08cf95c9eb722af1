#include "legacy/path_pattern.h"

#include "legacy/vector_sums.h"

/* Each joint has a random number, as has the entry of main. So two runs weigh the same only if they agree on every
 * joint's balance and on how often main was entered. */
static uint32_t weigh_path(const Path *path, uint32_t main)
{
    const Route *route = path_route(path);
    const uint64_t function = ((uint64_t)path->function + 1) << 32;
    if (!route)
        return 0;
    return (route->end_joint ? (uint32_t)scramble(function | route->end_joint) : 0) -
           (route->start_joint || path->function == main ? (uint32_t)scramble(function | route->start_joint) : 0);
}

PathPattern path_pattern_new(Arena *arena, const Packet *packet, Path *const *paths, uint32_t main)
{
    const size_t pair_count = packet_pair_count(packet), words = 2 * pair_count;
    PathPattern pattern = {words,
                           NEW_RAW_ARRAY(arena, uint32_t, words),
                           NEW_ARRAY(arena, uint32_t, words),
                           NEW_ARRAY(arena, uint32_t, words),
                           0,
                           NEW_ARRAY(arena, uint64_t, words),
                           NEW_ARRAY(arena, Path *, pair_count)};
    for (size_t i = 0, left = 0; i < pair_count; i++) {
        const Pair pair = packet_pair(packet, i);
        const size_t count = 2 * i + 1;
        pattern.bases[2 * i] = pair.first;
        pattern.bases[count] = pair.second;
        if (left && pair.second) {
            /* Higher counts may be saturated or negative, which needs a closer look. */
            pattern.bases[count] = 1;
            pattern.spans[count] = INT32_MAX - 1;
            pattern.paths[i] = *paths++;
            pattern.weights[count] = weigh_path(pattern.paths[i], main);
        }
        left = left ? left - 1 : pair.second;
    }
    pattern.weight = words_weigh(pattern.weights, packet->data, words, packet->big_endian);
    return pattern;
}

bool path_pattern_add(PathPattern *pattern, const Packet *packet)
{
    const size_t words = pattern->word_count;
    if (!words || words != 2 * packet_pair_count(packet) ||
        !words_within(pattern->bases, pattern->spans, packet->data, words, packet->big_endian) ||
        words_weigh(pattern->weights, packet->data, words, packet->big_endian) != pattern->weight)
        return false;
    words_add(pattern->sums, packet->data, words, packet->big_endian);
    return true;
}

void path_pattern_settle(PathPattern *pattern)
{
    for (size_t i = 0; i < pattern->word_count / 2; i++)
        if (pattern->paths[i])
            pattern->paths[i]->count += pattern->sums[2 * i + 1];
    *pattern = (PathPattern){0};
}
