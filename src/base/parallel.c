#include "base/parallel.h"

#include "base/vec.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_WORKERS = 256, STACK_SIZE = 4 << 20 };

/* One call of pool_run(). */
typedef struct {
    PoolTask task;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool failed;
#ifdef __linux__
    cpu_set_t processors;
#endif
} Loop;

/* A worker and its part in the current loop. The first runs on the caller's own thread. */
typedef struct {
    Worker worker;
    Loop *loop;
    pthread_t handle;
    size_t item;
    Error error;
    bool failed;
} Thread;

struct Pool {
    Arena *arena;
    unsigned size;
    Thread **threads; /* made when first needed */
};

static unsigned count_processors()
{
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        return (unsigned)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

Pool *pool_new(Arena *arena, unsigned jobs)
{
    const unsigned processors = jobs == 1 ? 1 : count_processors();
    const unsigned wanted = jobs ? MIN(jobs, processors) : processors;
    Pool *pool = NEW(arena, Pool);
    pool->arena = arena;
    pool->size = MIN(wanted, MOST_WORKERS);
    pool->threads = NEW_ARRAY(arena, Thread *, pool->size);
    return pool;
}

unsigned pool_size(const Pool *pool)
{
    return pool->size;
}

static bool take_items(void *context, Error *error)
{
    Thread *thread = context;
    Loop *loop = thread->loop;
    while (!atomic_load_explicit(&loop->failed, memory_order_relaxed)) {
        thread->item = atomic_fetch_add_explicit(&loop->next, 1, memory_order_relaxed);
        if (thread->item >= loop->count)
            break;
        const bool done = loop->task(loop->context, thread->item, &thread->worker, error);
        arena_reset(thread->worker.scratch);
        if (!done)
            return false;
    }
    return true;
}

static void run_items(Thread *thread)
{
    thread->failed = !arena_guard(take_items, thread, &thread->error);
    if (thread->failed)
        atomic_store(&thread->loop->failed, true);
}

static void *run_thread(void *argument)
{
    Thread *thread = argument;
#ifdef __linux__
    sched_setaffinity(0, sizeof thread->loop->processors, &thread->loop->processors);
#endif
    run_items(thread);
    return nullptr;
}

static bool start_thread(Thread *thread)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
#if defined(__linux__) && defined(__GLIBC__)
    /* Linux may queue a new thread behind its creator for longer than the whole job takes. So it starts on another
     * processor, and frees itself once it runs. */
    cpu_set_t others = thread->loop->processors;
    const int own = sched_getcpu();
    if (own >= 0)
        CPU_CLR((size_t)own, &others);
    if (CPU_COUNT(&others))
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
#endif
    const bool started = !pthread_create(&thread->handle, &attributes, run_thread, thread);
    pthread_attr_destroy(&attributes);
    return started;
}

static void prepare_thread(Pool *pool, unsigned index, Loop *loop)
{
    if (!pool->threads[index]) {
        Thread *thread = NEW(pool->arena, Thread);
        thread->worker = (Worker){.arena = arena_new(pool->arena), .scratch = arena_new(pool->arena), .index = index};
        pool->threads[index] = thread;
    }
    pool->threads[index]->loop = loop;
}

bool pool_run(Pool *pool, size_t count, bool worth_threads, PoolTask task, void *context, Error *error)
{
    Loop loop = {.task = task, .context = context, .count = count};
    const unsigned wanted = worth_threads && count > 1 ? (unsigned)MIN(pool->size, count) : 1;
    for (unsigned i = 0; i < wanted; i++)
        prepare_thread(pool, i, &loop);
#ifdef __linux__
    if (wanted > 1)
        sched_getaffinity(0, sizeof loop.processors, &loop.processors);
#endif
    /* A thread that cannot start leaves its share to the others. */
    unsigned running = 1;
    while (running < wanted && start_thread(pool->threads[running]))
        running++;
    run_items(pool->threads[0]);

    /* Items start in rising order and run to their end, so the lowest failure is the same with any number of threads.
     */
    const Thread *first_failed = nullptr;
    for (unsigned i = 0; i < running; i++) {
        Thread *thread = pool->threads[i];
        if (i)
            pthread_join(thread->handle, nullptr);
        if (thread->failed && (!first_failed || thread->item < first_failed->item))
            first_failed = thread;
    }
    if (first_failed)
        *error = first_failed->error;
    return !first_failed;
}
