/* Arenas own all memory and every other resource, so one call frees even a half-built object.
 *
 * Allocation never returns null: when memory runs out, control returns to the thread's innermost arena_guard().
 * An arena, and the making or freeing of its children, belongs to one thread at a time. */
#ifndef PATHPROF_BASE_ARENA_H
#define PATHPROF_BASE_ARENA_H

#include "base/error.h"

#include <stddef.h>

typedef struct Arena Arena;
typedef struct Watch Watch;

/* Makes an arena that is freed with `parent` at the latest. With no parent, returns null if memory is short. */
Arena *arena_new(Arena *parent);

/* Runs the deferred calls, newest first, and frees the arena with its children. Accepts null. */
void arena_free(Arena *arena);

/* Like arena_free(), but the arena stays usable and keeps some memory for reuse. */
void arena_reset(Arena *arena);

/* Returns room for `count` items: zeroed from arena_alloc(), as it comes from arena_alloc_raw(). */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull, malloc));
void *arena_alloc_raw(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull, malloc));

/* Returns a copy of `count` items. */
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Enlarges a whole earlier allocation, from any arena, or null. The old pointer is dead and the new part is not zeroed.
 */
void *arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t size)
    __attribute__((returns_nonnull));

/* Calls `release(resource)` when the arena is reset or freed. */
void arena_defer(Arena *arena, void (*release)(void *), void *resource);

/* The watch, which may be null, is handed down to children that are made later. See base/watch.h. */
void arena_set_watch(Arena *arena, Watch *watch);
Watch *arena_watch(const Arena *arena);

/* Returns what `work` returns, or false with an error if it ran out of memory. */
bool arena_guard(bool (*work)(void *context, Error *error), void *context, Error *error);

/* Leaves for the innermost guard. For when another library's allocation fails. */
[[noreturn]] void arena_exhausted();

#define NEW(arena, type) ((type *)arena_alloc(arena, 1, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))
#define NEW_RAW_ARRAY(arena, type, count) ((type *)arena_alloc_raw(arena, count, sizeof(type)))
#define COPY_ARRAY(arena, items, count) arena_copy(arena, items, count, sizeof *(items))

#endif
