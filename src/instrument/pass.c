/* The pass: chooses functions, numbers and plans each, describes them, and only then changes them. */
#include "instrument/choice.h"
#include "instrument/describe.h"
#include "instrument/emit.h"

/* A block of counters must fit the small code model beside the program's own data. */
enum { MOST_WORDS = 1 << 27 };

/* The functions of libc that the runtime stands in for. A program's own function of the same name is told by its
 * parameters. */
static const struct {
    const char *name;
    unsigned parameter_count;
} replaced_functions[] = {
    {"_exit", 1},   {"_Exit", 1},    {"daemon", 2}, {"execl", 2},     {"execle", 2},
    {"execlp", 2},  {"execv", 2},    {"execve", 3}, {"execvp", 2},    {"execvpe", 3},
    {"fexecve", 3}, {"execveat", 5}, {"signal", 2}, {"sigaction", 3}, {"__sysv_signal", 2},
};

typedef struct {
    Arena *arena;
    LLVMModuleRef module;
    const PassOptions *options;
    Analyses *analyses;
} Pass;

static void replace_libc_functions(const Pass *pass)
{
    for (size_t i = 0; i < COUNT_OF(replaced_functions); i++) {
        LLVMValueRef function = LLVMGetNamedFunction(pass->module, replaced_functions[i].name);
        if (!function || !LLVMIsDeclaration(function))
            continue;
        const bool lacks_prototype =
            !LLVMCountParams(function) && LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function));
        if (!lacks_prototype && LLVMCountParams(function) != replaced_functions[i].parameter_count)
            continue;
        const Text name = text_format(pass->arena, RUNTIME_PREFIX "%s", replaced_functions[i].name);
        LLVMValueRef present = LLVMGetNamedFunction(pass->module, name.data);
        if (present)
            LLVMReplaceAllUsesWith(function, LLVMConstPointerCast(present, LLVMTypeOf(function)));
        else
            LLVMSetValueName2(function, name.data, name.length);
    }
}

/* This lets pathprof-cc build pathprof. */
static bool is_runtime(LLVMModuleRef module)
{
    EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function) && text_starts_with(ir_name(function), RUNTIME_PREFIX))
            return true;
    return false;
}

/* Whether only this unit's instrumented functions can call it. */
static bool callers_have_attached(const Subjects *subjects, LLVMValueRef function)
{
    if (!ir_is_local(function))
        return false;
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
        if (!ir_caller_of(use) || subjects_find(subjects, ir_caller_of(use)) == NONE)
            return false;
    return true;
}

static Plan plan_subject(const Pass *pass, const Subject *subject, Arena *scratch)
{
    return plan_new(pass->arena, numbering_new(pass->arena, &subject->graph, scratch),
                    subject_weights(scratch, subject, pass->analyses));
}

static bool instrument(void *context, Error *error)
{
    const Pass *pass = context;
    Arena *arena = pass->arena, *scratch = arena_new(arena);
    Subjects subjects = {.arena = arena, .is_for_library = bridge_is_for_library(pass->module)};
    Sources sources = {.arena = arena, .system_folders = pass->options->system_folders};
    if (!choose_subjects(&subjects, pass->module, pass->options, &sources, error))
        return false;
    const size_t count = subjects.list.count;
    Plan *plans = NEW_RAW_ARRAY(arena, Plan, count);
    FunctionLayout *layouts = NEW_RAW_ARRAY(arena, FunctionLayout, count);
    uint64_t word_count = 0;
    for (size_t i = 0; i < count; i++) {
        plans[i] = plan_subject(pass, &subjects.list.items[i], scratch);
        const uint64_t possible = plans[i].numbering->possible;
        layouts[i] = (FunctionLayout){.first_word = (uint32_t)word_count,
                                      .fixed_count = (uint32_t)(plans[i].entry_blocks.count + plans[i].guessed.count),
                                      .path_count = plan_is_hashed(&plans[i]) ? 0 : (uint32_t)possible};
        word_count = layout_end(layouts[i]);
        if (word_count > MOST_WORDS)
            return FAIL(error, STATUS_UNSUPPORTED, "this file needs over 1 GiB of counters; split it, or exclude some");
        arena_reset(scratch);
    }
    if (count) {
        uint64_t id;
        const Bytes packet = describe_unit(arena, pass->module, &subjects, plans, &sources, &id);
        Counters counters = counters_new(arena, pass->module, (uint32_t)word_count);
        for (size_t i = 0; i < count; i++) {
            const Subject *subject = &subjects.list.items[i];
            emit_plan(&counters, subject, &plans[i], layouts[i], callers_have_attached(&subjects, subject->function),
                      scratch);
            arena_reset(scratch);
        }
        counters_finish(&counters, packet, id, layouts, count, scratch);
    }
    replace_libc_functions(pass);
    return true;
}

void pass_run(LLVMModuleRef module, const PassOptions *options, Analyses *analyses)
{
    /* Other targets are the devices of offloaded code, or have been refused by pathprof-cc. */
    const char *target = LLVMGetTarget(module);
    if (is_runtime(module) || (*target && !strstr(target, "linux")))
        return;
    Pass pass = {.arena = arena_new(nullptr), .module = module, .options = options, .analyses = analyses};
    Error error = {.message = "out of memory"};
    if (!pass.arena || !arena_guard(instrument, &pass, &error)) {
        Error shown;
        error_set(&shown, error.status, "pathprof: %s", error.message);
        bridge_report(module, shown.message, true);
    }
    arena_free(pass.arena);
}
