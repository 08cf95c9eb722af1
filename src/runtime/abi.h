/* What instrumented code and the runtime agree on. The pass builds these structures field by field.
 *
 * A unit is one compiled file. Each thread counts in a block of 64-bit words of its own for each unit that it enters,
 * so that no count needs an atomic instruction. */
#ifndef PATHPROF_RUNTIME_ABI_H
#define PATHPROF_RUNTIME_ABI_H

#include <stdint.h>

#define RUNTIME_PREFIX "pathprof_rt_"
#define RUNTIME_EXPORT __attribute__((visibility("default")))

/* A function's words: its fixed counters, then a counter for each path or else a TableHead. */
typedef struct {
    uint32_t first_word;
    uint32_t fixed_count;
    uint32_t path_count; /* 0 if it has a table */
} FunctionLayout;

/* A function with more paths than this counts every call in its first fixed counter. If that is 0, the runtime need not
 * touch the pages of its array. */
enum { MOST_PATHS_ALWAYS_READ = 512 };

typedef struct {
    uint64_t id;
    const uint8_t *packet; /* its description, ready to be written */
    const FunctionLayout *functions;
    uint64_t *spare; /* a block for any thread that has none */
    uint32_t packet_size, function_count, word_count;
    uint32_t index; /* from 1; the runtime sets it */
} Unit;

/* An executable's unit keeps each thread's block in two thread-local variables, which start as `spare` and false. A
 * library has no claim to such cheap storage, and finds its block in pathprof_rt_blocks[index], which starts as null.
 */
extern RUNTIME_EXPORT thread_local uint64_t **pathprof_rt_blocks;

/* Instrumented code looks for a path in the first slot of its table, and calls pathprof_rt_count() if it is not there.
 * A zeroed head is its own only slot, and matches no key. */
typedef struct {
    uint64_t distance; /* in bytes, from here to the slots */
    uint64_t mask;     /* of the first slot's place in words, so it is even */
} TableHead;

typedef struct {
    uint64_t key; /* the path's number plus 1 */
    uint64_t count;
} TableSlot;

/* The first slot is at word `bswap(key * TABLE_MULTIPLIER) & mask`: a product's best bits are its highest. */
constexpr uint64_t TABLE_MULTIPLIER = 0x9e3779b97f4a7c15;

/* A unit's constructor and destructor. A change to this file needs a new name for the first, so that old objects fail
 * to link. */
RUNTIME_EXPORT void pathprof_rt_load_v1(Unit *unit);
RUNTIME_EXPORT void pathprof_rt_unload(Unit *unit);

/* Gives this thread a block for the unit, if it can. An executable's unit passes its two variables, others null. */
RUNTIME_EXPORT void pathprof_rt_attach(Unit *unit, uint64_t **block, uint8_t *is_attached);

RUNTIME_EXPORT void pathprof_rt_count(TableHead *head, uint64_t key);

#endif
