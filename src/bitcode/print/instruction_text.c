#include "bitcode/print/state.h"

enum { FIRST_ARM_CONVENTION = 66, MSP430_CONVENTION = 69 };

#define NEXT_LINE "\n          "

/* The decoder has checked the values of instructions. */
static inline void put_value(IrLane *lane, ValueId value)
{
    const Words *shared = &lane->printer->value_words;
    if (value >= lane->body->first_argument)
        put_word(lane, &lane->locals, value - lane->body->first_argument);
    else if (shared->spans.items[value].length)
        put_word(lane, shared, value);
    else
        ir_put_any_value(lane, value, false);
}

static inline TypeId type_of(const IrLane *lane, ValueId value)
{
    return lane->body->types.items[value];
}

/* This is most of all text, so a short type and a short value share one test for room. */
static inline void put_typed_value(IrLane *lane, ValueId value)
{
    const bool is_local = value >= lane->body->first_argument;
    const Words *types = &lane->printer->type_words, *values = is_local ? &lane->locals : &lane->printer->value_words;
    const Span type = types->spans.items[type_of(lane, value)];
    const Span name = values->spans.items[is_local ? value - lane->body->first_argument : value];
    if (type.length > IR_WORD_PADDING || name.length - 1 >= IR_WORD_PADDING) {
        ir_put_any_value(lane, value, true);
        return;
    }
    char *place = writer_reserve(&lane->draft.text, 2 * IR_WORD_PADDING + 1);
    const char *type_text = types->text.data + type.start, *name_text = values->text.data + name.start;
    lane->draft.text.length += type.length + 1 + name.length;
    memcpy(place, type_text, IR_WORD_PADDING);
    place[type.length] = ' ';
    memcpy(place + type.length + 1, name_text, IR_WORD_PADDING);
}

static void put_target(IrLane *lane, uint32_t block)
{
    ir_put(lane, "label ");
    ir_put_block(lane, block);
}

/* Values with their types, and plain numbers. */
static void put_typed_list(IrLane *lane, const Operand *operands, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            ir_put(lane, ", ");
        if (operands[i].kind == OPERAND_NUMBER)
            ir_put_number(lane, operands[i].id);
        else
            put_typed_value(lane, operands[i].id);
    }
}

static void put_pair(IrLane *lane, const Operand *operands)
{
    ir_put(lane, " ");
    put_typed_value(lane, operands[0].id);
    ir_put(lane, ", ");
    put_value(lane, operands[1].id);
}

static void put_argument(IrLane *lane, Operand argument, uint32_t attributes, uint32_t number)
{
    if (argument.kind == OPERAND_VALUE)
        ir_put_type(lane, type_of(lane, argument.id));
    else
        ir_put(lane, argument.kind == OPERAND_BLOCK ? "label" : "metadata");
    if (attributes)
        ir_put_attributes(lane, attributes, number, " ", "");
    ir_put(lane, " ");
    if (argument.kind == OPERAND_VALUE)
        put_value(lane, argument.id);
    else if (argument.kind == OPERAND_BLOCK)
        ir_put_block(lane, argument.id);
    else
        ir_put_metadata(lane, argument.id);
}

static void put_call(IrLane *lane, const Instruction *call, const Operand *operands)
{
    const uint32_t convention = call->ordering_or_convention;
    if (convention) {
        ir_put_convention(lane, convention);
        const bool has_stray_space =
            lane->printer->is_old && convention >= FIRST_ARM_CONVENTION && convention <= MSP430_CONVENTION;
        ir_put(lane, has_stray_space ? "  " : " ");
    }
    ir_put_attributes(lane, call->attributes, ATTRIBUTES_OF_RESULT, "", " ");
    /* The result's type stands for the callee's wherever the arguments tell the rest. */
    const Type *types = lane->printer->types;
    const TypeId callee = type_of(lane, operands[0].id);
    const Type *signature = &types[types[callee].element], *result = &types[signature->element];
    const bool needs_whole_type =
        signature->is_variadic || (result->kind == TYPE_POINTER && types[result->element].kind == TYPE_FUNCTION);
    ir_put_type(lane, needs_whole_type ? callee : signature->element);
    ir_put(lane, " ");
    put_value(lane, operands[0].id);
    ir_put(lane, "(");
    for (uint32_t i = 1; i < call->operand_count; i++) {
        if (i > 1)
            ir_put(lane, ", ");
        put_argument(lane, operands[i], call->attributes, i);
    }
    ir_put(lane, ")");
    if (call->attributes)
        ir_put_function_attributes(lane, call->attributes);
}

static void put_switch(IrLane *lane, const Operand *operands, const uint32_t *targets, uint32_t count)
{
    ir_put(lane, "switch ");
    put_typed_value(lane, operands[0].id);
    ir_put(lane, ", ");
    put_target(lane, targets[0]);
    ir_put(lane, " [");
    for (uint32_t i = 1; i < count; i++) {
        ir_put(lane, "\n    ");
        if (operands[i].kind == OPERAND_CASE) {
            const Constant *value = &lane->body->cases.items[operands[i].id];
            ir_put_type(lane, value->type);
            ir_put(lane, " ");
            ir_put_constant(lane, value);
        } else {
            put_typed_value(lane, operands[i].id);
        }
        ir_put(lane, ", ");
        put_target(lane, targets[i]);
    }
    ir_put(lane, "\n  ]");
}

static void put_targets(IrLane *lane, const uint32_t *targets, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            ir_put(lane, ", ");
        put_target(lane, targets[i]);
    }
}

static void put_jump(IrLane *lane, uint32_t block, const Instruction *jump, const Operand *operands)
{
    const BodyBlock *blocks = lane->body->blocks.items;
    const uint32_t count = blocks[block + 1].first_successor - blocks[block].first_successor;
    const uint32_t *targets = count ? &lane->body->successors.items[blocks[block].first_successor] : &count;
    if (jump->opcode == OP_BRANCH) {
        ir_put(lane, "br ");
        if (jump->operand_count) {
            put_typed_value(lane, operands[0].id);
            ir_put(lane, ", ");
        }
        put_targets(lane, targets, count);
    } else if (jump->opcode == OP_SWITCH) {
        put_switch(lane, operands, targets, count);
    } else if (jump->opcode == OP_INDIRECT_BRANCH) {
        ir_put(lane, "indirectbr ");
        put_typed_value(lane, operands[0].id);
        ir_put(lane, ", [");
        put_targets(lane, targets, count);
        ir_put(lane, "]");
    } else {
        ir_put(lane, "invoke ");
        put_call(lane, jump, operands);
        ir_put(lane, NEXT_LINE "to ");
        put_target(lane, targets[0]);
        ir_put(lane, " unwind ");
        put_target(lane, targets[1]);
    }
}

static void put_phi(IrLane *lane, const Instruction *phi, const Operand *operands)
{
    ir_put(lane, "phi ");
    ir_put_type(lane, type_of(lane, phi->result));
    ir_put(lane, " ");
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        if (i)
            ir_put(lane, ", ");
        ir_put(lane, "[ ");
        put_value(lane, operands[i].id);
        ir_put(lane, ", ");
        ir_put_block(lane, operands[i + 1].id);
        ir_put(lane, " ]");
    }
}

static void put_allocation(IrLane *lane, const Instruction *allocation, ValueId size)
{
    uint64_t count;
    ir_put(lane, allocation->opcode == OP_ALLOCA ? "alloca " : "malloc ");
    if (allocation->flags & FLAG_IN_ALLOCA)
        ir_put(lane, "inalloca ");
    ir_put_type(lane, lane->printer->types[type_of(lane, allocation->result)].element);
    if (!constant_integer(body_constant(lane->body, size), &count) || count != 1) {
        ir_put(lane, ", ");
        put_typed_value(lane, size);
    }
    ir_put_alignment(lane, ", align ", allocation->alignment);
}

static const char *const orderings[] = {"", " unordered", " monotonic", " acquire", " release", " acq_rel", " seq_cst"};

static void put_ordering(IrLane *lane, const Instruction *instruction)
{
    ir_put(lane, instruction->flags & FLAG_SINGLE_THREAD ? " singlethread" : "");
    ir_put_choice(lane, orderings, COUNT_OF(orderings), instruction->ordering_or_convention);
}

static void put_load_or_store(IrLane *lane, const Instruction *access, const Operand *operands)
{
    const bool is_volatile = access->flags & FLAG_VOLATILE, is_atomic = access->ordering_or_convention;
    if (is_volatile && lane->printer->is_old)
        ir_put(lane, "volatile ");
    if (access->opcode == OP_LOAD)
        ir_put(lane, "load ");
    else
        ir_put(lane, "store ");
    if (is_atomic)
        ir_put(lane, "atomic ");
    if (is_volatile && !lane->printer->is_old)
        ir_put(lane, "volatile ");
    put_typed_list(lane, operands, access->operand_count);
    if (is_atomic)
        put_ordering(lane, access);
    ir_put_alignment(lane, ", align ", access->alignment);
}

static void put_atomic(IrLane *lane, const Instruction *atomic, const Operand *operands)
{
    static const char *const updates[] = {"xchg ", "add ", "sub ", "and ",  "nand ", "or ",
                                          "xor ",  "max ", "min ", "umax ", "umin "};
    ir_put(lane, atomic->opcode == OP_ATOMIC_UPDATE ? "atomicrmw " : "cmpxchg ");
    ir_put(lane, atomic->flags & FLAG_WEAK ? "weak " : "");
    ir_put(lane, atomic->flags & FLAG_VOLATILE ? "volatile " : "");
    if (atomic->opcode == OP_ATOMIC_UPDATE)
        ir_put_choice(lane, updates, COUNT_OF(updates), atomic->variant);
    put_typed_list(lane, operands, atomic->operand_count);
    put_ordering(lane, atomic);
    if (atomic->opcode == OP_COMPARE_EXCHANGE)
        ir_put_choice(lane, orderings, COUNT_OF(orderings), atomic->variant);
}

static void put_landing_pad(IrLane *lane, const Instruction *pad, const Operand *operands)
{
    ir_put(lane, "landingpad ");
    ir_put_type(lane, type_of(lane, pad->result));
    ir_put(lane, " personality ");
    put_typed_value(lane, operands[0].id);
    ir_put(lane, pad->flags & FLAG_CLEANUP ? NEXT_LINE "cleanup" : "");
    for (uint32_t i = 1; i < pad->operand_count; i += 2) {
        ir_put(lane, operands[i].id ? NEXT_LINE "filter " : NEXT_LINE "catch ");
        put_typed_value(lane, operands[i + 1].id);
    }
}

/* Up to 2.5, vicmp and vfcmp gave a vector of wide integers. */
static void put_compare(IrLane *lane, const Instruction *compare, const Operand *operands)
{
    const Type *types = lane->printer->types, *result = &types[type_of(lane, compare->result)];
    if (result->kind == TYPE_VECTOR && types[result->element].size != 1)
        ir_put(lane, "v");
    ir_put_comparison(lane, compare->variant);
    put_pair(lane, operands);
}

static void put_with_result_type(IrLane *lane, const Instruction *instruction, ValueId value, const char *between)
{
    ir_put(lane, " ");
    put_typed_value(lane, value);
    ir_put(lane, between);
    ir_put_type(lane, type_of(lane, instruction->result));
}

/* A keyword and a list. */
static void put_plain(IrLane *lane, const Instruction *instruction, const Operand *operands)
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
    ir_put_choice(lane, words, COUNT_OF(words), instruction->opcode);
    put_typed_list(lane, operands, instruction->operand_count);
    if (instruction->opcode == OP_RETURN && !instruction->operand_count)
        ir_put(lane, "void");
}

void ir_put_instruction(IrLane *lane, uint32_t block, const Instruction *instruction)
{
    const Operand *operands = body_operands(lane->body, instruction);
    ir_put(lane, "  ");
    if (instruction->result != NONE) {
        put_value(lane, instruction->result);
        ir_put(lane, " = ");
    }
    switch (instruction->opcode) {
    case OP_BRANCH:
    case OP_SWITCH:
    case OP_INDIRECT_BRANCH:
    case OP_INVOKE:
        put_jump(lane, block, instruction, operands);
        break;
    case OP_CALL:
        if (instruction->flags & (FLAG_TAIL | FLAG_MUST_TAIL))
            ir_put(lane, instruction->flags & FLAG_MUST_TAIL ? "musttail " : "tail ");
        ir_put(lane, "call ");
        put_call(lane, instruction, operands);
        break;
    case OP_BINARY:
        ir_put_binary_operator(lane, instruction->variant, instruction->flags, type_of(lane, instruction->result));
        put_pair(lane, operands);
        break;
    case OP_CAST:
        ir_put_cast_operator(lane, instruction->variant);
        put_with_result_type(lane, instruction, operands[0].id, " to ");
        break;
    case OP_VA_ARG:
        ir_put(lane, "va_arg");
        put_with_result_type(lane, instruction, operands[0].id, ", ");
        break;
    case OP_GEP:
        ir_put(lane, "getelementptr ");
        if (instruction->flags & FLAG_INBOUNDS)
            ir_put(lane, "inbounds ");
        put_typed_list(lane, operands, instruction->operand_count);
        break;
    case OP_COMPARE:
        put_compare(lane, instruction, operands);
        break;
    case OP_PHI:
        put_phi(lane, instruction, operands);
        break;
    case OP_ALLOCA:
    case OP_MALLOC:
        put_allocation(lane, instruction, operands[0].id);
        break;
    case OP_LOAD:
    case OP_STORE:
        put_load_or_store(lane, instruction, operands);
        break;
    case OP_FENCE:
        ir_put(lane, "fence");
        put_ordering(lane, instruction);
        break;
    case OP_COMPARE_EXCHANGE:
    case OP_ATOMIC_UPDATE:
        put_atomic(lane, instruction, operands);
        break;
    case OP_LANDING_PAD:
        put_landing_pad(lane, instruction, operands);
        break;
    default:
        put_plain(lane, instruction, operands);
    }
}
