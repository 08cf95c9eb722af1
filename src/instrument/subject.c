#include "instrument/subject.h"

#include "base/arithmetic.h"

/* Deeper chains of calls count as long, which bounds the recursion here. */
enum { DEEPEST_BRIEF_CALL = 16 };

const char *subject_obstacle(LLVMValueRef function)
{
    static const char presplit[] = "coroutine.presplit";
    if (ir_has_attribute(function, "presplitcoroutine") ||
        LLVMGetStringAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, presplit,
                                      sizeof presplit - 1))
        return "it is a coroutine that has not been split; run the pass after optimization";
    unsigned indirect_jumps = 0;
    EACH_BLOCK (block, function)
        indirect_jumps += LLVMGetInstructionOpcode(LLVMGetBasicBlockTerminator(block)) == LLVMIndirectBr;
    return indirect_jumps > 1 ? "it has more than one indirectbr" : nullptr;
}

void subjects_find_forks(Subjects *subjects, LLVMModuleRef module)
{
    VEC(LLVMValueRef) found = {};
    if (LLVMGetNamedFunction(module, "fork"))
        VEC_PUSH(subjects->arena, found) = LLVMGetNamedFunction(module, "fork");
    while (found.count) {
        LLVMValueRef function = found.items[--found.count];
        if (map_get(&subjects->forking, (uintptr_t)function) != NONE)
            continue;
        map_get_or_put(subjects->arena, &subjects->forking, (uintptr_t)function, 0);
        for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
            if (ir_caller_of(use))
                VEC_PUSH(subjects->arena, found) = ir_caller_of(use);
    }
}

/* So does a call that forks, in effect: the path that led to it must not be finished by both processes. */
static bool returns_twice(const Subjects *subjects, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    return map_get(&subjects->forking, (uintptr_t)callee) != NONE || text_is(ir_name(callee), "llvm.eh.sjlj.setjmp") ||
           ir_has_attribute(call, "returns_twice");
}

/* The next instruction that makes code. */
static LLVMValueRef next_working(LLVMValueRef instruction)
{
    while (ir_is_remark(instruction) || LLVMIsAPHINode(instruction) || LLVMIsABitCastInst(instruction) ||
           LLVMIsAExtractValueInst(instruction))
        instruction = LLVMGetNextInstruction(instruction);
    return instruction;
}

static bool is_jump(LLVMValueRef instruction)
{
    return LLVMIsABranchInst(instruction) && LLVMGetNumSuccessors(instruction) == 1;
}

/* Whether the `ret` gives back the call's result, or nothing, when it is reached from the call's block. */
static bool returns_result(LLVMValueRef ret, LLVMValueRef call)
{
    if (!LLVMGetNumOperands(ret))
        return true;
    LLVMValueRef value = LLVMGetOperand(ret, 0);
    if (LLVMIsAPHINode(value) && LLVMGetInstructionParent(value) != LLVMGetInstructionParent(call))
        for (unsigned i = 0; i < LLVMCountIncoming(value); i++)
            if (LLVMGetIncomingBlock(value, i) == LLVMGetInstructionParent(call))
                return LLVMGetIncomingValue(value, i) == call;
    while (LLVMIsABitCastInst(value) || LLVMIsAExtractValueInst(value))
        value = LLVMGetOperand(value, 0);
    return value == call || LLVMIsUndef(value);
}

static bool is_final(LLVMValueRef call)
{
    LLVMValueRef next = next_working(LLVMGetNextInstruction(call));
    return LLVMIsAUnreachableInst(next) ||
           (LLVMIsTailCall(call) && LLVMIsAReturnInst(next) && returns_result(next, call));
}

/* Code generation turns a tail call into a jump even if a shared block holds the `ret`, and programs rely on that. It
 * could not once that block counts. */
static void return_after_tail_call(LLVMBasicBlockRef block)
{
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(block), call = LLVMGetPreviousInstruction(jump);
    while (call && ir_is_remark(call))
        call = LLVMGetPreviousInstruction(call);
    if (!is_jump(jump) || !call || !LLVMIsACallInst(call) || !LLVMIsTailCall(call))
        return;
    LLVMValueRef ret = next_working(LLVMGetFirstInstruction(LLVMGetSuccessor(jump, 0)));
    if (LLVMIsAReturnInst(ret) && returns_result(ret, call) &&
        (!LLVMGetNumOperands(ret) || LLVMTypeOf(LLVMGetOperand(ret, 0)) == LLVMTypeOf(call)))
        bridge_return_instead(jump, ret, call);
}

/* The number of the path so far is lost by the second return, so a path ends before the call. Since nothing can be put
 * after an invoke, that starts the next block. */
static LLVMValueRef end_block_at_setjmp(const Subjects *subjects, LLVMBasicBlockRef block)
{
    EACH_INSTRUCTION (instruction, block) {
        if (LLVMIsACallInst(instruction) && returns_twice(subjects, instruction) &&
            !(LLVMIsTailCall(instruction) && is_final(instruction))) {
            bridge_split_block(LLVMGetNextInstruction(instruction));
            return instruction;
        }
        if (LLVMIsAInvokeInst(instruction) && returns_twice(subjects, instruction)) {
            LLVMBasicBlockRef previous = LLVMGetPreviousBasicBlock(block);
            const bool is_split = instruction == LLVMGetFirstInstruction(block) && previous &&
                                  is_jump(LLVMGetBasicBlockTerminator(previous)) &&
                                  !LLVMGetNextUse(LLVMGetFirstUse(LLVMBasicBlockAsValue(block)));
            if (is_split)
                return nullptr;
            bridge_split_block(instruction);
            return LLVMGetBasicBlockTerminator(block);
        }
    }
    return nullptr;
}

static uint32_t terminator_flags(LLVMValueRef terminator)
{
    switch (LLVMGetInstructionOpcode(terminator)) {
    case LLVMRet:
        return BLOCK_RETURNS;
    case LLVMSwitch:
        return BLOCK_SWITCHES;
    case LLVMInvoke:
        return BLOCK_INVOKES;
    case LLVMIndirectBr:
    case LLVMCallBr:
        return LLVMGetNumSuccessors(terminator) ? BLOCK_JUMPS_INDIRECTLY : BLOCK_LEAVES;
    default:
        return LLVMGetNumSuccessors(terminator) ? 0 : BLOCK_LEAVES;
    }
}

static void inspect_block(Subject *subject, uint32_t index)
{
    Block *block = &subject->graph.blocks[index];
    block->flags |= terminator_flags(LLVMGetBasicBlockTerminator(subject->blocks[index]));
    EACH_INSTRUCTION (instruction, subject->blocks[index]) {
        if (ir_is_remark(instruction))
            continue;
        block->instructions++;
        block->flags |= LLVMIsALandingPadInst(instruction) ? BLOCK_IS_PAD : 0;
        if (!ir_is_call(instruction))
            continue;
        block->flags |= BLOCK_HAS_CALL;
        LLVMValueRef callee = LLVMGetCalledValue(instruction);
        if (!LLVMIsAInlineAsm(callee) && !ir_function_behind(callee))
            block->flags |= BLOCK_CALLS_POINTER;
        if (LLVMIsACallInst(instruction) && is_final(instruction))
            subject->final_calls[index] = instruction;
    }
}

static void add_edges(Subject *subject, Arena *arena, Arena *scratch)
{
    Graph *graph = &subject->graph;
    Map indices = {};
    uint32_t *last_edges = NEW_RAW_ARRAY(scratch, uint32_t, graph->block_count); /* into each block */
    for (uint32_t block = 0; block < graph->block_count; block++) {
        map_get_or_put(scratch, &indices, (uintptr_t)subject->blocks[block], block);
        last_edges[block] = NONE;
    }
    VEC(Edge) edges = {};
    for (uint32_t block = 0; block < graph->block_count; block++) {
        graph->blocks[block].first_edge = (uint32_t)edges.count;
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(subject->blocks[block]);
        for (unsigned slot = 0; slot < LLVMGetNumSuccessors(terminator); slot++) {
            const uint32_t target = map_get(&indices, (uintptr_t)LLVMGetSuccessor(terminator, slot));
            if (last_edges[target] == NONE || last_edges[target] < graph->blocks[block].first_edge) {
                last_edges[target] = (uint32_t)edges.count;
                VEC_PUSH(arena, edges) = (Edge){block, target};
            }
            VEC_PUSH(arena, subject->slot_edges) = last_edges[target];
        }
    }
    graph->edges = edges.items;
    graph->edge_count = graph->blocks[graph->block_count].first_edge = (uint32_t)edges.count;
}

void subjects_add(Subjects *subjects, LLVMValueRef function, Arena *scratch)
{
    Arena *arena = subjects->arena;
    EACH_BLOCK (block, function)
        return_after_tail_call(block);
    bridge_remove_unreachable_blocks(function);
    VEC(LLVMValueRef) path_ends = {};
    EACH_BLOCK (block, function)
        VEC_PUSH(arena, path_ends) = end_block_at_setjmp(subjects, block);

    const uint32_t count = (uint32_t)path_ends.count;
    Subject subject = {.function = function,
                       .graph = {.block_count = count, .blocks = NEW_ARRAY(arena, Block, count + 1)},
                       .blocks = NEW_RAW_ARRAY(arena, LLVMBasicBlockRef, count),
                       .final_calls = path_ends.items};
    LLVMGetBasicBlocks(function, subject.blocks);
    for (uint32_t block = 0; block < count; block++) {
        subject.graph.blocks[block].flags = path_ends.items[block] ? BLOCK_ENDS_PATH : 0;
        inspect_block(&subject, block);
    }
    add_edges(&subject, arena, scratch);
    map_get_or_put(arena, &subjects->by_function, (uintptr_t)function, (uint32_t)subjects->list.count);
    VEC_PUSH(arena, subjects->list) = subject;
}

static bool has_loop(const Graph *graph, Arena *scratch)
{
    const Traversal traversal = graph_traverse(scratch, graph);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        if (traversal.is_back_edge[edge])
            return true;
    return false;
}

/* Whether a call runs this very definition, or one that behaves alike. */
static bool is_definitive(const Subjects *subjects, LLVMValueRef function)
{
    const LLVMLinkage linkage = LLVMGetLinkage(function);
    return ir_is_local(function) || linkage == LLVMLinkOnceODRLinkage || linkage == LLVMWeakODRLinkage ||
           (linkage == LLVMExternalLinkage && !subjects->is_for_library);
}

static bool is_brief(Subjects *subjects, Subject *subject, unsigned depth, Arena *scratch);

static bool is_brief_call(Subjects *subjects, LLVMValueRef call, unsigned depth, Arena *scratch)
{
    if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        return true;
    LLVMValueRef callee = ir_function_behind(LLVMGetCalledValue(call));
    if (!callee)
        return false;
    if (LLVMIsDeclaration(callee))
        return ir_has_attribute(call, "nounwind") &&
               (ir_has_attribute(call, "willreturn") ||
                (LLVMGetIntrinsicID(callee) && !ir_has_attribute(call, "noreturn")));
    const uint32_t index = subjects_find(subjects, callee);
    return index != NONE && depth < DEEPEST_BRIEF_CALL && is_definitive(subjects, callee) &&
           is_brief(subjects, &subjects->list.items[index], depth + 1, scratch);
}

/* A loop makes a function long even if it is sure to end, because a signal is likely to find the program there. */
static bool is_brief(Subjects *subjects, Subject *subject, unsigned depth, Arena *scratch)
{
    if (subject->brevity)
        return subject->brevity == BREVITY_BRIEF;
    subject->brevity = BREVITY_LONG;
    if (has_loop(&subject->graph, scratch))
        return false;
    EACH_BLOCK (block, subject->function)
        EACH_INSTRUCTION (instruction, block)
            if (ir_is_call(instruction) && !is_brief_call(subjects, instruction, depth, scratch))
                return false;
    subject->brevity = BREVITY_BRIEF;
    return true;
}

void subjects_mark_abandoning(Subjects *subjects, Arena *scratch)
{
    for (Subject *subject = subjects->list.items; subject < VEC_END(subjects->list); subject++)
        for (uint32_t block = 0; block < subject->graph.block_count; block++)
            EACH_INSTRUCTION (instruction, subject->blocks[block])
                if (ir_is_call(instruction) && instruction != subject->final_calls[block] &&
                    !is_brief_call(subjects, instruction, 0, scratch)) {
                    subject->graph.blocks[block].flags |= BLOCK_MAY_ABANDON;
                    break;
                }
}

typedef struct {
    const uint32_t *next_edge;
    uint64_t *weights;
} Weighing;

static void add_weight(void *context, uint64_t frequency)
{
    Weighing *weighing = context;
    uint64_t *weight = &weighing->weights[*weighing->next_edge++];
    *weight = saturating_add(*weight, frequency);
}

uint64_t *subject_weights(Arena *arena, const Subject *subject, Analyses *analyses)
{
    Weighing weighing = {subject->slot_edges.items, NEW_ARRAY(arena, uint64_t, subject->graph.edge_count)};
    const bool has_choices = subject->graph.edge_count > subject->graph.block_count;
    if (has_choices && !ir_has_attribute(subject->function, "optnone"))
        bridge_estimate_slots(analyses, subject->function, add_weight, &weighing);
    return weighing.weights;
}
