#include "bitcode/types.h"

#include "bitcode/codes.h"

enum {
    CODE_COUNT = 1,
    CODE_OLD_FUNCTION = 9,  /* with an unused operand */
    CODE_OLD_STRUCT = 10,   /* half in the new table */
    CODE_MMX_OR_UNION = 17, /* 2.7's unions have members, and MMX, which came later, has none */
    CODE_STRUCT = 18,
    CODE_STRUCT_NAME = 19,
    CODE_IDENTIFIED_STRUCT = 20,
    MOST_TYPES = 1 << 24,
    WIDEST_INTEGER = (1 << 23) - 1,
};

static const struct {
    TypeKind kind;
    uint8_t least_operands;
} records[] = {
    [2] = {TYPE_VOID},       [3] = {TYPE_FLOAT},      [4] = {TYPE_DOUBLE},       [5] = {TYPE_LABEL},
    [6] = {TYPE_OPAQUE},     [7] = {TYPE_INTEGER, 1}, [8] = {TYPE_POINTER, 1},   [9] = {TYPE_FUNCTION, 3},
    [10] = {TYPE_HALF},      [11] = {TYPE_ARRAY, 2},  [12] = {TYPE_VECTOR, 2},   [13] = {TYPE_X86_FP80},
    [14] = {TYPE_FP128},     [15] = {TYPE_PPC_FP128}, [16] = {TYPE_METADATA},    [17] = {TYPE_X86_MMX},
    [18] = {TYPE_STRUCT, 1}, [20] = {TYPE_STRUCT, 1}, [21] = {TYPE_FUNCTION, 2},
};

/* Types may refer ahead, so references are checked against the highest one when the table is complete. */
static TypeId refer(uint64_t id, uint64_t *highest)
{
    *highest = MAX(*highest, id);
    return (TypeId)id;
}

static void read_members(Type *type, const BitReader *reader, size_t first, uint64_t *highest)
{
    type->member_count = (uint32_t)(reader->operands.count - first);
    TypeId *members = NEW_RAW_ARRAY(reader->arena, TypeId, type->member_count);
    for (size_t i = 0; i < type->member_count; i++)
        members[i] = refer(reader->operands.items[first + i], highest);
    type->members = members;
}

static Type read_type(const BitReader *reader, bool is_old, uint64_t *highest)
{
    const uint32_t code = is_old && reader->code == CODE_OLD_STRUCT ? CODE_STRUCT : reader->code;
    Type type = {.element = NONE};
    if (code >= COUNT_OF(records) || reader->operands.count < records[code].least_operands)
        return type;
    const uint64_t *operands = reader->operands.items;
    type.kind = records[code].kind;
    type.is_identified = !is_old && (code == CODE_IDENTIFIED_STRUCT || type.kind == TYPE_OPAQUE);
    if (is_old && code == CODE_MMX_OR_UNION && reader->operands.count) {
        type.kind = TYPE_UNION;
        read_members(&type, reader, 0, highest);
    } else if (type.kind == TYPE_INTEGER) {
        type.size = operands[0];
        type.kind = type.size && type.size <= WIDEST_INTEGER ? TYPE_INTEGER : TYPE_INVALID;
    } else if (type.kind == TYPE_POINTER) {
        type.element = refer(operands[0], highest);
        type.size = reader->operands.count > 1 ? operands[1] : 0;
    } else if (type.kind == TYPE_ARRAY || type.kind == TYPE_VECTOR) {
        type.size = operands[0];
        type.element = refer(operands[1], highest);
    } else if (type.kind == TYPE_STRUCT) {
        type.is_packed = operands[0];
        read_members(&type, reader, 1, highest);
    } else if (type.kind == TYPE_FUNCTION) {
        const size_t result = code == CODE_OLD_FUNCTION ? 2 : 1;
        type.is_variadic = operands[0];
        type.element = refer(operands[result], highest);
        read_members(&type, reader, result + 1, highest);
    }
    return type;
}

static uint64_t shape_key(TypeKind kind, TypeId element, uint64_t size)
{
    static_assert(MOST_TYPES < 1 << 25 && TYPE_VECTOR < 1 << 7, "a type and a kind share 32 bits");
    return size << 32 | (uint64_t)element << 7 | kind;
}

static bool is_boolean(const Type *type)
{
    return type->kind == TYPE_INTEGER && type->size == 1;
}

static bool is_pair_with_boolean(const TypeTable *types, const Type *type)
{
    return type->kind == TYPE_STRUCT && !type->is_identified && !type->is_packed && type->member_count == 2 &&
           is_boolean(&types->items[type_checked(types, type->members[1])]);
}

/* Instructions do not state their result types, so those are looked up by shape. */
static void index_shapes(TypeTable *types, Arena *arena)
{
    types->boolean = types->count;
    for (TypeId id = 0; id <= types->count; id++) {
        types->items[id].element = type_checked(types, types->items[id].element);
        types->items[id].pointer = types->count;
    }
    for (TypeId id = 0; id < types->count; id++) {
        const Type *type = &types->items[id];
        if (type->kind == TYPE_POINTER && !type->size)
            types->items[type->element].pointer = id;
        else if (type->kind == TYPE_POINTER || type->kind == TYPE_VECTOR)
            map_get_or_put(arena, &types->by_shape, shape_key(type->kind, type->element, type->size), id);
        else if (is_pair_with_boolean(types, type))
            map_get_or_put(arena, &types->by_shape, shape_key(TYPE_STRUCT, type->members[0], 0), id);
        else if (is_boolean(type))
            types->boolean = id;
    }
}

void types_read(TypeTable *types, BitReader *reader, BlockPlace place)
{
    BitBlock block = bit_block_open(reader, place);
    Arena *arena = reader->arena;
    VEC(Type) list = {};
    uint64_t highest = 0;
    types->is_old = place.id == BLOCK_OLD_TYPES;
    while (bit_block_next_record(&block)) {
        if (reader->code == CODE_COUNT) {
            /* A record takes four bits or more, which bounds what a false count can claim. */
            const uint64_t claimed = reader->operands.count ? reader->operands.items[0] : 0;
            if (!list.capacity)
                VEC_RESERVE(arena, list, (size_t)MIN(MIN(claimed, MOST_TYPES), (place.end - place.start) / 4) + 1);
        } else if (reader->code == CODE_STRUCT_NAME && !types->is_old) {
            VEC_PUSH(arena, types->names) =
                (TypeName){.type = (TypeId)list.count, .name = bit_reader_text(reader, 0, arena)};
            highest = MAX(highest, list.count);
        } else if (list.count == MOST_TYPES) {
            bit_block_unsupported(&block, "the module is past the limit of 16,777,216 types");
        } else if ((VEC_PUSH(arena, list) = read_type(reader, types->is_old, &highest)).kind == TYPE_INVALID) {
            bit_block_damaged(&block, "a type is malformed");
        }
    }
    if (highest && highest >= list.count)
        bit_block_damaged(&block, "a type refers to one that does not exist");
    types->count = (uint32_t)list.count;
    VEC_PUSH(arena, list) = (Type){.element = NONE};
    types->items = list.items;
    index_shapes(types, arena);
}

void types_read_names(TypeTable *types, BitReader *reader, BlockPlace place)
{
    BitBlock block = bit_block_open(reader, place);
    while (bit_block_next_record(&block)) {
        if (!reader->operands.count || reader->operands.items[0] >= types->count)
            bit_block_damaged(&block, "a name belongs to a type that does not exist");
        else
            VEC_PUSH(reader->arena, types->names) = (TypeName){.type = (TypeId)reader->operands.items[0],
                                                               .name = bit_reader_text(reader, 1, reader->arena)};
    }
}

TypeId types_find(const TypeTable *types, TypeKind kind, TypeId element, uint64_t size)
{
    if (kind == TYPE_POINTER && !size)
        return types->items[element].pointer;
    return type_checked(types, map_get(&types->by_shape, shape_key(kind, element, size)));
}
