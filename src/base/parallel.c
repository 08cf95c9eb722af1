#include "base/parallel.h"

#include "base/vec.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_WORKERS = 256, STACK_SIZE = 4 << 20 };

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

typedef struct {
    Worker worker;
    Loop *loop;
    pthread_t thread;
    size_t item;
    Error error;
    bool failed;
} Lane;

struct Pool {
    Arena *arena;
    unsigned size;
    Lane **lanes; /* made when first needed */
};

static unsigned count_processors(void)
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
    const unsigned processors = jobs == 1 ? 1 : count_processors(), wanted = jobs ? MIN(jobs, processors) : processors;
    Pool *pool = NEW(arena, Pool);
    pool->arena = arena;
    pool->size = MIN(wanted, MOST_WORKERS);
    pool->lanes = NEW_ARRAY(arena, Lane *, pool->size);
    return pool;
}

unsigned pool_size(const Pool *pool)
{
    return pool->size;
}

static bool take_items(void *context, Error *error)
{
    Lane *lane = context;
    Loop *loop = lane->loop;
    while (!atomic_load_explicit(&loop->failed, memory_order_relaxed)) {
        lane->item = atomic_fetch_add_explicit(&loop->next, 1, memory_order_relaxed);
        if (lane->item >= loop->count)
            break;
        const bool done = loop->task(loop->context, lane->item, &lane->worker, error);
        arena_reset(lane->worker.scratch);
        if (!done)
            return false;
    }
    return true;
}

static void run_lane(Lane *lane)
{
    lane->failed = !arena_guard(take_items, lane, &lane->error);
    if (lane->failed)
        atomic_store(&lane->loop->failed, true);
}

static void *run_thread(void *argument)
{
    Lane *lane = argument;
#ifdef __linux__
    sched_setaffinity(0, sizeof lane->loop->processors, &lane->loop->processors);
#endif
    run_lane(lane);
    return NULL;
}

static bool start_thread(Lane *lane)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
#if defined(__linux__) && defined(__GLIBC__)
    /* Linux may queue a new thread behind its creator for longer than the whole job takes. So it starts on another
     * processor, and frees itself once it runs. */
    cpu_set_t others = lane->loop->processors;
    const int own = sched_getcpu();
    if (own >= 0)
        CPU_CLR((size_t)own, &others);
    if (CPU_COUNT(&others))
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
#endif
    const bool started = !pthread_create(&lane->thread, &attributes, run_thread, lane);
    pthread_attr_destroy(&attributes);
    return started;
}

static void prepare_lane(Pool *pool, unsigned index, Loop *loop)
{
    if (!pool->lanes[index]) {
        Lane *lane = NEW(pool->arena, Lane);
        lane->worker = (Worker){arena_new(pool->arena), arena_new(pool->arena), index};
        pool->lanes[index] = lane;
    }
    pool->lanes[index]->loop = loop;
}

bool pool_run(Pool *pool, size_t count, bool worth_threads, PoolTask task, void *context, Error *error)
{
    Loop loop = {.task = task, .context = context, .count = count};
    const unsigned wanted = worth_threads && count > 1 ? (unsigned)MIN(pool->size, count) : 1;
    for (unsigned i = 0; i < wanted; i++)
        prepare_lane(pool, i, &loop);
#ifdef __linux__
    if (wanted > 1)
        sched_getaffinity(0, sizeof loop.processors, &loop.processors);
#endif
    unsigned running = 1;
    while (running < wanted && start_thread(pool->lanes[running]))
        running++;
    run_lane(pool->lanes[0]);

    const Lane *first_failed = NULL;
    for (unsigned i = 0; i < running; i++) {
        Lane *lane = pool->lanes[i];
        if (i)
            pthread_join(lane->thread, NULL);
        if (lane->failed && (!first_failed || lane->item < first_failed->item))
            first_failed = lane;
    }
    if (first_failed)
        *error = first_failed->error;
    return !first_failed;
}
