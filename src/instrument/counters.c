#include "instrument/counters.h"

#include <llvm-c/Target.h>

enum { UNIT_INDEX_FIELD = 7, ODDS_AGAINST_SLOW_WAY = 1 << 20, ODDS_FOR_GUESS = 8 };

static void dispose_builder(void *builder)
{
    LLVMDisposeBuilder(builder);
}

static LLVMValueRef add_variable(const Counters *counters, const char *name, LLVMValueRef value)
{
    LLVMValueRef variable = LLVMAddGlobal(counters->module, LLVMTypeOf(value), name);
    LLVMSetInitializer(variable, value);
    LLVMSetLinkage(variable, LLVMInternalLinkage);
    return variable;
}

static LLVMValueRef add_constant(const Counters *counters, const char *name, LLVMValueRef value)
{
    LLVMValueRef variable = add_variable(counters, name, value);
    LLVMSetGlobalConstant(variable, true);
    return LLVMConstPointerCast(variable, counters->words);
}

static LLVMValueRef make_thread_local(LLVMValueRef variable)
{
    LLVMSetThreadLocalMode(variable, LLVMInitialExecTLSModel);
    return variable;
}

/* Adds a function that returns nothing, and leaves the builder in it. */
static LLVMValueRef begin_helper(const Counters *counters, const char *name, LLVMTypeRef *parameters, unsigned count)
{
    LLVMValueRef helper =
        LLVMAddFunction(counters->module, name, LLVMFunctionType(counters->nothing, parameters, count, false));
    LLVMSetLinkage(helper, LLVMInternalLinkage);
    ir_add_attribute(helper, "nounwind");
    ir_add_attribute(helper, "noinline");
    ir_add_attribute(helper, "noprofile");
    LLVMPositionBuilderAtEnd(counters->builder, LLVMAppendBasicBlockInContext(counters->context, helper, ""));
    LLVMSetCurrentDebugLocation2(counters->builder, nullptr);
    return helper;
}

static void end_helper(const Counters *counters, const char *runtime_name, LLVMValueRef *arguments, unsigned count)
{
    LLVMTypeRef parameters[3];
    for (unsigned i = 0; i < count; i++)
        parameters[i] = LLVMTypeOf(arguments[i]);
    LLVMTypeRef type = LLVMFunctionType(counters->nothing, parameters, count, false);
    LLVMValueRef callee = LLVMGetNamedFunction(counters->module, runtime_name);
    if (!callee)
        callee = LLVMAddFunction(counters->module, runtime_name, type);
    LLVMBuildCall2(counters->builder, type, callee, arguments, count, "");
    LLVMBuildRetVoid(counters->builder);
}

/* A slow way saves its caller's registers, so that the fast way need not keep out of them. */
static void make_slow_way(const Counters *counters, LLVMValueRef helper)
{
    const Text target = text_of(LLVMGetTarget(counters->module));
    if (text_starts_with(target, "x86_64") || text_starts_with(target, "aarch64"))
        LLVMSetFunctionCallConv(helper, LLVMPreserveMostCallConv);
}

static LLVMValueRef unit_address(const Counters *counters)
{
    return LLVMConstPointerCast(counters->unit, counters->words);
}

static void add_slow_ways(Counters *counters)
{
    counters->attach = begin_helper(counters, "pathprof.attach", nullptr, 0);
    LLVMValueRef arguments[] = {unit_address(counters), LLVMConstNull(counters->words), LLVMConstNull(counters->words)};
    if (counters->block) {
        arguments[1] = LLVMConstPointerCast(counters->block, counters->words);
        arguments[2] = LLVMConstPointerCast(counters->is_attached, counters->words);
    }
    end_helper(counters, RUNTIME_PREFIX "attach", arguments, 3);
    make_slow_way(counters, counters->attach);

    counters->count = begin_helper(counters, "pathprof.count", (LLVMTypeRef[]){counters->words, counters->word}, 2);
    LLVMGetParams(counters->count, arguments);
    end_helper(counters, RUNTIME_PREFIX "count", arguments, 2);
    make_slow_way(counters, counters->count);
}

Counters counters_new(Arena *arena, LLVMModuleRef module, uint32_t word_count)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    Counters counters = {.module = module,
                         .context = context,
                         .builder = LLVMCreateBuilderInContext(context),
                         .byte = LLVMInt8TypeInContext(context),
                         .half = LLVMInt32TypeInContext(context),
                         .word = LLVMInt64TypeInContext(context),
                         .words = LLVMPointerType(LLVMInt64TypeInContext(context), 0),
                         .nothing = LLVMVoidTypeInContext(context)};
    arena_defer(arena, dispose_builder, counters.builder);
    LLVMTypeRef fields[] = {counters.word, counters.words, counters.words, counters.words,
                            counters.half, counters.half,  counters.half,  counters.half};
    counters.unit_type = LLVMStructTypeInContext(context, fields, COUNT_OF(fields), false);
    counters.unit = add_variable(&counters, "pathprof.unit", LLVMConstNull(counters.unit_type));
    counters.spare = LLVMConstPointerCast(
        add_variable(&counters, "pathprof.spare", LLVMConstNull(LLVMArrayType(counters.word, word_count))),
        counters.words);
    if (bridge_is_for_library(module)) {
        counters.blocks = LLVMGetNamedGlobal(module, RUNTIME_PREFIX "blocks");
        if (!counters.blocks)
            counters.blocks =
                make_thread_local(LLVMAddGlobal(module, LLVMPointerType(counters.words, 0), RUNTIME_PREFIX "blocks"));
    } else {
        counters.block = make_thread_local(add_variable(&counters, "pathprof.block", counters.spare));
        counters.is_attached =
            make_thread_local(add_variable(&counters, "pathprof.is_attached", LLVMConstNull(counters.byte)));
    }
    add_slow_ways(&counters);
    return counters;
}

static LLVMValueRef add_unit_call(const Counters *counters, const char *name, const char *runtime_name)
{
    LLVMValueRef helper = begin_helper(counters, name, nullptr, 0);
    end_helper(counters, runtime_name, (LLVMValueRef[]){unit_address(counters)}, 1);
    return helper;
}

void counters_finish(const Counters *counters, Bytes packet, uint64_t id, const FunctionLayout *layouts, size_t count,
                     Arena *scratch)
{
    VEC(LLVMValueRef) halves = {};
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(scratch, halves) = LLVMConstInt(counters->half, layouts[i].first_word, false);
        VEC_PUSH(scratch, halves) = LLVMConstInt(counters->half, layouts[i].fixed_count, false);
        VEC_PUSH(scratch, halves) = LLVMConstInt(counters->half, layouts[i].path_count, false);
    }
    LLVMValueRef fields[] = {
        LLVMConstInt(counters->word, id, false),
        add_constant(
            counters, "pathprof.packet",
            LLVMConstStringInContext(counters->context, (const char *)packet.data, (unsigned)packet.size, true)),
        add_constant(counters, "pathprof.functions",
                     LLVMConstArray(counters->half, halves.items, (unsigned)halves.count)),
        counters->spare,
        LLVMConstInt(counters->half, packet.size, false),
        LLVMConstInt(counters->half, count, false),
        LLVMConstInt(counters->half, layout_end(layouts[count - 1]), false),
        LLVMConstNull(counters->half),
    };
    LLVMSetInitializer(counters->unit, LLVMConstStructInContext(counters->context, fields, COUNT_OF(fields), false));
    bridge_add_constructor(counters->module, add_unit_call(counters, "pathprof.load", RUNTIME_PREFIX "load_v1"),
                           add_unit_call(counters, "pathprof.unload", RUNTIME_PREFIX "unload"));
}

static void set_metadata(const Counters *counters, LLVMValueRef instruction, const char *kind, LLVMMetadataRef *items,
                         size_t count)
{
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(counters->context, kind, (unsigned)strlen(kind)),
                    LLVMMetadataAsValue(counters->context, LLVMMDNodeInContext2(counters->context, items, count)));
}

/* Volatile keeps link-time optimization from holding a count in a register, where a signal would lose it. */
static LLVMValueRef shield(const Counting *counting, LLVMValueRef access, LLVMTypeRef type)
{
    if (counting->is_atomic) {
        LLVMSetOrdering(access, LLVMAtomicOrderingMonotonic);
        LLVMSetAlignment(access,
                         (unsigned)LLVMABISizeOfType(LLVMGetModuleDataLayout(counting->counters->module), type));
    }
    LLVMSetVolatile(access, true);
    set_metadata(counting->counters, access, "nosanitize", nullptr, 0);
    return access;
}

static LLVMValueRef load(const Counting *counting, LLVMTypeRef type, LLVMValueRef address)
{
    return shield(counting, LLVMBuildLoad2(counting->counters->builder, type, address, ""), type);
}

static LLVMValueRef element(const Counters *counters, LLVMTypeRef type, LLVMValueRef first, LLVMValueRef index)
{
    return LLVMBuildGEP2(counters->builder, type, first, &index, 1, "");
}

static LLVMValueRef word_after(const Counters *counters, LLVMValueRef first, uint64_t distance)
{
    return element(counters, counters->word, first, LLVMConstInt(counters->word, distance, false));
}

static void increment(const Counting *counting, LLVMValueRef address)
{
    const Counters *counters = counting->counters;
    LLVMValueRef sum = LLVMBuildAdd(counters->builder, load(counting, counters->word, address),
                                    LLVMConstInt(counters->word, 1, false), "");
    shield(counting, LLVMBuildStore(counters->builder, sum, address), counters->word);
}

typedef struct {
    LLVMBasicBlockRef likely, unlikely, after;
} Fork;

static LLVMBasicBlockRef add_arm(const Counting *counting, LLVMBasicBlockRef after)
{
    LLVMBasicBlockRef arm = LLVMInsertBasicBlockInContext(counting->counters->context, after, "");
    LLVMPositionBuilderAtEnd(counting->counters->builder, arm);
    LLVMPositionBuilderBefore(counting->counters->builder, LLVMBuildBr(counting->counters->builder, after));
    return arm;
}

/* Puts an if and an else before the instruction, and leaves the builder in the unlikely one. Without `has_likely_arm`,
 * `likely` is the block that tests. */
static Fork add_fork(const Counting *counting, LLVMValueRef before, LLVMValueRef is_unlikely, unsigned odds,
                     bool has_likely_arm)
{
    const Counters *counters = counting->counters;
    LLVMBasicBlockRef head = LLVMGetInstructionParent(before);
    Fork fork = {.likely = head, .after = bridge_split_block(before)};
    if (has_likely_arm)
        fork.likely = add_arm(counting, fork.after);
    fork.unlikely = add_arm(counting, fork.after);
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(head));
    LLVMPositionBuilderAtEnd(counters->builder, head);
    LLVMValueRef branch =
        LLVMBuildCondBr(counters->builder, is_unlikely, fork.unlikely, has_likely_arm ? fork.likely : fork.after);
    LLVMMetadataRef weights[] = {LLVMMDStringInContext2(counters->context, "branch_weights", strlen("branch_weights")),
                                 LLVMValueAsMetadata(LLVMConstInt(counters->half, 1, false)),
                                 LLVMValueAsMetadata(LLVMConstInt(counters->half, odds, false))};
    set_metadata(counters, branch, "prof", weights, COUNT_OF(weights));
    LLVMPositionBuilderBefore(counters->builder, LLVMGetBasicBlockTerminator(fork.unlikely));
    return fork;
}

static void call_slow_way(const Counters *counters, LLVMValueRef helper, LLVMValueRef *arguments, unsigned count)
{
    LLVMSetInstructionCallConv(
        LLVMBuildCall2(counters->builder, LLVMGlobalGetValueType(helper), helper, arguments, count, ""),
        LLVMGetFunctionCallConv(helper));
}

static LLVMValueRef load_library_block(const Counting *counting)
{
    const Counters *counters = counting->counters;
    LLVMValueRef blocks = load(counting, LLVMPointerType(counters->words, 0), counters->blocks);
    LLVMValueRef index =
        load(counting, counters->half,
             LLVMBuildStructGEP2(counters->builder, counters->unit_type, counters->unit, UNIT_INDEX_FIELD, ""));
    index = LLVMBuildZExt(counters->builder, index, counters->word, "");
    return load(counting, counters->words, element(counters, counters->words, blocks, index));
}

static LLVMValueRef attach_in_library(const Counting *counting, LLVMValueRef before)
{
    const Counters *counters = counting->counters;
    LLVMBuilderRef builder = counters->builder;
    LLVMValueRef found = load_library_block(counting);
    const Fork fork = add_fork(counting, before, LLVMBuildIsNull(builder, found, ""), ODDS_AGAINST_SLOW_WAY, false);
    call_slow_way(counters, counters->attach, nullptr, 0);
    LLVMValueRef made = load_library_block(counting);
    made = LLVMBuildSelect(builder, LLVMBuildIsNull(builder, made, ""), counters->spare, made, "");
    LLVMPositionBuilderBefore(builder, before);
    LLVMValueRef block = LLVMBuildPhi(builder, counters->words, "");
    LLVMAddIncoming(block, (LLVMValueRef[]){found, made}, (LLVMBasicBlockRef[]){fork.likely, fork.unlikely}, 2);
    return block;
}

Counting counting_begin(Counters *counters, LLVMValueRef function, FunctionLayout layout, LLVMValueRef before,
                        bool has_attached)
{
    /* ThreadSanitizer cannot see that a block's earlier thread has ended, and before release 15 ignores nosanitize. */
    Counting counting = {
        .counters = counters, .layout = layout, .is_atomic = ir_has_attribute(function, "sanitize_thread")};
    LLVMPositionBuilderBefore(counters->builder, before);
    if (counters->blocks) {
        counting.block = attach_in_library(&counting, before);
    } else if (!has_attached) {
        LLVMValueRef is_attached = load(&counting, counters->byte, counters->is_attached);
        add_fork(&counting, before, LLVMBuildIsNull(counters->builder, is_attached, ""), ODDS_AGAINST_SLOW_WAY, false);
        call_slow_way(counters, counters->attach, nullptr, 0);
    }
    return counting;
}

static LLVMValueRef own_word(const Counting *counting, LLVMValueRef before, uint64_t index)
{
    const Counters *counters = counting->counters;
    LLVMPositionBuilderBefore(counters->builder, before);
    LLVMValueRef block = counting->block ? counting->block : load(counting, counters->words, counters->block);
    return word_after(counters, block, counting->layout.first_word + index);
}

void counting_add_fixed(const Counting *counting, LLVMValueRef before, uint64_t index)
{
    increment(counting, own_word(counting, before, index));
}

static LLVMValueRef swap_bytes(const Counters *counters, LLVMValueRef value)
{
    LLVMTypeRef type = counters->word;
    const unsigned id = LLVMLookupIntrinsicID("llvm.bswap", strlen("llvm.bswap"));
    LLVMValueRef swap = LLVMGetIntrinsicDeclaration(counters->module, id, &type, 1);
    return LLVMBuildCall2(counters->builder, LLVMGlobalGetValueType(swap), swap, &value, 1, "");
}

static void probe_table(const Counting *counting, LLVMValueRef before, LLVMValueRef head, LLVMValueRef key)
{
    const Counters *counters = counting->counters;
    LLVMBuilderRef builder = counters->builder;
    LLVMValueRef mask = load(counting, counters->word, word_after(counters, head, 1));
    LLVMValueRef distance = load(counting, counters->word, head);
    LLVMValueRef bytes = LLVMBuildPointerCast(builder, head, LLVMPointerType(counters->byte, 0), "");
    LLVMValueRef slots =
        LLVMBuildPointerCast(builder, element(counters, counters->byte, bytes, distance), counters->words, "");
    LLVMValueRef product = LLVMBuildMul(builder, key, LLVMConstInt(counters->word, TABLE_MULTIPLIER, false), "");
    LLVMValueRef slot =
        element(counters, counters->word, slots, LLVMBuildAnd(builder, swap_bytes(counters, product), mask, ""));
    LLVMValueRef is_other = LLVMBuildICmp(builder, LLVMIntNE, load(counting, counters->word, slot), key, "");
    const Fork fork = add_fork(counting, before, is_other, ODDS_AGAINST_SLOW_WAY, true);
    call_slow_way(counters, counters->count, (LLVMValueRef[]){head, key}, 2);
    LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(fork.likely));
    increment(counting, word_after(counters, slot, 1));
}

/* Made on first use. A call takes far less time to compile than the probe does, and little more to run. */
static LLVMValueRef probe_helper(const Counting *user)
{
    static const char name[] = "pathprof.probe";
    Counters *counters = user->counters;
    if (!counters->probe) {
        counters->probe = begin_helper(counters, name, (LLVMTypeRef[]){counters->words, counters->word}, 2);
        make_slow_way(counters, counters->probe);
        LLVMValueRef end = LLVMBuildRetVoid(counters->builder);
        LLVMPositionBuilderBefore(counters->builder, end);
        probe_table(&(Counting){.counters = counters}, end, LLVMGetParam(counters->probe, 0),
                    LLVMGetParam(counters->probe, 1));
    }
    return counters->probe;
}

void counting_add_path(const Counting *counting, LLVMValueRef before, LLVMValueRef variable, uint64_t constant,
                       bool is_hot)
{
    const Counters *counters = counting->counters;
    if (counting->layout.path_count) {
        LLVMValueRef counter = own_word(counting, before, counting->layout.fixed_count + constant);
        increment(counting, variable ? element(counters, counters->word, counter, variable) : counter);
        return;
    }
    LLVMValueRef helper = is_hot ? nullptr : probe_helper(counting);
    LLVMValueRef head = own_word(counting, before, counting->layout.fixed_count);
    LLVMValueRef key = LLVMConstInt(counters->word, constant + 1, false);
    if (variable)
        key = LLVMBuildAdd(counters->builder, variable, key, "");
    if (is_hot)
        probe_table(counting, before, head, key);
    else
        call_slow_way(counters, helper, (LLVMValueRef[]){head, key}, 2);
}

LLVMValueRef counting_test(const Counting *counting, LLVMValueRef *before, LLVMValueRef variable, uint64_t value)
{
    const Counters *counters = counting->counters;
    LLVMPositionBuilderBefore(counters->builder, *before);
    LLVMValueRef differs =
        LLVMBuildICmp(counters->builder, LLVMIntNE, variable, LLVMConstInt(counters->word, value, false), "");
    const Fork fork = add_fork(counting, *before, differs, ODDS_FOR_GUESS, true);
    *before = LLVMGetBasicBlockTerminator(fork.unlikely);
    return LLVMGetBasicBlockTerminator(fork.likely);
}
