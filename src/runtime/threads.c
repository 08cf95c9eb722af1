/* A new thread takes over the blocks of one that has ended, and counts on from there. So nothing has to happen when a
 * thread ends, and its last destructor is counted like any other code. */
#include "runtime/runtime.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Looking at no more than this keeps starting a thread cheap, and still finds most that have ended. */
enum { MOST_CANDIDATES = 8 };

typedef struct Thread {
    struct Thread *next; /* in a ring */
    long id;
    uint64_t *blocks[MOST_UNITS];
} Thread;

static uint64_t *no_blocks[MOST_UNITS];
thread_local uint64_t **pathprof_rt_blocks = no_blocks;
static thread_local Thread *self;
static Thread *ring;

static bool has_ended(const Thread *thread)
{
    return syscall(SYS_tgkill, getpid(), thread->id, 0) && errno == ESRCH;
}

static Thread *find_ended()
{
    const Thread *start = ring;
    for (int i = 0; ring && i < MOST_CANDIDATES && (!i || ring != start); i++) {
        ring = ring->next;
        if (has_ended(ring))
            return ring;
    }
    return nullptr;
}

static Thread *add_thread()
{
    Thread *thread = pathprof_rt_allocate(sizeof *thread);
    if (!thread)
        return nullptr;
    thread->next = ring ? ring->next : thread;
    if (ring)
        ring->next = thread;
    ring = thread;
    return thread;
}

static uint64_t *own_block(KnownUnit *known)
{
    if (!self) {
        Thread *ended = find_ended();
        self = ended ? ended : add_thread();
        if (!self)
            return nullptr;
        self->id = syscall(SYS_gettid);
        pathprof_rt_blocks = self->blocks;
    }
    uint64_t **block = &self->blocks[known->unit.index];
    if (!*block)
        *block = pathprof_rt_add_block(known);
    return *block;
}

void pathprof_rt_attach(Unit *unit, uint64_t **block, uint8_t *is_attached)
{
    uint64_t *words = pathprof_rt_blocks[PEEK(unit->index)];
    Visit visit;
    if (!words && pathprof_rt_enter(&visit)) {
        KnownUnit *known = pathprof_rt_know_unit(unit);
        words = known ? own_block(known) : nullptr;
        pathprof_rt_leave(&visit);
    }
    if (words && block) {
        *block = words;
        *is_attached = true;
    }
}

bool pathprof_rt_has_other_threads()
{
    for (const Thread *thread = ring; thread; thread = thread->next == ring ? nullptr : thread->next)
        if (thread != self && !has_ended(thread))
            return true;
    return false;
}

void pathprof_rt_adopt_forked_thread()
{
    if (self)
        self->id = syscall(SYS_gettid);
}
