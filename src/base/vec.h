/* Growable arrays in an arena. A zeroed one is empty. The macros may evaluate `vec` more than once. */
#ifndef PATHPROF_BASE_VEC_H
#define PATHPROF_BASE_VEC_H

#include "base/text.h"

#include <stdint.h>

#define VEC(type) \
    struct { \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be parenthesized */ \
        size_t count, capacity; \
    }

static inline void *vec_enlarge(Arena *arena, void *items, size_t *capacity, size_t needed, size_t size)
{
    const size_t old = *capacity, doubled = old ? old * 2 : 4;
    const size_t enlarged = needed > doubled ? needed : doubled;
    items = arena_grow(arena, items, old, enlarged, size);
    *capacity = enlarged;
    return items;
}

/* Makes room for `extra` more items. */
#define VEC_RESERVE(arena, vec, extra) \
    ((vec).capacity - (vec).count >= (extra) \
         ? (void)0 \
         : (void)((vec).items = \
                      vec_enlarge(arena, (vec).items, &(vec).capacity, (vec).count + (extra), sizeof *(vec).items)))

/* The place of a new last item: `VEC_PUSH(arena, vec) = item`. The item's expression must not read `vec`. */
#define VEC_PUSH(arena, vec) (*(VEC_RESERVE(arena, vec, 1), &(vec).items[(vec).count++]))

/* Past the last item. An empty array has no memory, and C does not let even 0 be added to null. */
#define VEC_END(vec) ((vec).count ? (vec).items + (vec).count : (vec).items)

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The index of nothing. */
constexpr uint32_t NONE = UINT32_MAX;

typedef VEC(uint32_t) IndexList;
typedef VEC(Text) TextList;

#endif
