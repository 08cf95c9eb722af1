#include "legacy/module_calls.h"

#include "legacy/library_calls.h"
#include "legacy/module_program.h"

enum { PREDICATE_EQUAL = 32, PREDICATE_NOT_EQUAL = 33, FUNCTIONS_WORTH_THREADS = 100 };

typedef struct {
    const Program *program;
    const IndexList *only;
    bool is_early;
    CallSite *library; /* by global: what a call of it does */
    FunctionCalls *calls;
    IndexList *taken;       /* by function: those whose addresses it takes */
    BodyDecoder **decoders; /* one for each worker */
} Search;

static void take_address(Arena *arena, const Body *body, uint64_t value, IndexList *taken)
{
    const Global *global =
        value < NONE ? module_global(body->module, body_global_behind(body, (ValueId)value)) : nullptr;
    if (global && global->defines != NONE)
        VEC_PUSH(arena, *taken) = global->defines;
}

/* A cast of a function is looked through where it is used, since a callee may be one. */
static void scan_constants(Arena *arena, const Body *body, const ConstantList *constants, IndexList *taken)
{
    for (const Constant *constant = constants->items; constant < VEC_END(*constants); constant++) {
        const ConstantKind kind = constant->kind;
        if (kind == CONSTANT_AGGREGATE || kind == CONSTANT_SELECT)
            for (size_t i = 0; i < constant->count; i++)
                take_address(arena, body, constant->operands[i], taken);
        if (constant_is_gep(constant) || kind == CONSTANT_BINARY)
            take_address(arena, body, constant->operands[1], taken);
        if (kind == CONSTANT_BINARY || (kind == CONSTANT_CAST && !module_global(body->module, constant->operands[2])))
            take_address(arena, body, constant->operands[2], taken);
    }
}

/* LLVM moves the counter of a path that leaves the function back, as far as the last branch, but never before the first
 * block where two ways meet. Early termination counts before every call. */
static bool *find_blocks_after_counters(const Numbering *numbering, Arena *scratch)
{
    const uint32_t block_count = numbering->graph->block_count;
    uint32_t *ways_in = NEW_ARRAY(scratch, uint32_t, block_count);
    bool *follows_meeting = NEW_ARRAY(scratch, bool, block_count), *result = NEW_ARRAY(scratch, bool, block_count);
    for (uint32_t i = numbering->reachable_count; i--;) {
        const uint32_t block = numbering->order[i];
        for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++)
            if (arc->target != NONE)
                follows_meeting[arc->target] |= follows_meeting[block] || arc->joint || ways_in[arc->target]++;
    }
    bool *only_leaves = NEW_ARRAY(scratch, bool, block_count);
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        const Arc *arc = node_arcs(numbering, block);
        only_leaves[block] = numbering->nodes[block].arc_count == 1 &&
                             (arc->kind == ARC_EXIT || (arc->kind == ARC_PLAIN && only_leaves[arc->target]));
        result[block] = numbering->is_early || (only_leaves[block] && follows_meeting[block]);
    }
    return result;
}

static bool is_zero(const Body *body, Operand operand)
{
    uint64_t value;
    const Constant *constant =
        operand.kind == OPERAND_CASE ? &body->cases.items[operand.id] : body_constant(body, operand.id);
    return constant_integer(constant, &value) && !value;
}

/* The slot that a block takes when the call in it yields 0, if it tests that directly; otherwise NONE. */
static uint32_t find_slot_for_zero(const Body *body, const Instruction *call, const Instruction *terminator)
{
    const Operand *operands = body_operands(body, terminator);
    if (terminator->opcode == OP_SWITCH && operands[0].id == call->result) {
        uint32_t slot = terminator->operand_count - 1;
        while (slot && !is_zero(body, operands[slot]))
            slot--;
        return slot;
    }
    for (const Instruction *test = call;
         terminator->opcode == OP_BRANCH && terminator->operand_count && test < terminator; test++) {
        const Operand *sides = body_operands(body, test);
        if (test->opcode == OP_COMPARE && test->result == operands[0].id && sides[0].id == call->result &&
            is_zero(body, sides[1]) && (test->variant == PREDICATE_EQUAL || test->variant == PREDICATE_NOT_EQUAL))
            return test->variant == PREDICATE_NOT_EQUAL;
    }
    return NONE;
}

static CallSite describe_call(const Search *search, const Body *body, const Instruction *call,
                              const Instruction *terminator)
{
    const ValueId callee = body_global_behind(body, body_operands(body, call)[0].id);
    const Constant *assembly = body_constant(body, body_operands(body, call)[0].id);
    CallSite site = {.callee = NONE, .is_indirect = !assembly || assembly->kind != CONSTANT_INLINE_ASM};
    if (callee != NONE)
        site = search->library[callee];
    site.is_invoke = call->opcode == OP_INVOKE;
    /* The compiler knew that it does not return. */
    if (site.escapes == ESCAPE_ANY && call + 1 == terminator && terminator->opcode == OP_UNREACHABLE)
        site.escapes |= ESCAPE_IS_NAMED;
    return site;
}

static void add_block_sites(const Search *search, const Body *body, uint32_t block, bool follows_counter, Arena *arena)
{
    const Graph *graph = search->program->functions[body->function].graph;
    const BodyBlock *stored = &body->blocks.items[graph_stored_block(graph, block)];
    const Instruction *terminator = &body->instructions.items[stored[1].first_instruction - 1];
    for (const Instruction *instruction = &body->instructions.items[stored->first_instruction];
         instruction <= terminator; instruction++) {
        const bool is_call = instruction->opcode == OP_CALL || instruction->opcode == OP_INVOKE;
        const Operand *operands = body_operands(body, instruction);
        for (uint32_t i = is_call; i < instruction->operand_count; i++)
            if (operands[i].kind == OPERAND_VALUE)
                take_address(arena, body, operands[i].id, &search->taken[body->function]);

        CallSite site = {.callee = NONE};
        if (is_call) {
            site = describe_call(search, body, instruction, terminator);
            site.follows_counter = follows_counter && !site.is_invoke;
        } else if (instruction->opcode == OP_RESUME || instruction->opcode == OP_UNWIND) {
            site.escapes = ESCAPE_THROW | ESCAPE_IS_NAMED;
            site.follows_counter = true;
        }
        const uint32_t slot = site.returns_twice ? find_slot_for_zero(body, instruction, terminator) : NONE;
        site.first_return = slot < graph_degree(graph, block) ? graph->blocks[block].first_edge + slot : NONE;
        site.block = block;
        if (site.callee != NONE || site.escapes || site.is_indirect || site.returns_twice || site.handles_signals)
            VEC_PUSH(arena, search->calls[body->function].sites) = site;
    }
}

static bool scan_function(void *context, size_t item, Worker *worker, Error *error)
{
    const Search *search = context;
    const uint32_t function = search->only ? search->only->items[item] : (uint32_t)item;
    BodyDecoder **decoder = &search->decoders[worker->index];
    if (!*decoder)
        *decoder = body_decoder_new(worker->arena, module_reader_of(search->program)->module);
    const Body *body = body_decode(*decoder, function, BODY_INSTRUCTIONS, nullptr, error);
    if (!body)
        return false;
    const Numbering *numbering = search->program->functions[function].numberings[search->is_early];
    const bool *follows_counter = find_blocks_after_counters(numbering, worker->scratch);
    for (uint32_t block = 0; block < numbering->graph->block_count; block++)
        add_block_sites(search, body, block, follows_counter[block], worker->arena);
    scan_constants(worker->arena, body, &body->constants, &search->taken[function]);
    return true;
}

static CallSite describe_global(const Module *module, const Roles *roles, ValueId id)
{
    const Global *global = &module->globals.items[id];
    const Role role = role_of(roles, id);
    CallSite site = {.callee = global->defines, .returns_twice = role == ROLE_RETURNS_TWICE};
    if (global->kind != GLOBAL_FUNCTION)
        site.is_indirect = true;
    else if (global->defines == NONE &&
             (role == ROLE_NONE || role == ROLE_STARTS_THREADS || text_is(global->name, "llvm.eh.resume")))
        library_call_describe(global->name, &site);
    return site;
}

static void mark_taken(FunctionCalls *calls, IndexList taken)
{
    for (size_t i = 0; i < taken.count; i++)
        calls[taken.items[i]].has_address_taken = true;
}

const FunctionCalls *module_calls_find(Program *program, const IndexList *only, bool is_early, Error *error)
{
    const ModuleReader *reader = module_reader_of(program);
    const Module *module = reader->module;
    Arena *arena = program->arena;
    Search search = {.program = program,
                     .only = only,
                     .is_early = is_early,
                     .library = NEW_ARRAY(arena, CallSite, module->globals.count),
                     .calls = NEW_ARRAY(arena, FunctionCalls, program->function_count),
                     .taken = NEW_ARRAY(arena, IndexList, program->function_count),
                     .decoders = NEW_ARRAY(arena, BodyDecoder *, pool_size(program->pool))};
    /* A body with nothing in it lets the module's own values be looked up in the same way. */
    const Body outside = {.module = module, .first_argument = module_value_count(module)};
    IndexList taken = {};
    for (ValueId id = 0; id < module->globals.count; id++) {
        search.library[id] = describe_global(module, &reader->roles, id);
        take_address(arena, &outside, module->globals.items[id].value, &taken);
    }
    scan_constants(arena, &outside, &module->constants, &taken);
    const size_t count = only ? only->count : program->function_count;
    if (!program_for_each(program, only ? only->items : nullptr, count, count > FUNCTIONS_WORTH_THREADS, scan_function,
                          &search, error))
        return nullptr;
    mark_taken(search.calls, taken);
    for (uint32_t function = 0; function < program->function_count; function++)
        mark_taken(search.calls, search.taken[function]);
    return search.calls;
}
