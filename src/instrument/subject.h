/* The functions that the pass works on, each with its graph. */
#ifndef PATHPROF_INSTRUMENT_SUBJECT_H
#define PATHPROF_INSTRUMENT_SUBJECT_H

#include "base/map.h"
#include "instrument/ir.h"
#include "model/graph.h"

/* Whether a call of it is sure to come back at once. */
typedef enum { BREVITY_UNKNOWN, BREVITY_BRIEF, BREVITY_LONG } Brevity;

/* Slots of a terminator that lead to the same block make one edge. */
typedef struct {
    LLVMValueRef function;
    Graph graph;
    LLVMBasicBlockRef *blocks;
    /* For each block, null or a call that nothing may follow: a tail call, or one that returns never or twice. */
    LLVMValueRef *final_calls;
    IndexList slot_edges; /* the edge of each slot, block after block */
    Brevity brevity;
} Subject;

typedef struct {
    Arena *arena;
    VEC(Subject) list;
    Map by_function;
    Map forking; /* fork(), and the module's functions that reach it by direct calls */
    bool is_for_library;
} Subjects;

/* Why the function cannot be instrumented, or null. */
const char *subject_obstacle(LLVMValueRef function);

/* Before any is added. */
void subjects_find_forks(Subjects *subjects, LLVMModuleRef module);

/* Adds the function. This drops its unreachable blocks, and ends a block at each tail call and each call that returns
 * twice. */
void subjects_add(Subjects *subjects, LLVMValueRef function, Arena *scratch);

/* Its place in the list, or NONE. */
static inline uint32_t subjects_find(const Subjects *subjects, LLVMValueRef function)
{
    return map_get(&subjects->by_function, (uintptr_t)function);
}

/* Sets BLOCK_MAY_ABANDON, once all subjects are there. */
void subjects_mark_abandoning(Subjects *subjects, Arena *scratch);

/* How often each edge is expected to be taken. */
uint64_t *subject_weights(Arena *arena, const Subject *subject, Analyses *analyses);

#endif
