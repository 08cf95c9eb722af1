/* A global's role is what it means to a profile: it may be part of LLVM's profiling runtime, one of its counter arrays,
 * an intrinsic, or one of the few library functions that upset the flow of control. Most have none. */
#ifndef PATHPROF_LEGACY_ROLES_H
#define PATHPROF_LEGACY_ROLES_H

#include "bitcode/body.h"

/* LLVM's instrumenting passes. */
typedef enum {
    PASS_NONE,
    PASS_PATH,
    PASS_EDGE,
    PASS_OPTIMAL_EDGE,
    PASS_BLOCK,
    PASS_FUNCTION,
    PASS_TRACE,
    PASS_COUNT
} Pass;

typedef enum : uint8_t {
    ROLE_NONE,
    ROLE_INTRINSIC,
    ROLE_DEBUG,
    ROLE_RETURNS_TWICE,
    ROLE_STARTS_THREADS,
    ROLE_PATH_COUNTERS, /* one function's array */
    ROLE_COUNTERS,      /* the array of any other pass */
    /* The runtime, from here on. */
    ROLE_INCREMENT,
    ROLE_DECREMENT,
    ROLE_TRACE,
    ROLE_START, /* plus the Pass that it starts */
} Role;

typedef struct {
    Role *of_global;
    uint32_t main; /* its place among the definitions, or NONE */
    bool is_threaded, ends_threads;
    bool may_exit;              /* it declares a function that is not known to return, such as exit or longjmp */
    Pass passes[PASS_COUNT];    /* in the order in which they ran, then PASS_NONE */
    ValueId tables[PASS_COUNT]; /* by pass: its function table or counter array, or NONE */
    uint32_t *path_counts;      /* from the function table: each function's, modulo 2^32 */
} Roles;

/* Goes by the calls in main, not by the names of the tables, which stripping removes. */
bool roles_find(Arena *arena, const Module *module, Roles *roles, Error *error);

/* The first pass that splits edges, or PASS_NONE. */
Pass roles_splitting_pass(const Roles *roles);

static inline Role role_of(const Roles *roles, ValueId global)
{
    return global == NONE ? ROLE_NONE : roles->of_global[global];
}

/* The role of what a call or an invoke calls. */
static inline Role role_of_callee(const Roles *roles, const Body *body, const Instruction *call)
{
    return role_of(roles, body_global_behind(body, body_operands(body, call)[0].id));
}

static inline bool is_debug_call(const Roles *roles, const Body *body, const Instruction *instruction)
{
    return instruction->opcode == OP_CALL && role_of_callee(roles, body, instruction) == ROLE_DEBUG;
}

/* Fails because the module no longer agrees with its own instrumentation. */
bool fail_as_optimized(const Module *module, Error *error, const char *format, ...) PRINTF_LIKE(3);

#endif
