#include "instrument/choice.h"

#include "base/demangle.h"
#include "base/filter.h"

static const char done_mark[] = "pathprof-done";

typedef VEC(const Filter *) Filters;

static bool compile_all(Arena *arena, Strings patterns, Filters *filters, Error *error)
{
    for (size_t i = 0; i < patterns.count; i++) {
        const Filter *filter = filter_new(arena, nullptr, patterns.items[i], error);
        if (!filter)
            return false;
        VEC_PUSH(arena, *filters) = filter;
    }
    return true;
}

static bool all_keep(const Filters *filters, const Text *names, size_t count)
{
    for (size_t i = 0; i < filters->count; i++)
        if (!filter_keeps(filters->items[i], names, count))
            return false;
    return true;
}

/* The loader runs an ifunc's resolver, and whatever that calls, before there is thread-local storage. */
static void add_early(Arena *arena, Map *early, LLVMValueRef function)
{
    if (!function || map_get(early, (uintptr_t)function) != NONE)
        return;
    map_get_or_put(arena, early, (uintptr_t)function, 0);
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (instruction, block)
            if (ir_is_call(instruction))
                add_early(arena, early, ir_function_behind(LLVMGetCalledValue(instruction)));
}

/* Returns whether it was marked before. */
static bool mark_done(LLVMValueRef function)
{
    const LLVMAttributeIndex index = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    if (LLVMGetStringAttributeAtIndex(function, index, done_mark, sizeof done_mark - 1))
        return true;
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMAddAttributeAtIndex(function, index,
                            LLVMCreateStringAttribute(context, done_mark, sizeof done_mark - 1, "", 0));
    return false;
}

bool choose_subjects(Subjects *subjects, LLVMModuleRef module, const PassOptions *options, Sources *sources,
                     Error *error)
{
    Arena *arena = subjects->arena, *scratch = arena_new(arena);
    Filters functions = {}, files = {};
    if (!compile_all(arena, options->excluded_functions, &functions, error) ||
        !compile_all(arena, options->excluded_files, &files, error))
        return false;
    subjects_find_forks(subjects, module);
    Map early = {};
    for (LLVMValueRef ifunc = LLVMGetFirstGlobalIFunc(module); ifunc; ifunc = LLVMGetNextGlobalIFunc(ifunc))
        add_early(arena, &early, ir_function_behind(LLVMGetGlobalIFuncResolver(ifunc)));

    EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function) || mark_done(function) || ir_has_attribute(function, "noprofile") ||
            ir_has_attribute(function, "naked") || map_get(&early, (uintptr_t)function) != NONE)
            continue;
        arena_reset(scratch);
        const Text symbol = ir_name(function), path = sources_path_of(sources, function);
        const Text names[] = {symbol, functions.count ? demangle(scratch, symbol) : symbol};
        if (!all_keep(&functions, names, COUNT_OF(names)) || !all_keep(&files, &path, 1))
            continue;
        const char *obstacle = subject_obstacle(function);
        if (obstacle)
            bridge_report(
                module, text_format(scratch, "pathprof leaves out %.*s: %s", TEXT_ARGS(symbol), obstacle).data, false);
        else
            subjects_add(subjects, function, scratch);
    }
    subjects_mark_abandoning(subjects, scratch);
    return true;
}
