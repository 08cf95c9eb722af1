/* A function's calls, and how each of them can fail to come back. */
#ifndef PATHPROF_MODEL_CALL_SITES_H
#define PATHPROF_MODEL_CALL_SITES_H

#include "base/vec.h"

/* Ways for a call to end other than by returning. */
typedef enum {
    ESCAPE_EXIT = 1, /* the program or the thread ends */
    ESCAPE_JUMP = 2, /* longjmp */
    ESCAPE_THROW = 4,
    ESCAPE_ANY = ESCAPE_EXIT | ESCAPE_JUMP | ESCAPE_THROW,
    ESCAPE_IS_NAMED = 8, /* the callee is known to do that, and is not just unknown */
} Escape;

typedef struct {
    uint32_t block;
    uint32_t callee;       /* a function of the program, or NONE */
    uint32_t first_return; /* for setjmp: the edge that is taken when it first returns, or NONE if that is not plain */
    uint8_t escapes;       /* Escapes that need no function of the program */
    bool is_indirect;      /* it may reach any function whose address is taken */
    bool is_invoke;        /* an exception goes on along the block's second edge */
    bool returns_twice;
    bool handles_signals;
    bool follows_counter; /* the path is counted before this call, and so is not lost in it */
} CallSite;

typedef struct {
    VEC(CallSite) sites; /* in the order of the code; an instruction that passes an exception on is one too */
    bool has_address_taken;
} FunctionCalls;

#endif
