/* When counts are written, and when they are forgotten. */
#include "runtime/pathprof-record.h"
#include "runtime/runtime.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static pid_t owner; /* of the counts; 0 until a unit is loaded */
static size_t loaded_count;
static bool is_exiting, has_written;
static Buffer unwritten;
static thread_local Visit fork_visit;
static thread_local bool fork_has_lock;

static void forget()
{
    pathprof_rt_take_counts(&unwritten);
    unwritten.size = 0;
    unwritten.has_failed = false;
}

bool pathprof_rt_write(uint32_t flags)
{
    /* After vfork() the counts are still the parent's, which will write them. */
    if (getpid() != PEEK(owner))
        return true;
    Visit visit;
    if (!pathprof_rt_enter(&visit))
        return false;
    flags |= pathprof_rt_has_other_threads() ? RECORDED_RUN_INTERRUPTED : 0;
    flags |= pathprof_rt_is_incomplete() ? RECORDED_RUN_INCOMPLETE : 0;
    pathprof_rt_take_counts(&unwritten);
    const bool is_done = (has_written && !unwritten.size) || pathprof_rt_append_run(&unwritten, flags);
    if (is_done || unwritten.has_failed)
        unwritten = (Buffer){.data = unwritten.data, .capacity = unwritten.capacity};
    has_written |= is_done;
    pathprof_rt_leave(&visit);
    return is_done;
}

int pathprof_record_write()
{
    return pathprof_rt_write(0) ? 0 : -1;
}

void pathprof_record_reset()
{
    Visit visit;
    if (pathprof_rt_enter(&visit)) {
        forget();
        pathprof_rt_leave(&visit);
    }
}

static void before_fork()
{
    fork_has_lock = pathprof_rt_enter(&fork_visit);
}

static void after_fork()
{
    if (fork_has_lock)
        pathprof_rt_leave(&fork_visit);
}

static void after_fork_in_child()
{
    owner = getpid();
    has_written = true;
    pathprof_rt_adopt_forked_thread();
    forget();
    after_fork();
}

static void write_at_end()
{
    pathprof_rt_write(0);
}

void pathprof_rt_load_v1(Unit *unit)
{
    Visit visit;
    if (!pathprof_rt_enter(&visit))
        return;
    pathprof_rt_know_unit(unit);
    loaded_count++;
    if (!owner) {
        __atomic_store_n(&owner, getpid(), __ATOMIC_RELEASE);
        pathprof_rt_note_surroundings();
        pthread_atfork(before_fork, after_fork, after_fork_in_child);
        at_quick_exit(write_at_end);
        pathprof_rt_catch_signals();
    }
    pathprof_rt_leave(&visit);
}

/* An executable's destructors run before those of its libraries, so the run is written by whichever comes last: the
 * runtime's own, for which `unit` is null, or a unit's. */
void pathprof_rt_unload(Unit *unit)
{
    Visit visit;
    if (!pathprof_rt_enter(&visit))
        return;
    is_exiting |= !unit;
    loaded_count -= unit != nullptr;
    const bool is_last = is_exiting && !loaded_count;
    if (unit && !is_last)
        pathprof_rt_release_unit(unit);
    pathprof_rt_leave(&visit);
    if (is_last)
        write_at_end();
}

__attribute__((destructor(101))) static void note_exit()
{
    /* A shared runtime stands idle when the executable has its own, to which its calls would go. */
    if (PEEK(owner))
        pathprof_rt_unload(nullptr);
}
