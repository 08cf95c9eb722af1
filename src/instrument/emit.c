/* First makes a place for each edge's code, then threads the register through the function in SSA form, and counts
 * last, since that may split blocks. */
#include "instrument/emit.h"

typedef struct {
    LLVMValueRef before;      /* where its code goes, or null if it has none */
    LLVMBasicBlockRef source; /* as the target's phis know it */
    uint32_t slot_count;      /* of `source` that lead to the target */
} EdgePlace;

typedef struct {
    const Counters *counters;
    const Subject *subject;
    const Graph *graph;
    const Plan *plan;
    InEdges in;
    EdgePlace *edges;
    LLVMValueRef *registers; /* for each block */
} Emitter;

static uint32_t in_degree(const Emitter *emitter, uint32_t block)
{
    return emitter->in.first[block + 1] - emitter->in.first[block];
}

static LLVMValueRef block_end(const Emitter *emitter, uint32_t block)
{
    LLVMValueRef call = emitter->subject->final_calls[block];
    return call ? call : LLVMGetBasicBlockTerminator(emitter->subject->blocks[block]);
}

static bool has_code(const Emitter *emitter, uint32_t edge)
{
    const Step *step = &emitter->plan->edges[edge];
    if (step->counts_path || step->counts_call)
        return true;
    if (!emitter->plan->blocks[emitter->graph->edges[edge].to].has_register)
        return false;
    /* Code generation would set the register before the jump, for all its targets at once. */
    if (emitter->graph->blocks[emitter->graph->edges[edge].from].flags & BLOCK_JUMPS_INDIRECTLY)
        return true;
    return step->next_register.adds_register && step->next_register.constant;
}

static void split_edge(Emitter *emitter, uint32_t edge)
{
    const Edge ends = emitter->graph->edges[edge];
    LLVMBasicBlockRef from = emitter->subject->blocks[ends.from], to = emitter->subject->blocks[ends.to];
    LLVMBasicBlockRef middle = bridge_split_edge(from, to);
    emitter->edges[edge] = (EdgePlace){LLVMGetBasicBlockTerminator(middle), middle, 1};
    if (LLVMIsAIndirectBrInst(LLVMGetBasicBlockTerminator(from))) {
        LLVMValueRef function = emitter->subject->function;
        LLVMReplaceAllUsesWith(LLVMBlockAddress(function, to), LLVMBlockAddress(function, middle));
    }
}

/* Gives each invoke a landing pad of its own, so that nothing is done for an exception until one is thrown. */
static void split_pad(Emitter *emitter, uint32_t block)
{
    LLVMBuilderRef builder = emitter->counters->builder;
    LLVMValueRef pad = LLVMGetPreviousInstruction(ir_block_start(emitter->subject->blocks[block]));
    for (uint32_t i = emitter->in.first[block]; i < emitter->in.first[block + 1]; i++)
        split_edge(emitter, emitter->in.edges[i]);
    LLVMPositionBuilderBefore(builder, pad);
    LLVMValueRef phi = LLVMBuildPhi(builder, LLVMTypeOf(pad), "");
    for (uint32_t i = emitter->in.first[block]; i < emitter->in.first[block + 1]; i++) {
        EdgePlace *place = &emitter->edges[emitter->in.edges[i]];
        LLVMValueRef copy = LLVMInstructionClone(pad);
        LLVMPositionBuilderBefore(builder, place->before);
        LLVMInsertIntoBuilder(builder, copy);
        LLVMAddIncoming(phi, &copy, &place->source, 1);
    }
    LLVMReplaceAllUsesWith(pad, phi);
    LLVMInstructionEraseFromParent(pad);
}

static void place_edges(Emitter *emitter)
{
    const Graph *graph = emitter->graph;
    for (size_t i = 0; i < emitter->subject->slot_edges.count; i++) {
        const uint32_t edge = emitter->subject->slot_edges.items[i];
        emitter->edges[edge].source = emitter->subject->blocks[graph->edges[edge].from];
        emitter->edges[edge].slot_count++;
    }
    for (uint32_t block = 0; block < graph->block_count; block++)
        if (graph->blocks[block].flags & BLOCK_IS_PAD && in_degree(emitter, block) > 1)
            split_pad(emitter, block);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++) {
        const Edge ends = graph->edges[edge];
        if (emitter->edges[edge].before || !has_code(emitter, edge))
            continue;
        if (graph_degree(graph, ends.from) == 1)
            emitter->edges[edge].before = block_end(emitter, ends.from);
        else if (in_degree(emitter, ends.to) == 1)
            emitter->edges[edge].before = ir_block_start(emitter->subject->blocks[ends.to]);
        else
            split_edge(emitter, edge);
    }
}

static LLVMValueRef variable_of(const Emitter *emitter, uint32_t block, Sum sum)
{
    return sum.adds_register ? emitter->registers[block] : nullptr;
}

static LLVMValueRef next_register(const Emitter *emitter, uint32_t edge)
{
    const Sum sum = emitter->plan->edges[edge].next_register;
    LLVMValueRef variable = variable_of(emitter, emitter->graph->edges[edge].from, sum);
    LLVMValueRef constant = LLVMConstInt(emitter->counters->word, sum.constant, false);
    if (!variable || !sum.constant)
        return variable ? variable : constant;
    LLVMPositionBuilderBefore(emitter->counters->builder, emitter->edges[edge].before);
    return LLVMBuildAdd(emitter->counters->builder, variable, constant, "");
}

/* Every edge that reads the register goes forwards, so its source has been done. */
static void thread_register(Emitter *emitter)
{
    const Numbering *numbering = emitter->plan->numbering;
    for (uint32_t place = numbering->reachable_count; place--;) {
        const uint32_t block = numbering->order[place];
        if (!emitter->plan->blocks[block].has_register)
            continue;
        if (in_degree(emitter, block) == 1) {
            emitter->registers[block] = next_register(emitter, emitter->in.edges[emitter->in.first[block]]);
            continue;
        }
        LLVMPositionBuilderBefore(emitter->counters->builder, LLVMGetFirstInstruction(emitter->subject->blocks[block]));
        emitter->registers[block] = LLVMBuildPhi(emitter->counters->builder, emitter->counters->word, "");
        for (uint32_t i = emitter->in.first[block]; i < emitter->in.first[block + 1]; i++) {
            EdgePlace *edge = &emitter->edges[emitter->in.edges[i]];
            LLVMValueRef value = next_register(emitter, emitter->in.edges[i]);
            for (uint32_t slot = 0; slot < edge->slot_count; slot++)
                LLVMAddIncoming(emitter->registers[block], &value, &edge->source, 1);
        }
    }
}

/* Gathers the fixed allocas at the top, since they must stay in the entry block, and returns what follows them. */
static LLVMValueRef find_entry_place(LLVMBasicBlockRef entry)
{
    LLVMValueRef place = nullptr;
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(entry), next; instruction; instruction = next) {
        next = LLVMGetNextInstruction(instruction);
        const bool is_fixed = LLVMIsAAllocaInst(instruction) && LLVMIsAConstantInt(LLVMGetOperand(instruction, 0));
        if (is_fixed && place)
            bridge_move(instruction, place);
        else if (!is_fixed && !place)
            place = instruction;
    }
    return place;
}

/* The counter of a path that was guessed, as counting_add_fixed() takes it. */
static uint64_t guessed_counter(const Plan *plan, uint64_t number)
{
    return plan->entry_blocks.count + (plan_is_hashed(plan) ? map_get(&plan->guessed_places, number) : number);
}

static void count_step(const Emitter *emitter, const Counting *counting, uint32_t block, const Step *step,
                       LLVMValueRef before)
{
    if (step->counts_call)
        counting_add_fixed(counting, before, 0);
    if (!step->counts_path)
        return;
    LLVMValueRef variable = variable_of(emitter, block, step->path);
    for (uint32_t i = 0; i < step->guess_count; i++) {
        LLVMValueRef place = before;
        if (!step->guesses_all || i + 1 < step->guess_count)
            place = counting_test(counting, &before, variable, step->guesses[i] - step->path.constant);
        counting_add_fixed(counting, place, guessed_counter(emitter->plan, step->guesses[i]));
    }
    if (!step->guesses_all)
        counting_add_path(counting, before, variable, step->path.constant, step->is_hot);
}

/* It now writes to memory, and may reach the runtime. */
static void withdraw_promises(LLVMValueRef function)
{
    static const char *const promises[] = {"memory",    "readnone",     "readonly",
                                           "writeonly", "argmemonly",   "inaccessiblememonly",
                                           "nosync",    "speculatable", "inaccessiblemem_or_argmemonly"};
    for (size_t i = 0; i < COUNT_OF(promises); i++)
        ir_remove_attribute(function, promises[i]);
}

void emit_plan(Counters *counters, const Subject *subject, const Plan *plan, FunctionLayout layout, bool has_attached,
               Arena *scratch)
{
    const Graph *graph = &subject->graph;
    Emitter emitter = {.counters = counters,
                       .subject = subject,
                       .graph = graph,
                       .plan = plan,
                       .in = graph_in_edges(scratch, graph),
                       .edges = NEW_ARRAY(scratch, EdgePlace, graph->edge_count),
                       .registers = NEW_ARRAY(scratch, LLVMValueRef, graph->block_count)};
    LLVMValueRef entry = find_entry_place(subject->blocks[0]);
    place_edges(&emitter);
    thread_register(&emitter);
    LLVMValueRef *ends = NEW_RAW_ARRAY(scratch, LLVMValueRef, graph->block_count);
    for (uint32_t block = 0; block < graph->block_count; block++)
        ends[block] = block_end(&emitter, block);

    const Counting counting = counting_begin(counters, subject->function, layout, entry, has_attached);
    if (plan->counts_call_at_entry)
        counting_add_fixed(&counting, entry, 0);
    for (uint32_t i = 1; i < plan->entry_blocks.count; i++)
        counting_add_fixed(&counting, ir_block_start(subject->blocks[plan->entry_blocks.items[i]]), i);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        count_step(&emitter, &counting, graph->edges[edge].from, &plan->edges[edge], emitter.edges[edge].before);
    for (uint32_t block = 0; block < graph->block_count; block++)
        count_step(&emitter, &counting, block, &plan->blocks[block].exit, ends[block]);
    withdraw_promises(subject->function);
}
