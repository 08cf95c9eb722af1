#include "base/arena.h"

#include <assert.h>
#include <setjmp.h>
#include <stdckdint.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Allocations of this size or more get a chunk of their own, which can grow in place. Under a sanitizer all do, so
 * that it sees every overrun. */
#if defined(__SANITIZE_ADDRESS__) || defined(PATHPROF_SEPARATE_ALLOCATIONS)
enum { LARGE = 1 };
#else
enum { LARGE = 32 * 1024 };
#endif
enum { ALIGNMENT = 8, FIRST_CHUNK = 2048, LARGEST_CHUNK = 256 * 1024 };

/* The header of a block from malloc(); `size` bytes follow it. */
typedef struct Chunk {
    struct Chunk *next, *previous;
    Arena *owner;
    size_t size;
} Chunk;

static_assert(sizeof(Chunk) % ALIGNMENT == 0, "what follows a chunk's header must be aligned");

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *);
    void *resource;
} Deferred;

struct Arena {
    Chunk *current; /* the chunk that small allocations are cut from */
    size_t used;
    Chunk *chunks;
    Deferred *deferred;
    Arena *first_child, *next_sibling;
    Arena **link; /* what points here in the parent's list */
    Watch *watch;
};

static thread_local jmp_buf *innermost_guard;

void arena_exhausted()
{
    if (!innermost_guard)
        abort();
    longjmp(*innermost_guard, 1);
}

bool arena_guard(bool (*work)(void *context, Error *error), void *context, Error *error)
{
    jmp_buf guard;
    jmp_buf *const outer = innermost_guard;
    if (setjmp(guard)) {
        innermost_guard = outer;
        return FAIL(error, STATUS_SYSTEM, "out of memory");
    }
    innermost_guard = &guard;
    const bool done = work(context, error);
    innermost_guard = outer;
    return done;
}

Arena *arena_new(Arena *parent)
{
    Arena *arena = calloc(1, sizeof *arena);
    if (!parent)
        return arena;
    if (!arena)
        arena_exhausted();
    arena->watch = parent->watch;
    arena->link = &parent->first_child;
    arena->next_sibling = parent->first_child;
    if (arena->next_sibling)
        arena->next_sibling->link = &arena->next_sibling;
    parent->first_child = arena;
    return arena;
}

void arena_set_watch(Arena *arena, Watch *watch)
{
    arena->watch = watch;
}

Watch *arena_watch(const Arena *arena)
{
    return arena->watch;
}

/* Deferred calls and children go first, because they may still use this arena's memory. */
void arena_reset(Arena *arena)
{
    for (Deferred *deferred = arena->deferred; deferred; deferred = deferred->next)
        deferred->release(deferred->resource);
    for (Arena *child = arena->first_child, *next; child; child = next) {
        next = child->next_sibling;
        arena_free(child);
    }
    for (Chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        if (chunk != arena->current)
            free(chunk);
    }
    if (arena->current)
        arena->current->next = arena->current->previous = nullptr;
    arena->chunks = arena->current;
    arena->deferred = nullptr;
    arena->used = 0;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    arena_reset(arena);
    if (arena->link)
        *arena->link = arena->next_sibling;
    if (arena->next_sibling)
        arena->next_sibling->link = arena->link;
    free(arena->current);
    free(arena);
}

/* The bound leaves room to add a header or to double the size without overflow. */
static size_t byte_size(size_t count, size_t size)
{
    size_t bytes;
    if (ckd_mul(&bytes, count, size) || bytes > PTRDIFF_MAX / 2)
        arena_exhausted();
    return bytes;
}

/* Makes the neighbours point to a chunk that is new or has moved. */
static void link_chunk(Arena *arena, Chunk *chunk)
{
    *(chunk->previous ? &chunk->previous->next : &arena->chunks) = chunk;
    if (chunk->next)
        chunk->next->previous = chunk;
}

static Chunk *add_chunk(Arena *arena, size_t size, bool zeroed)
{
    Chunk *chunk = zeroed ? calloc(1, sizeof *chunk + size) : malloc(sizeof *chunk + size);
    if (!chunk)
        arena_exhausted();
    *chunk = (Chunk){.next = arena->chunks, .owner = arena, .size = size};
    link_chunk(arena, chunk);
    return chunk;
}

static void *cut(Arena *arena, size_t bytes)
{
    bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->current || bytes > arena->current->size - arena->used) {
        size_t size = arena->current ? arena->current->size * 2 : FIRST_CHUNK;
        size = size > LARGEST_CHUNK ? LARGEST_CHUNK : size;
        arena->current = add_chunk(arena, size < bytes ? bytes : size, false);
        arena->used = 0;
    }
    void *memory = (char *)(arena->current + 1) + arena->used;
    arena->used += bytes;
    return memory;
}

void *arena_alloc_raw(Arena *arena, size_t count, size_t size)
{
    const size_t bytes = byte_size(count, size);
    return bytes >= LARGE ? add_chunk(arena, bytes, false) + 1 : cut(arena, bytes);
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    const size_t bytes = byte_size(count, size);
    return bytes >= LARGE ? add_chunk(arena, bytes, true) + 1 : memset(cut(arena, bytes), 0, bytes);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_alloc_raw(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t size)
{
    assert(new_count >= old_count);
    /* Only a large allocation has a chunk to itself, and only its owner may move that. */
    if (old_count * size < LARGE || ((Chunk *)items - 1)->owner != arena) {
        void *grown = arena_alloc_raw(arena, new_count, size);
        return old_count ? memcpy(grown, items, old_count * size) : grown;
    }
    Chunk *chunk = realloc((Chunk *)items - 1, sizeof *chunk + byte_size(new_count, size));
    if (!chunk)
        arena_exhausted();
    link_chunk(arena, chunk);
    return chunk + 1;
}

void arena_defer(Arena *arena, void (*release)(void *), void *resource)
{
    Deferred *deferred = NEW(arena, Deferred);
    *deferred = (Deferred){.next = arena->deferred, .release = release, .resource = resource};
    arena->deferred = deferred;
}
