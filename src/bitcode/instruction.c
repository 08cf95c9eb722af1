#include "bitcode/instruction.h"

#include "bitcode/instruction_codes.h"

enum { CASE_RANGES_MAGIC = 0x4b5, CALL_IS_TAIL = 1, CALL_MUST_BE_TAIL = 1 << 14, ALIGNMENT_MARKS_IN_ALLOCA = 1 << 5 };

/* One record being read. Running out of operands yields zeros and sets `malformed`. A record never gives more operands
 * than it has, so `out` needs no check. */
typedef struct {
    InstructionDecoder *decoder;
    Instruction *instruction;
    const Type *types;
    const uint64_t *next, *end;
    Operand *out;
    bool malformed;
} Parse;

/* Inlining all of these lets the compiler keep a Parse in registers. */
#define STEP static inline __attribute__((always_inline))

STEP size_t remaining(const Parse *parse)
{
    return (size_t)(parse->end - parse->next);
}

STEP uint64_t take(Parse *parse)
{
    if (parse->next < parse->end)
        return *parse->next++;
    parse->malformed = true;
    return 0;
}

STEP TypeId take_type(Parse *parse)
{
    return type_checked(parse->decoder->types, take(parse));
}

STEP void add_operand(Parse *parse, OperandKind kind, uint32_t id)
{
    if (!parse->malformed)
        *parse->out++ = (Operand){.kind = kind, .id = id};
}

STEP ValueId add_value(Parse *parse, ValueId value)
{
    parse->decoder->values_needed = MAX(parse->decoder->values_needed, (uint64_t)value + 1);
    add_operand(parse, OPERAND_VALUE, value);
    return value;
}

STEP uint32_t absolute(const Parse *parse, uint64_t operand)
{
    return parse->decoder->relative ? parse->decoder->value_count - (uint32_t)operand : (uint32_t)operand;
}

STEP ValueId take_value(Parse *parse)
{
    return add_value(parse, absolute(parse, take(parse)));
}

/* For these two, the record states a value's type only when the value comes later. */
STEP void take_typed_value(Parse *parse)
{
    if (take_value(parse) >= parse->decoder->value_count)
        take_type(parse);
}

STEP TypeId take_type_of_value(Parse *parse)
{
    InstructionDecoder *decoder = parse->decoder;
    const ValueId value = take_value(parse);
    if (value >= decoder->value_count)
        return take_type(parse);
    if (decoder->body->types.items[value] != TYPE_UNREAD)
        return decoder->body->types.items[value];
    decoder->awaited = value;
    return decoder->types->count;
}

STEP uint32_t take_block(Parse *parse)
{
    const uint64_t block = take(parse);
    parse->malformed |= block >= parse->decoder->body->block_count;
    return (uint32_t)block;
}

STEP void take_successor(Parse *parse)
{
    const uint32_t block = take_block(parse);
    VEC_PUSH(parse->decoder->arena, parse->decoder->body->successors) = block;
}

STEP void swap_operands(Parse *parse, ptrdiff_t a, ptrdiff_t b)
{
    if (!parse->malformed) {
        const Operand first = parse->out[a];
        parse->out[a] = parse->out[b];
        parse->out[b] = first;
    }
}

STEP bool has_fields(const Type *type)
{
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

STEP TypeId member_type(const Parse *parse, TypeId aggregate, uint64_t index)
{
    const Type *type = &parse->types[aggregate];
    return has_fields(type) && index < type->member_count ? type->members[index] : type->element;
}

/* A vector of struct indices holds the same index throughout. */
static uint64_t struct_index(const Body *body, ValueId value)
{
    const Constant *constant = body_constant(body, value);
    if (constant && constant->kind == CONSTANT_DATA)
        return constant->operands[0];
    if (constant && constant->kind == CONSTANT_AGGREGATE && constant->count)
        constant = body_constant(body, constant->operands[0]);
    uint64_t index = UINT64_MAX;
    constant_integer(constant, &index);
    return index;
}

STEP TypeId decode_gep(Parse *parse)
{
    const TypeTable *table = parse->decoder->types;
    const Type *base = &parse->types[take_type_of_value(parse)];
    const Type *pointer = base->kind == TYPE_VECTOR ? &parse->types[base->element] : base;
    TypeId pointee = pointer->element;
    for (bool first = true; remaining(parse); first = false) {
        take_typed_value(parse);
        const bool in_struct = has_fields(&parse->types[pointee]) && !parse->malformed;
        if (!first)
            pointee =
                member_type(parse, pointee, in_struct ? struct_index(parse->decoder->body, parse->out[-1].id) : 0);
    }
    const TypeId result =
        pointer->size ? types_find(table, TYPE_POINTER, pointee, pointer->size) : parse->types[pointee].pointer;
    return base == pointer ? result : types_find(table, TYPE_VECTOR, result, base->size);
}

STEP TypeId take_indices(Parse *parse, TypeId type)
{
    while (remaining(parse)) {
        const uint64_t index = take(parse);
        add_operand(parse, OPERAND_NUMBER, (uint32_t)index);
        type = member_type(parse, type, index);
    }
    return type;
}

/* On vectors the old record is vicmp or vfcmp, whose elements are integers as wide as the operands'. */
static TypeId old_vector_comparison_type(const TypeTable *table, const Type *vector)
{
    const Type *element = &table->items[vector->element];
    uint64_t width = element->size;
    if (element->kind == TYPE_FLOAT || element->kind == TYPE_DOUBLE)
        width = element->kind == TYPE_FLOAT ? 32 : 64;
    for (TypeId id = 0; id < table->count; id++)
        if (table->items[id].kind == TYPE_INTEGER && table->items[id].size == width)
            return types_find(table, TYPE_VECTOR, id, vector->size);
    return table->count;
}

STEP TypeId decode_compare(Parse *parse, bool is_old)
{
    const TypeTable *table = parse->decoder->types;
    const Type *type = &parse->types[take_type_of_value(parse)];
    take_value(parse);
    parse->instruction->variant = (uint8_t)take(parse);
    if (type->kind != TYPE_VECTOR)
        return table->boolean;
    const TypeId booleans = types_find(table, TYPE_VECTOR, table->boolean, type->size);
    return is_old && booleans == table->count ? old_vector_comparison_type(table, type) : booleans;
}

STEP TypeId decode_select(Parse *parse, bool is_old)
{
    const TypeId type = take_type_of_value(parse);
    take_value(parse);
    if (is_old)
        take_value(parse);
    else
        take_typed_value(parse);
    swap_operands(parse, -1, -2);
    swap_operands(parse, -2, -3);
    return type;
}

STEP TypeId decode_shuffle(Parse *parse)
{
    const TypeId element = parse->types[take_type_of_value(parse)].element;
    take_value(parse);
    return types_find(parse->decoder->types, TYPE_VECTOR, element, parse->types[take_type_of_value(parse)].size);
}

STEP TypeId decode_phi(Parse *parse)
{
    const TypeId type = take_type(parse);
    while (remaining(parse)) {
        const uint64_t operand = take(parse);
        add_value(parse, absolute(parse, parse->decoder->relative ? unfold_sign(operand) : operand));
        add_operand(parse, OPERAND_BLOCK, take_block(parse));
    }
    return type;
}

STEP TypeId take_callee_and_arguments(Parse *parse)
{
    const Type *signature = &parse->types[parse->types[take_type_of_value(parse)].element];
    parse->malformed |= signature->kind != TYPE_FUNCTION || signature->member_count > remaining(parse);
    for (uint32_t i = 0; !parse->malformed && i < signature->member_count; i++) {
        const TypeKind kind = parse->types[signature->members[i]].kind;
        if (kind == TYPE_METADATA)
            add_operand(parse, OPERAND_METADATA, absolute(parse, take(parse)));
        else if (kind == TYPE_LABEL)
            add_operand(parse, OPERAND_BLOCK, take_block(parse));
        else
            take_value(parse);
    }
    while (signature->is_variadic && remaining(parse))
        take_typed_value(parse);
    return result_of_call(parse->types, signature);
}

STEP TypeId decode_call(Parse *parse, bool is_invoke)
{
    parse->instruction->attributes = (uint32_t)take(parse);
    const uint32_t convention = (uint32_t)take(parse);
    if (is_invoke) {
        parse->instruction->ordering_or_convention = convention;
        take_successor(parse);
        take_successor(parse);
    } else {
        parse->instruction->ordering_or_convention = (convention & ~(uint32_t)CALL_MUST_BE_TAIL) >> 1;
        parse->instruction->flags |= convention & CALL_IS_TAIL ? FLAG_TAIL : 0;
        parse->instruction->flags |= convention & CALL_MUST_BE_TAIL ? FLAG_MUST_TAIL : 0;
    }
    return take_callee_and_arguments(parse);
}

STEP Constant take_case_value(Parse *parse, TypeId type)
{
    if (parse->types[type].size <= 64)
        return (Constant){.kind = CONSTANT_INTEGER, .type = type, .integer = unfold_sign(take(parse))};
    const uint64_t stated = take(parse);
    parse->malformed |= !stated || stated > remaining(parse);
    const size_t count = parse->malformed ? 0 : (size_t)stated;
    uint64_t *words = NEW_RAW_ARRAY(parse->decoder->scratch, uint64_t, count);
    for (size_t i = 0; i < count; i++)
        words[i] = unfold_sign(take(parse));
    return (Constant){.kind = CONSTANT_WIDE_INTEGER, .type = type, .count = count, .operands = words};
}

/* A case may list values and ranges, though no compiler wrote more than one value. Like LLVM, this keeps the first. */
STEP void take_ranged_case(Parse *parse, TypeId type)
{
    Body *body = parse->decoder->body;
    const uint64_t items = take(parse);
    parse->malformed |= !items;
    for (uint64_t item = 0; item < items && !parse->malformed; item++) {
        const bool is_single = take(parse);
        const Constant low = take_case_value(parse, type);
        if (!is_single)
            take_case_value(parse, type);
        if (!item) {
            add_operand(parse, OPERAND_CASE, (uint32_t)body->cases.count);
            VEC_PUSH(parse->decoder->arena, body->cases) = low;
        }
    }
}

STEP void decode_switch(Parse *parse)
{
    const bool has_ranges = remaining(parse) && *parse->next >> 16 == CASE_RANGES_MAGIC;
    parse->next += has_ranges;
    const TypeId type = take_type(parse);
    take_value(parse);
    take_successor(parse);
    for (uint64_t cases = has_ranges ? take(parse) : remaining(parse) / 2; cases && !parse->malformed; cases--) {
        if (has_ranges)
            take_ranged_case(parse, type);
        else
            add_value(parse, (ValueId)take(parse));
        take_successor(parse);
    }
}

STEP void decode_terminator(Parse *parse, uint32_t code)
{
    if (code == CODE_BRANCH) {
        take_successor(parse);
        if (remaining(parse)) {
            take_successor(parse);
            take_value(parse);
        }
    } else if (code == CODE_SWITCH) {
        decode_switch(parse);
    } else if (code == CODE_INDIRECT_BRANCH) {
        take_type(parse);
        take_value(parse);
        while (remaining(parse))
            take_successor(parse);
    } else if (code == CODE_RETURN) {
        while (remaining(parse))
            take_typed_value(parse);
    } else if (code == CODE_RESUME) {
        take_typed_value(parse);
    }
}

STEP void take_volatility(Parse *parse)
{
    parse->instruction->flags |= take(parse) ? FLAG_VOLATILE : 0;
}

STEP void take_ordering(Parse *parse)
{
    parse->instruction->ordering_or_convention = (uint32_t)take(parse);
    parse->instruction->flags |= take(parse) ? 0 : FLAG_SINGLE_THREAD;
}

STEP void take_access(Parse *parse, bool is_atomic)
{
    parse->instruction->alignment = (uint8_t)take(parse);
    take_volatility(parse);
    if (is_atomic)
        take_ordering(parse);
}

STEP TypeId decode_allocation(Parse *parse)
{
    const TypeId type = take_type(parse);
    if (remaining(parse) == 3)
        take_type(parse); /* of the size, from 2.8 on */
    add_value(parse, (ValueId)take(parse));
    const uint64_t alignment = take(parse);
    parse->instruction->alignment = (uint8_t)(alignment & ~(uint64_t)ALIGNMENT_MARKS_IN_ALLOCA);
    if (alignment & ALIGNMENT_MARKS_IN_ALLOCA)
        parse->instruction->flags = FLAG_IN_ALLOCA;
    return type;
}

STEP TypeId decode_atomic(Parse *parse, uint32_t code)
{
    const TypeId type = parse->types[take_type_of_value(parse)].element;
    take_value(parse);
    if (code == CODE_COMPARE_EXCHANGE)
        take_value(parse);
    else
        parse->instruction->variant = (uint8_t)take(parse);
    take_volatility(parse);
    take_ordering(parse);
    if (code != CODE_COMPARE_EXCHANGE || !remaining(parse))
        return type;
    parse->instruction->variant = (uint8_t)take(parse);
    if (!remaining(parse))
        return type;
    /* The result gained its boolean when the record gained this operand. */
    parse->instruction->flags |= take(parse) ? FLAG_WEAK : 0;
    return types_find(parse->decoder->types, TYPE_STRUCT, type, 0);
}

STEP TypeId decode_landing_pad(Parse *parse)
{
    const TypeId type = take_type(parse);
    take_typed_value(parse);
    parse->instruction->flags = take(parse) ? FLAG_CLEANUP : 0;
    for (uint64_t clauses = take(parse); clauses && !parse->malformed; clauses--) {
        add_operand(parse, OPERAND_NUMBER, (uint32_t)take(parse));
        take_typed_value(parse);
    }
    return type;
}

/* 3.5 lets the index have any width, so it states the type of one that comes later. */
STEP void take_element_index(Parse *parse)
{
    take_value(parse);
    if (remaining(parse))
        take_type(parse);
}

/* The instructions that start with a typed value and go on from there. */
STEP TypeId decode_with_subject(Parse *parse, uint32_t code)
{
    Instruction *instruction = parse->instruction;
    TypeId type = take_type_of_value(parse);
    switch (code) {
    case CODE_LOAD:
    case CODE_ATOMIC_LOAD:
        take_access(parse, code == CODE_ATOMIC_LOAD);
        return parse->types[type].element;
    case CODE_STORE:
    case CODE_ATOMIC_STORE:
    case CODE_OLD_STORE:
        take_value(parse);
        if (code != CODE_OLD_STORE)
            swap_operands(parse, -1, -2);
        take_access(parse, code == CODE_ATOMIC_STORE);
        return NONE;
    case CODE_BINARY:
        take_value(parse);
        instruction->variant = (uint8_t)take(parse);
        instruction->flags = remaining(parse) ? (uint8_t)take(parse) : 0;
        return type;
    case CODE_CAST:
        type = take_type(parse);
        instruction->variant = (uint8_t)take(parse);
        return type;
    case CODE_EXTRACT_ELEMENT:
        take_element_index(parse);
        return parse->types[type].element;
    case CODE_INSERT_ELEMENT:
        take_value(parse);
        take_element_index(parse);
        return type;
    case CODE_INSERT_VALUE:
        take_typed_value(parse);
        take_indices(parse, type);
        return type;
    case CODE_EXTRACT_VALUE:
    case CODE_GET_RESULT:
        return take_indices(parse, type);
    default:
        return NONE;
    }
}

/* Returns the type of the result, or NONE. */
STEP TypeId decode_operands(Parse *parse, uint32_t code)
{
    switch (code) {
    case CODE_LOAD:
        return decode_with_subject(parse, CODE_LOAD);
    case CODE_STORE:
        return decode_with_subject(parse, CODE_STORE);
    case CODE_INBOUNDS_GEP:
    case CODE_GEP:
        return decode_gep(parse);
    case CODE_CALL:
    case CODE_OLD_CALL:
    case CODE_INVOKE:
        return decode_call(parse, code == CODE_INVOKE);
    case CODE_COMPARE:
    case CODE_OLD_COMPARE:
        return decode_compare(parse, code == CODE_OLD_COMPARE);
    case CODE_SELECT:
    case CODE_OLD_SELECT:
        return decode_select(parse, code == CODE_OLD_SELECT);
    case CODE_SHUFFLE:
        return decode_shuffle(parse);
    case CODE_PHI:
        return decode_phi(parse);
    case CODE_ALLOCA:
    case CODE_MALLOC:
        return decode_allocation(parse);
    case CODE_COMPARE_EXCHANGE:
    case CODE_ATOMIC_UPDATE:
        return decode_atomic(parse, code);
    case CODE_LANDING_PAD:
        return decode_landing_pad(parse);
    case CODE_VA_ARG:
        take_type(parse);
        take_value(parse);
        return take_type(parse);
    case CODE_FENCE:
        take_ordering(parse);
        return NONE;
    case CODE_RETURN:
    case CODE_BRANCH:
    case CODE_SWITCH:
    case CODE_INDIRECT_BRANCH:
    case CODE_UNWIND:
    case CODE_RESUME:
    case CODE_UNREACHABLE:
        decode_terminator(parse, code);
        return NONE;
    default:
        return decode_with_subject(parse, code);
    }
}

InstructionOutcome instruction_decode(InstructionDecoder *decoder, const BitReader *reader, Instruction *instruction,
                                      TypeId *type)
{
    const uint32_t code = reader->code;
    if (code >= COUNT_OF(instruction_of_code) || !(INSTRUCTION_CODES & CODE_BIT(code)))
        return INSTRUCTION_UNKNOWN;
    Body *body = decoder->body;
    VEC_RESERVE(decoder->arena, body->operands, reader->operands.count + 1);
    Operand *const first = body->operands.items + body->operands.count;
    *instruction = instruction_of_code[code];
    instruction->first_operand = (uint32_t)body->operands.count;
    decoder->awaited = NONE;
    Parse parse = {.decoder = decoder,
                   .instruction = instruction,
                   .types = decoder->types->items,
                   .next = reader->operands.items,
                   .end = reader->operands.items + reader->operands.count,
                   .out = first};
    *type = decode_operands(&parse, code);
    if (parse.malformed || remaining(&parse))
        return INSTRUCTION_MALFORMED;
    instruction->operand_count = (uint32_t)(parse.out - first);
    body->operands.count += instruction->operand_count;
    if (decoder->awaited != NONE)
        return INSTRUCTION_AWAITS_TYPE;
    return *type == decoder->types->count ? INSTRUCTION_MALFORMED : INSTRUCTION_READ;
}
