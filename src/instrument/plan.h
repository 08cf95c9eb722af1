/* Where a function's instrumentation goes. This is graph work, with no word of LLVM.
 *
 * The number of the path so far is the sum of a register and of an offset that is fixed for each block. The offsets are
 * chosen so that the register changes only on the chords of a spanning tree of the most frequent edges. */
#ifndef PATHPROF_INSTRUMENT_PLAN_H
#define PATHPROF_INSTRUMENT_PLAN_H

#include "base/map.h"
#include "model/numbering.h"

enum { MOST_PATHS_IN_ARRAY = 1 << 14, MOST_GUESSES = 4 };

/* `constant` plus, if it says so, the register as it is in the block that is being left. Sums wrap. */
typedef struct {
    uint64_t constant;
    bool adds_register;
} Sum;

typedef struct {
    bool counts_path, counts_call;
    Sum path;          /* the number to count */
    Sum next_register; /* if the edge's target has one */
    /* Likely values of `path`. Each is tested for and then counted at a fixed address, which is several times faster
     * than a computed one. If `guesses_all`, the last needs no test. */
    uint64_t guesses[MOST_GUESSES];
    uint32_t guess_count;
    bool guesses_all;
    bool is_hot; /* enough to be worth more code */
} Step;

typedef struct {
    bool has_register; /* otherwise one route leads here */
    Step exit;         /* for a block with no successor */
} BlockPlan;

typedef struct {
    uint64_t first, count;
} PathRange;

/* Entry counters are for block 0 and for the blocks where a call returns twice. A call that goes straight through, with
 * nothing in its way that could keep it from finishing its first path, is not counted there: its path implies it. */
typedef struct {
    const Numbering *numbering;
    BlockPlan *blocks;
    Step *edges;
    bool counts_call_at_entry;
    IndexList entry_blocks;
    VEC(PathRange) implying; /* in rising order */
    VEC(uint64_t) guessed;   /* with a hash table: the paths that have a counter outside it, after the entry counters */
    Map guessed_places;
} Plan;

static inline bool plan_is_hashed(const Plan *plan)
{
    return plan->numbering->possible > MOST_PATHS_IN_ARRAY;
}

/* `weights` says how often each edge is expected to be taken. */
Plan plan_new(Arena *arena, const Numbering *numbering, const uint64_t *weights);

#endif
