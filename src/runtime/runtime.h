/* The runtime's parts, as they see each other. They are linked into users' programs, so every name has the prefix,
 * memory comes straight from the kernel, and all that a signal handler may reach is safe there. */
#ifndef PATHPROF_RUNTIME_RUNTIME_H
#define PATHPROF_RUNTIME_RUNTIME_H

#include "packet/recording.h"
#include "runtime/abi.h"

#include <signal.h>

/* For words that another thread may be writing. */
#define PEEK(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)

/* lock.c */

/* What the program had set before the runtime took over its thread. */
typedef struct {
    sigset_t signals;
    int error_number, cancel_state;
} Visit;

/* Takes the one lock, which the functions below need unless they say otherwise. Signals wait until it is released.
 * Fails if this thread holds it: the runtime has called a function of libc that the program has replaced. */
bool pathprof_rt_enter(Visit *visit);
void pathprof_rt_leave(const Visit *visit);

/* memory.c */

/* Zeroed, never freed, and sharing no cache line. A page costs nothing until it is touched. Null if there is none. */
void *pathprof_rt_allocate(size_t size);

/* Whether counts were lost for want of memory. */
bool pathprof_rt_is_incomplete();
void pathprof_rt_mark_incomplete();

/* A zeroed one is empty. Once it has failed to grow, it ignores what is put. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
    bool has_failed;
} Buffer;

/* Adds `size` bytes for the caller to fill, or returns null. */
uint8_t *pathprof_rt_extend(Buffer *buffer, size_t size);
void pathprof_rt_put_bytes(Buffer *buffer, const void *bytes, size_t size);
void pathprof_rt_put_fixed(Buffer *buffer, uint64_t value, size_t size);
void pathprof_rt_put_number(Buffer *buffer, uint64_t value);

/* units.c */

enum { MOST_UNITS = 1 << 16 };

typedef struct BlockLink {
    struct BlockLink *next;
    uint64_t *words;
} BlockLink;

/* What the runtime keeps of a unit. It outlasts dlclose(), and serves every copy of the unit that is loaded. */
typedef struct KnownUnit {
    struct KnownUnit *next, *next_in_bucket;
    Unit unit;
    BlockLink *blocks;
    uint64_t *taken; /* for each word, how much of its sum over the blocks has been written or reset */
    bool is_in_executable, owns_description;
    bool is_in_file; /* while a run is written */
} KnownUnit;

/* The first, in the order of their indices. */
KnownUnit *pathprof_rt_units();
KnownUnit *pathprof_rt_find_unit(uint64_t id);

/* Finds or adds it, and sets its index. Null if there is no room. */
KnownUnit *pathprof_rt_know_unit(Unit *unit);

/* Returns a new block of the unit, or null. */
uint64_t *pathprof_rt_add_block(KnownUnit *known);

/* Stops relying on the unit's memory. */
void pathprof_rt_release_unit(const Unit *unit);

/* threads.c */

bool pathprof_rt_has_other_threads();
void pathprof_rt_adopt_forked_thread();

/* tables.c */

/* Puts each path's count since it was last taken, and its number. */
void pathprof_rt_take_table(const TableHead *head, Buffer *out);

/* counts.c */

/* Puts the counts since they were last taken, in the form of a counts packet. Counters are never zeroed, which would
 * race with their threads. */
void pathprof_rt_take_counts(Buffer *out);

/* process.c */

typedef struct {
    uintptr_t start, end; /* of the executable in memory */
    uint64_t build_id;    /* a checksum of the linker's, or 0 */
    const char *name;
    Buffer command;
    Buffer output;        /* an absolute path with its NUL, in which %p is still to be replaced */
    size_t pattern_start; /* where the user's part of it starts */
} Process;

const Process *pathprof_rt_process();

/* Takes the name, the command and the output, before the program can change its folder or its environment. */
void pathprof_rt_note_surroundings();

/* output.c */

/* Appends a run to the file, or says why it cannot and leaves the file as it was. */
bool pathprof_rt_append_run(const Buffer *counts, uint32_t flags);

/* life.c */

/* Writes a run. It takes the lock itself. */
bool pathprof_rt_write(uint32_t flags);

/* signals.c */

void pathprof_rt_catch_signals();

#endif
