#include "legacy/roles.h"

#include "legacy/library_calls.h"

#include <inttypes.h>
#include <stdio.h>

#define ROLE_STARTING(pass) (ROLE_START + (int)(pass))
#define NAME(literal) {literal, sizeof(literal) - 1}

/* A name that ends in a star is a prefix. The first match counts. */
static const struct {
    Text name;
    unsigned role;
} known_functions[] = {
    {NAME("llvm.dbg.*"), ROLE_DEBUG},
    {NAME("llvm.eh.sjlj.setjmp"), ROLE_RETURNS_TWICE},
    {NAME("llvm.eh.sjlj.longjmp"), ROLE_NONE},
    {NAME("llvm.*"), ROLE_INTRINSIC},
    {NAME("llvm_start_path_profiling"), ROLE_STARTING(PASS_PATH)},
    {NAME("llvm_start_edge_profiling"), ROLE_STARTING(PASS_EDGE)},
    {NAME("llvm_start_opt_edge_profiling"), ROLE_STARTING(PASS_OPTIMAL_EDGE)},
    {NAME("llvm_start_block_profiling"), ROLE_STARTING(PASS_BLOCK)},
    {NAME("llvm_start_pred_block_profiling"), ROLE_STARTING(PASS_BLOCK)}, /* of the xiehuc fork */
    {NAME("llvm_start_func_profiling"), ROLE_STARTING(PASS_FUNCTION)},
    {NAME("llvm_start_basic_block_tracing"), ROLE_STARTING(PASS_TRACE)},
    {NAME("llvm_increment_path_count"), ROLE_INCREMENT},
    {NAME("llvm_decrement_path_count"), ROLE_DECREMENT},
    {NAME("llvm_trace_basic_block"), ROLE_TRACE},
    {NAME("setjmp"), ROLE_RETURNS_TWICE},
    {NAME("_setjmp"), ROLE_RETURNS_TWICE},
    {NAME("sigsetjmp"), ROLE_RETURNS_TWICE},
    {NAME("__sigsetjmp"), ROLE_RETURNS_TWICE},
    {NAME("getcontext"), ROLE_RETURNS_TWICE},
    {NAME("vfork"), ROLE_RETURNS_TWICE},
    {NAME("pthread_create"), ROLE_STARTS_THREADS},
    {NAME("thrd_create"), ROLE_STARTS_THREADS},
    {NAME("clone"), ROLE_STARTS_THREADS},
    {NAME("GOMP_parallel*"), ROLE_STARTS_THREADS},
    {NAME("__kmpc_fork_call"), ROLE_STARTS_THREADS},
    {NAME("dispatch_*"), ROLE_STARTS_THREADS},
    {NAME("_ZNSt6thread*"), ROLE_STARTS_THREADS},
    {NAME("_ZN5boost6thread*"), ROLE_STARTS_THREADS},
    {NAME("_ZN3tbb*"), ROLE_STARTS_THREADS},
};

bool fail_as_optimized(const Module *module, Error *error, const char *format, ...)
{
    char evidence[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(evidence, sizeof evidence, format, arguments);
    va_end(arguments);
    return FAIL(error, STATUS_UNSUPPORTED,
                "%s: the module does not match its own instrumentation: %s. It was probably optimized or linked after "
                "instrumenting; give the module that opt read or wrote",
                module->stream.name, evidence);
}

static unsigned role_of_name(Text name)
{
    for (size_t i = 0; name.length && i < COUNT_OF(known_functions); i++) {
        const Text known = known_functions[i].name;
        const bool is_prefix = known.data[known.length - 1] == '*';
        if (name.data[0] == known.data[0] &&
            (is_prefix ? name.length >= known.length - 1 : name.length == known.length) &&
            !memcmp(name.data, known.data, known.length - is_prefix))
            return known_functions[i].role;
    }
    return ROLE_NONE;
}

/* Each pass appends its declarations, so their order is that of the passes. */
static void assign_by_name(const Module *module, Roles *roles)
{
    size_t pass_count = 0;
    uint32_t fortran_main = NONE;
    for (size_t id = 0; id < module->globals.count; id++) {
        const Global *global = &module->globals.items[id];
        if (global->defines != NONE && text_is(global->name, "main"))
            roles->main = global->defines;
        if (global->defines != NONE && text_is(global->name, "MAIN__"))
            fortran_main = global->defines;
        /* The runtime may have been linked in, which must not hide that the module is instrumented. */
        if (global->kind != GLOBAL_FUNCTION || (global->defines != NONE && !text_starts_with(global->name, "llvm_")))
            continue;
        const unsigned role = role_of_name(global->name);
        /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): ROLE_START has a pass added to it */
        roles->of_global[id] = (Role)role;
        roles->is_threaded |= role == ROLE_STARTS_THREADS;
        if (!roles->may_exit && (role == ROLE_NONE || role == ROLE_RETURNS_TWICE || role == ROLE_STARTS_THREADS))
            roles->may_exit = !library_call_returns(global->name);
        if (role > ROLE_START && pass_count + 1 < PASS_COUNT)
            roles->passes[pass_count++] = (Pass)(role - ROLE_START);
    }
    for (const Global *global = module->globals.items; roles->is_threaded && global < VEC_END(module->globals);
         global++)
        roles->ends_threads |= global->defines == NONE && library_call_ends_thread(global->name);
    if (roles->main == NONE)
        roles->main = fortran_main;
}

/* The third argument of each start call points into the pass's table. */
static void find_tables(const Body *main, Roles *roles)
{
    for (size_t i = 0; i < main->instructions.count; i++) {
        const Instruction *call = &main->instructions.items[i];
        const Operand *operands = body_operands(main, call);
        if (call->opcode != OP_CALL || call->operand_count != 5)
            continue;
        const Role role = role_of(roles, body_global_behind(main, operands[0].id));
        const Constant *address = body_constant(main, operands[3].id);
        if (role > ROLE_START && constant_is_gep(address) && module_global(main->module, address->operands[1])) {
            roles->tables[role - ROLE_START] = (ValueId)address->operands[1];
            roles->of_global[address->operands[1]] = role == ROLE_STARTING(PASS_PATH) ? ROLE_NONE : ROLE_COUNTERS;
        }
    }
}

static bool read_function_table(Arena *arena, const Module *module, Roles *roles, Error *error)
{
    const Constant *table = module_constant(module, module->globals.items[roles->tables[PASS_PATH]].value);
    const size_t count = table && table->kind == CONSTANT_AGGREGATE ? table->count : 0;
    if (!table || count != module->definitions.count)
        return fail_as_optimized(module, error, "its path table lists %zu functions, but it defines %zu", count,
                                 module->definitions.count);
    roles->path_counts = NEW_ARRAY(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        const Constant *entry = module_constant(module, table->operands[i]);
        uint64_t paths;
        if (!entry || entry->kind != CONSTANT_AGGREGATE || entry->count != 3 ||
            !constant_integer(module_constant(module, entry->operands[1]), &paths))
            return fail_as_optimized(module, error, "entry %zu of its path table is malformed", i + 1);
        roles->path_counts[i] = (uint32_t)paths;
        const Constant *cast = module_constant(module, entry->operands[2]);
        if (cast && cast->kind == CONSTANT_CAST && module_global(module, cast->operands[2]))
            roles->of_global[cast->operands[2]] = ROLE_PATH_COUNTERS;
    }
    return true;
}

bool roles_find(Arena *arena, const Module *module, Roles *roles, Error *error)
{
    *roles = (Roles){.of_global = NEW_ARRAY(arena, uint8_t, module->globals.count), .main = NONE};
    memset(roles->tables, 0xff, sizeof roles->tables);
    assign_by_name(module, roles);
    if (!roles->passes[0])
        return true;
    if (roles->main != NONE) {
        Arena *scratch = arena_new(arena);
        const Body *main =
            body_decode(body_decoder_new(scratch, module), roles->main, BODY_INSTRUCTIONS, nullptr, error);
        if (!main)
            return false;
        find_tables(main, roles);
        arena_free(scratch);
    }
    for (const Pass *pass = roles->passes; *pass; pass++)
        if (*pass != PASS_TRACE && roles->tables[*pass] == NONE)
            return fail_as_optimized(module, error, "main does not start the profiling that the module declares");
    return roles->tables[PASS_PATH] == NONE || read_function_table(arena, module, roles, error);
}

Pass roles_splitting_pass(const Roles *roles)
{
    const Pass *pass = roles->passes;
    while (*pass > PASS_OPTIMAL_EDGE)
        pass++;
    return *pass;
}
