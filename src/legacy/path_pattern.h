/* A short cut for runs of one workload, which list the very same paths. A packet that differs from an accepted one only
 * in its counts, and is in or out of balance just as that was, is added as a plain array. */
#ifndef PATHPROF_LEGACY_PATH_PATTERN_H
#define PATHPROF_LEGACY_PATH_PATTERN_H

#include "model/path.h"
#include "packet/packet.h"

/* A zeroed one matches nothing. The arrays have a place for each word of the packet. */
typedef struct {
    size_t word_count;
    uint32_t *bases, *spans; /* the values that the word may have */
    uint32_t *weights, weight;
    uint64_t *sums;
    Path **paths; /* for each pair: the path that it counts, or NULL */
} PathPattern;

/* `paths` has the path of each pair that has a count, in order. Those must not move until path_pattern_settle(). */
PathPattern path_pattern_new(Arena *arena, const Packet *packet, Path *const *paths, uint32_t main);

/* Adds the packet if it matches. */
bool path_pattern_add(PathPattern *pattern, const Packet *packet);

/* Passes what was added on to the paths, and leaves the pattern zeroed. */
void path_pattern_settle(PathPattern *pattern);

#endif
