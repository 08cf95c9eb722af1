/* Telling a function's instrumentation from its own code. It goes by what instructions do, because a program may use
 * the same names, and stripping removes them. */
#ifndef PATHPROF_LEGACY_MARKS_H
#define PATHPROF_LEGACY_MARKS_H

#include "legacy/roles.h"

typedef enum : uint8_t {
    MARK_NONE,
    MARK_SUPPORT,     /* instrumentation that says nothing by itself */
    MARK_PATH_NUMBER, /* a phi or add that carries the path number */
    MARK_INCREMENT,   /* its last operand is the number of a path to count */
    MARK_DECREMENT,
    MARK_COUNTER, /* the load that starts an edge, block or function counter */
} Mark;

typedef struct {
    const Body *body;
    Mark *of_instruction;
    bool has_other_counters; /* than those of the path pass */
    bool is_early;           /* it takes counts back, as only early termination does */
    bool is_altered;         /* a counter is not in the form that the pass gave it */
} Marks;

/* The parts of a body that marks_find() and the recovery of its graph need. */
enum { MARKS_PARTS = BODY_OPCODES | BODY_NAMES };

/* Expands the marked instructions whose operands say something. The caller goes on to body_check(). */
Marks marks_find(Arena *arena, const Body *body, const Roles *roles);

/* The array and the index that a MARK_COUNTER instruction loads from. */
ValueId marks_counter(const Body *body, const Instruction *load, uint64_t *index);

#endif
