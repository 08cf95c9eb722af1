#include "bitcode/print/state.h"

enum { FIRST_ARM_CONVENTION = 66, MSP430_CONVENTION = 69 };

#define NEXT_LINE "\n          "

/* The decoder has checked the values of instructions. */
static inline void put_value(IrThread *thread, ValueId value)
{
    const Words *shared = &thread->printer->value_words;
    if (value >= thread->body->first_argument)
        put_word(thread, &thread->locals, value - thread->body->first_argument);
    else if (shared->spans.items[value].length)
        put_word(thread, shared, value);
    else
        ir_put_any_value(thread, value, false);
}

static inline TypeId type_of(const IrThread *thread, ValueId value)
{
    return thread->body->types.items[value];
}

/* This is most of all text, so a short type and a short value share one test for room. */
static inline void put_typed_value(IrThread *thread, ValueId value)
{
    const bool is_local = value >= thread->body->first_argument;
    const Words *types = &thread->printer->type_words,
                *values = is_local ? &thread->locals : &thread->printer->value_words;
    const Span type = types->spans.items[type_of(thread, value)];
    const Span name = values->spans.items[is_local ? value - thread->body->first_argument : value];
    if (type.length > IR_WORD_PADDING || name.length - 1 >= IR_WORD_PADDING) {
        ir_put_any_value(thread, value, true);
        return;
    }
    char *place = writer_reserve(&thread->draft.text, 2 * IR_WORD_PADDING + 1);
    const char *type_text = types->text.data + type.start, *name_text = values->text.data + name.start;
    thread->draft.text.length += type.length + 1 + name.length;
    memcpy(place, type_text, IR_WORD_PADDING);
    place[type.length] = ' ';
    memcpy(place + type.length + 1, name_text, IR_WORD_PADDING);
}

static void put_target(IrThread *thread, uint32_t block)
{
    ir_put(thread, "label ");
    ir_put_block(thread, block);
}

/* Values with their types, and plain numbers. */
static void put_typed_list(IrThread *thread, const Operand *operands, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            ir_put(thread, ", ");
        if (operands[i].kind == OPERAND_NUMBER)
            ir_put_number(thread, operands[i].id);
        else
            put_typed_value(thread, operands[i].id);
    }
}

static void put_pair(IrThread *thread, const Operand *operands)
{
    ir_put(thread, " ");
    put_typed_value(thread, operands[0].id);
    ir_put(thread, ", ");
    put_value(thread, operands[1].id);
}

static void put_argument(IrThread *thread, Operand argument, uint32_t attributes, uint32_t number)
{
    if (argument.kind == OPERAND_VALUE)
        ir_put_type(thread, type_of(thread, argument.id));
    else
        ir_put(thread, argument.kind == OPERAND_BLOCK ? "label" : "metadata");
    if (attributes)
        ir_put_attributes(thread, attributes, number, " ", "");
    ir_put(thread, " ");
    if (argument.kind == OPERAND_VALUE)
        put_value(thread, argument.id);
    else if (argument.kind == OPERAND_BLOCK)
        ir_put_block(thread, argument.id);
    else
        ir_put_metadata(thread, argument.id);
}

static void put_call(IrThread *thread, const Instruction *call, const Operand *operands)
{
    const uint32_t convention = call->ordering_or_convention;
    if (convention) {
        ir_put_convention(thread, convention);
        const bool has_stray_space =
            thread->printer->is_old && convention >= FIRST_ARM_CONVENTION && convention <= MSP430_CONVENTION;
        ir_put(thread, has_stray_space ? "  " : " ");
    }
    ir_put_attributes(thread, call->attributes, ATTRIBUTES_OF_RESULT, "", " ");
    /* The result's type stands for the callee's wherever the arguments tell the rest. */
    const Type *types = thread->printer->types;
    const TypeId callee = type_of(thread, operands[0].id);
    const Type *signature = &types[types[callee].element], *result = &types[signature->element];
    const bool needs_whole_type =
        signature->is_variadic || (result->kind == TYPE_POINTER && types[result->element].kind == TYPE_FUNCTION);
    ir_put_type(thread, needs_whole_type ? callee : signature->element);
    ir_put(thread, " ");
    put_value(thread, operands[0].id);
    ir_put(thread, "(");
    for (uint32_t i = 1; i < call->operand_count; i++) {
        if (i > 1)
            ir_put(thread, ", ");
        put_argument(thread, operands[i], call->attributes, i);
    }
    ir_put(thread, ")");
    if (call->attributes)
        ir_put_function_attributes(thread, call->attributes);
}

static void put_switch(IrThread *thread, const Operand *operands, const uint32_t *targets, uint32_t count)
{
    ir_put(thread, "switch ");
    put_typed_value(thread, operands[0].id);
    ir_put(thread, ", ");
    put_target(thread, targets[0]);
    ir_put(thread, " [");
    for (uint32_t i = 1; i < count; i++) {
        ir_put(thread, "\n    ");
        if (operands[i].kind == OPERAND_CASE) {
            const Constant *value = &thread->body->cases.items[operands[i].id];
            ir_put_type(thread, value->type);
            ir_put(thread, " ");
            ir_put_constant(thread, value);
        } else {
            put_typed_value(thread, operands[i].id);
        }
        ir_put(thread, ", ");
        put_target(thread, targets[i]);
    }
    ir_put(thread, "\n  ]");
}

static void put_targets(IrThread *thread, const uint32_t *targets, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            ir_put(thread, ", ");
        put_target(thread, targets[i]);
    }
}

static void put_jump(IrThread *thread, uint32_t block, const Instruction *jump, const Operand *operands)
{
    const BodyBlock *blocks = thread->body->blocks.items;
    const uint32_t count = blocks[block + 1].first_successor - blocks[block].first_successor;
    const uint32_t *targets = count ? &thread->body->successors.items[blocks[block].first_successor] : &count;
    if (jump->opcode == OP_BRANCH) {
        ir_put(thread, "br ");
        if (jump->operand_count) {
            put_typed_value(thread, operands[0].id);
            ir_put(thread, ", ");
        }
        put_targets(thread, targets, count);
    } else if (jump->opcode == OP_SWITCH) {
        put_switch(thread, operands, targets, count);
    } else if (jump->opcode == OP_INDIRECT_BRANCH) {
        ir_put(thread, "indirectbr ");
        put_typed_value(thread, operands[0].id);
        ir_put(thread, ", [");
        put_targets(thread, targets, count);
        ir_put(thread, "]");
    } else {
        ir_put(thread, "invoke ");
        put_call(thread, jump, operands);
        ir_put(thread, NEXT_LINE "to ");
        put_target(thread, targets[0]);
        ir_put(thread, " unwind ");
        put_target(thread, targets[1]);
    }
}

static void put_phi(IrThread *thread, const Instruction *phi, const Operand *operands)
{
    ir_put(thread, "phi ");
    ir_put_type(thread, type_of(thread, phi->result));
    ir_put(thread, " ");
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        if (i)
            ir_put(thread, ", ");
        ir_put(thread, "[ ");
        put_value(thread, operands[i].id);
        ir_put(thread, ", ");
        ir_put_block(thread, operands[i + 1].id);
        ir_put(thread, " ]");
    }
}

static void put_allocation(IrThread *thread, const Instruction *allocation, ValueId size)
{
    uint64_t count;
    ir_put(thread, allocation->opcode == OP_ALLOCA ? "alloca " : "malloc ");
    if (allocation->flags & FLAG_IN_ALLOCA)
        ir_put(thread, "inalloca ");
    ir_put_type(thread, thread->printer->types[type_of(thread, allocation->result)].element);
    if (!constant_integer(body_constant(thread->body, size), &count) || count != 1) {
        ir_put(thread, ", ");
        put_typed_value(thread, size);
    }
    ir_put_alignment(thread, ", align ", allocation->alignment);
}

static const char *const orderings[] = {"", " unordered", " monotonic", " acquire", " release", " acq_rel", " seq_cst"};

static void put_ordering(IrThread *thread, const Instruction *instruction)
{
    ir_put(thread, instruction->flags & FLAG_SINGLE_THREAD ? " singlethread" : "");
    ir_put_choice(thread, orderings, COUNT_OF(orderings), instruction->ordering_or_convention);
}

static void put_load_or_store(IrThread *thread, const Instruction *access, const Operand *operands)
{
    const bool is_volatile = access->flags & FLAG_VOLATILE, is_atomic = access->ordering_or_convention;
    if (is_volatile && thread->printer->is_old)
        ir_put(thread, "volatile ");
    if (access->opcode == OP_LOAD)
        ir_put(thread, "load ");
    else
        ir_put(thread, "store ");
    if (is_atomic)
        ir_put(thread, "atomic ");
    if (is_volatile && !thread->printer->is_old)
        ir_put(thread, "volatile ");
    put_typed_list(thread, operands, access->operand_count);
    if (is_atomic)
        put_ordering(thread, access);
    ir_put_alignment(thread, ", align ", access->alignment);
}

static void put_atomic(IrThread *thread, const Instruction *atomic, const Operand *operands)
{
    static const char *const updates[] = {"xchg ", "add ", "sub ", "and ",  "nand ", "or ",
                                          "xor ",  "max ", "min ", "umax ", "umin "};
    ir_put(thread, atomic->opcode == OP_ATOMIC_UPDATE ? "atomicrmw " : "cmpxchg ");
    ir_put(thread, atomic->flags & FLAG_WEAK ? "weak " : "");
    ir_put(thread, atomic->flags & FLAG_VOLATILE ? "volatile " : "");
    if (atomic->opcode == OP_ATOMIC_UPDATE)
        ir_put_choice(thread, updates, COUNT_OF(updates), atomic->variant);
    put_typed_list(thread, operands, atomic->operand_count);
    put_ordering(thread, atomic);
    if (atomic->opcode == OP_COMPARE_EXCHANGE)
        ir_put_choice(thread, orderings, COUNT_OF(orderings), atomic->variant);
}

static void put_landing_pad(IrThread *thread, const Instruction *pad, const Operand *operands)
{
    ir_put(thread, "landingpad ");
    ir_put_type(thread, type_of(thread, pad->result));
    ir_put(thread, " personality ");
    put_typed_value(thread, operands[0].id);
    ir_put(thread, pad->flags & FLAG_CLEANUP ? NEXT_LINE "cleanup" : "");
    for (uint32_t i = 1; i < pad->operand_count; i += 2) {
        ir_put(thread, operands[i].id ? NEXT_LINE "filter " : NEXT_LINE "catch ");
        put_typed_value(thread, operands[i + 1].id);
    }
}

/* Up to 2.5, vicmp and vfcmp gave a vector of wide integers. */
static void put_compare(IrThread *thread, const Instruction *compare, const Operand *operands)
{
    const Type *types = thread->printer->types, *result = &types[type_of(thread, compare->result)];
    if (result->kind == TYPE_VECTOR && types[result->element].size != 1)
        ir_put(thread, "v");
    ir_put_comparison(thread, compare->variant);
    put_pair(thread, operands);
}

static void put_with_result_type(IrThread *thread, const Instruction *instruction, ValueId value, const char *between)
{
    ir_put(thread, " ");
    put_typed_value(thread, value);
    ir_put(thread, between);
    ir_put_type(thread, type_of(thread, instruction->result));
}

/* A keyword and a list. */
static void put_plain(IrThread *thread, const Instruction *instruction, const Operand *operands)
{
    static const char *const words[] = {
        [OP_RETURN] = "ret ",
        [OP_UNWIND] = "unwind",
        [OP_RESUME] = "resume ",
        [OP_UNREACHABLE] = "unreachable",
        [OP_SELECT] = "select ",
        [OP_EXTRACT_ELEMENT] = "extractelement ",
        [OP_INSERT_ELEMENT] = "insertelement ",
        [OP_SHUFFLE] = "shufflevector ",
        [OP_EXTRACT_VALUE] = "extractvalue ",
        [OP_INSERT_VALUE] = "insertvalue ",
        [OP_FREE] = "free ",
    };
    ir_put_choice(thread, words, COUNT_OF(words), instruction->opcode);
    put_typed_list(thread, operands, instruction->operand_count);
    if (instruction->opcode == OP_RETURN && !instruction->operand_count)
        ir_put(thread, "void");
}

void ir_put_instruction(IrThread *thread, uint32_t block, const Instruction *instruction)
{
    const Operand *operands = body_operands(thread->body, instruction);
    ir_put(thread, "  ");
    if (instruction->result != NONE) {
        put_value(thread, instruction->result);
        ir_put(thread, " = ");
    }
    switch (instruction->opcode) {
    case OP_BRANCH:
    case OP_SWITCH:
    case OP_INDIRECT_BRANCH:
    case OP_INVOKE:
        put_jump(thread, block, instruction, operands);
        break;
    case OP_CALL:
        if (instruction->flags & (FLAG_TAIL | FLAG_MUST_TAIL))
            ir_put(thread, instruction->flags & FLAG_MUST_TAIL ? "musttail " : "tail ");
        ir_put(thread, "call ");
        put_call(thread, instruction, operands);
        break;
    case OP_BINARY:
        ir_put_binary_operator(thread, instruction->variant, instruction->flags, type_of(thread, instruction->result));
        put_pair(thread, operands);
        break;
    case OP_CAST:
        ir_put_cast_operator(thread, instruction->variant);
        put_with_result_type(thread, instruction, operands[0].id, " to ");
        break;
    case OP_VA_ARG:
        ir_put(thread, "va_arg");
        put_with_result_type(thread, instruction, operands[0].id, ", ");
        break;
    case OP_GEP:
        ir_put(thread, "getelementptr ");
        if (instruction->flags & FLAG_INBOUNDS)
            ir_put(thread, "inbounds ");
        put_typed_list(thread, operands, instruction->operand_count);
        break;
    case OP_COMPARE:
        put_compare(thread, instruction, operands);
        break;
    case OP_PHI:
        put_phi(thread, instruction, operands);
        break;
    case OP_ALLOCA:
    case OP_MALLOC:
        put_allocation(thread, instruction, operands[0].id);
        break;
    case OP_LOAD:
    case OP_STORE:
        put_load_or_store(thread, instruction, operands);
        break;
    case OP_FENCE:
        ir_put(thread, "fence");
        put_ordering(thread, instruction);
        break;
    case OP_COMPARE_EXCHANGE:
    case OP_ATOMIC_UPDATE:
        put_atomic(thread, instruction, operands);
        break;
    case OP_LANDING_PAD:
        put_landing_pad(thread, instruction, operands);
        break;
    default:
        put_plain(thread, instruction, operands);
    }
}
