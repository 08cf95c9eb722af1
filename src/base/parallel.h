/* A parallel loop whose outcome does not depend on the number of threads. */
#ifndef PATHPROF_BASE_PARALLEL_H
#define PATHPROF_BASE_PARALLEL_H

#include "base/arena.h"

typedef struct {
    Arena *arena;   /* for results: lasts as long as the pool */
    Arena *scratch; /* emptied after each item */
    unsigned index; /* below pool_size(), for state of the caller's own */
} Worker;

typedef struct Pool Pool;

/* Up to `jobs` workers, or one for each processor if that is 0. Threads run only inside pool_run(). */
Pool *pool_new(Arena *arena, unsigned jobs);

unsigned pool_size(const Pool *pool);

typedef bool (*PoolTask)(void *context, size_t item, Worker *worker, Error *error);

/* Calls `task` for each item below `count`, in rising order of start. Without `worth_threads`, all on this thread: a
 * thread costs about 0.1 ms. Returns false with the error of the lowest item that failed. Tasks must not use the pool.
 */
bool pool_run(Pool *pool, size_t count, bool worth_threads, PoolTask task, void *context, Error *error);

#endif
