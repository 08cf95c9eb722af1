#include "bitcode/constants.h"

enum { CODE_SET_TYPE = 1, CODE_INLINE_ASM_WITH_DIALECT = 23 };

static const uint8_t least_operands[] = {
    [CODE_SET_TYPE] = 1,
    [CONSTANT_INTEGER] = 1,
    [CONSTANT_WIDE_INTEGER] = 1,
    [CONSTANT_FLOAT] = 1,
    [CONSTANT_BINARY] = 3,
    [CONSTANT_CAST] = 3,
    [CONSTANT_GEP] = 2,
    [CONSTANT_SELECT] = 3,
    [CONSTANT_EXTRACT_ELEMENT] = 3,
    [CONSTANT_INSERT_ELEMENT] = 3,
    [CONSTANT_SHUFFLE] = 3,
    [CONSTANT_COMPARE] = 4,
    [CONSTANT_INLINE_ASM] = 3,
    [CONSTANT_RESIZING_SHUFFLE] = 4,
    [CONSTANT_INBOUNDS_GEP] = 2,
    [CONSTANT_BLOCK_ADDRESS] = 3,
    [CONSTANT_DATA] = 1,
};

/* Until a record sets another, constants are 32-bit integers. */
static TypeId initial_type(const TypeTable *types)
{
    TypeId id = 0;
    while (id < types->count && !(types->items[id].kind == TYPE_INTEGER && types->items[id].size == 32))
        id++;
    return id;
}

static Constant make_constant(const BitReader *reader, ConstantKind kind, TypeId type, Arena *arena)
{
    Constant constant = {.kind = kind, .type = type, .integer = 0};
    if (kind == CONSTANT_INTEGER) {
        constant.integer = unfold_sign(reader->operands.items[0]);
    } else if (kind > CONSTANT_INTEGER) {
        uint64_t *operands = COPY_ARRAY(arena, reader->operands.items, reader->operands.count);
        for (size_t i = 0; kind == CONSTANT_WIDE_INTEGER && i < reader->operands.count; i++)
            operands[i] = unfold_sign(operands[i]);
        constant.count = reader->operands.count;
        /* 3.5 puts the type of an element's index before the index, which knows its type anyway. */
        if ((kind == CONSTANT_EXTRACT_ELEMENT || kind == CONSTANT_INSERT_ELEMENT) && constant.count == 4)
            operands[2] = operands[--constant.count];
        constant.operands = operands;
    }
    return constant;
}

void constants_read(ConstantList *list, const TypeTable *types, BitReader *reader, BlockPlace place, Arena *arena)
{
    BitBlock block = bit_block_open(reader, place);
    TypeId type = NONE;
    while (bit_block_next_record(&block)) {
        const uint32_t code = reader->code == CODE_INLINE_ASM_WITH_DIALECT ? CONSTANT_INLINE_ASM : reader->code;
        if (!code || code >= COUNT_OF(least_operands) || reader->operands.count < least_operands[code]) {
            bit_block_damaged(&block, "a constant is malformed");
        } else if (code == CODE_SET_TYPE) {
            type = type_checked(types, reader->operands.items[0]);
        } else {
            type = type == NONE ? initial_type(types) : type;
            if (type == types->count)
                bit_block_damaged(&block, "a constant has a type that does not exist");
            VEC_PUSH(reader->arena, *list) = make_constant(reader, (ConstantKind)code, type, arena);
        }
    }
}
