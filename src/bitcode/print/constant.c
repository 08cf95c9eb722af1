#include "bitcode/print/state.h"

enum { ASM_HAS_SIDE_EFFECTS = 1, ASM_ALIGNS_STACK = 2, ASM_IS_INTEL = 4 };

static const char misfit[] = "a constant does not fit its type";

ValueRange ir_values_of(const Constant *constant)
{
    switch (constant->kind) {
    case CONSTANT_AGGREGATE:
        return (ValueRange){.first = 0, .stride = 1, .count = constant->count};
    case CONSTANT_GEP:
    case CONSTANT_INBOUNDS_GEP:
        return (ValueRange){.first = 1, .stride = 2, .count = constant->count / 2};
    case CONSTANT_CAST:
        return (ValueRange){.first = 2, .stride = 1, .count = 1};
    case CONSTANT_BINARY:
    case CONSTANT_EXTRACT_ELEMENT:
    case CONSTANT_COMPARE:
        return (ValueRange){.first = 1, .stride = 1, .count = 2};
    case CONSTANT_SELECT:
    case CONSTANT_INSERT_ELEMENT:
    case CONSTANT_SHUFFLE:
        return (ValueRange){.first = 0, .stride = 1, .count = 3};
    case CONSTANT_RESIZING_SHUFFLE:
        return (ValueRange){.first = 1, .stride = 1, .count = 3};
    default:
        return (ValueRange){};
    }
}

void ir_put_any_value(IrThread *thread, uint64_t value, bool with_type)
{
    const Module *module = thread->printer->module;
    const Body *body = thread->body;
    const Constant *constant = body ? body_constant(body, value) : module_constant(module, value);
    if (value >= (body ? body_value_count(body) : module_value_count(module))) {
        ir_damaged(thread, "it uses a value that does not exist");
        return;
    }
    const ValueId first_local = body ? body->first_argument : module_value_count(module);
    if (with_type) {
        if (body)
            ir_put_type(thread, body->types.items[value]);
        else
            ir_put_type(thread, constant ? constant->type : module->globals.items[value].type);
        ir_put(thread, " ");
    }
    const bool is_local = value >= first_local;
    const Words *words = is_local ? &thread->locals : &thread->printer->value_words;
    const size_t index = (size_t)value - (is_local ? first_local : 0);
    if (!constant || words->spans.items[index].length) {
        put_word(thread, words, index);
        return;
    }
    /* The parts of a module's constant are the module's too, even those that 2.5 purges before the bodies. */
    thread->body = is_local ? body : nullptr;
    ir_put_constant(thread, constant);
    thread->body = body;
}

static void put_values(IrThread *thread, const Constant *constant)
{
    const ValueRange range = ir_values_of(constant);
    for (size_t i = 0; i < range.count && !thread->problem; i++) {
        if (i)
            ir_put(thread, ", ");
        ir_put_any_value(thread, constant->operands[range.first + i * range.stride], true);
    }
}

static void put_scalar(IrThread *thread, const Type *type, uint64_t low, uint64_t high)
{
    if (type->kind == TYPE_INTEGER)
        ir_put_integer(&thread->draft.text, low, type->size);
    else if (type_is_floating(type))
        ir_put_float(&thread->draft.text, type->kind, (uint64_t[]){low, high});
    else
        ir_damaged(thread, misfit);
}

static void put_data(IrThread *thread, const Constant *constant, TypeId element)
{
    for (size_t i = 0; i < constant->count && !thread->problem; i++) {
        if (i)
            ir_put(thread, ", ");
        ir_put_type(thread, element);
        ir_put(thread, " ");
        put_scalar(thread, &thread->printer->types[element], constant->operands[i], 0);
    }
}

typedef struct {
    const char *open, *close; /* null for a type that has no parts */
    uint64_t part_count;
} Brackets;

static Brackets brackets_of(const Type *type)
{
    switch (type->kind) {
    case TYPE_STRUCT:
        return (Brackets){.open = type->is_packed ? "<{ " : "{ ",
                          .close = type->is_packed ? " }>" : " }",
                          .part_count = type->member_count};
    case TYPE_UNION:
        return (Brackets){.open = "{ ", .close = " }", .part_count = 1};
    case TYPE_ARRAY:
        return (Brackets){.open = "[", .close = "]", .part_count = type->size};
    case TYPE_VECTOR:
        return (Brackets){.open = "<", .close = ">", .part_count = type->size};
    default:
        return (Brackets){};
    }
}

static void put_aggregate(IrThread *thread, const Constant *constant, const Type *type)
{
    const Brackets brackets = brackets_of(type);
    if (!brackets.open || constant->count != brackets.part_count) {
        ir_damaged(thread, misfit);
        return;
    }
    ir_put(thread, brackets.open);
    if (constant->kind == CONSTANT_DATA)
        put_data(thread, constant, type->element);
    else
        put_values(thread, constant);
    ir_put(thread, brackets.close);
}

static void put_inline_assembly(IrThread *thread, const Constant *constant)
{
    const uint64_t *operands = constant->operands, flags = operands[0], length = operands[1];
    if (length > constant->count - 3 || operands[2 + length] > constant->count - 3 - length) {
        ir_damaged(thread, "inline assembly is malformed");
        return;
    }
    ir_put(thread, "asm ");
    ir_put(thread, flags & ASM_HAS_SIDE_EFFECTS ? "sideeffect " : "");
    ir_put(thread, flags & ASM_ALIGNS_STACK ? "alignstack " : "");
    ir_put(thread, flags & ASM_IS_INTEL ? "inteldialect \"" : "\"");
    ir_put_characters(thread, operands + 2, (size_t)length);
    ir_put(thread, "\", \"");
    ir_put_characters(thread, operands + 3 + length, (size_t)operands[2 + length]);
    ir_put(thread, "\"");
}

static void put_expression(IrThread *thread, const Constant *constant)
{
    static const char *const words[] = {
        [CONSTANT_GEP] = "getelementptr",
        [CONSTANT_INBOUNDS_GEP] = "getelementptr inbounds",
        [CONSTANT_SELECT] = "select",
        [CONSTANT_EXTRACT_ELEMENT] = "extractelement",
        [CONSTANT_INSERT_ELEMENT] = "insertelement",
        [CONSTANT_SHUFFLE] = "shufflevector",
        [CONSTANT_RESIZING_SHUFFLE] = "shufflevector",
    };
    const uint64_t *operands = constant->operands;
    if (constant->kind == CONSTANT_BINARY)
        ir_put_binary_operator(thread, operands[0], constant->count > 3 ? operands[3] : 0, constant->type);
    else if (constant->kind == CONSTANT_CAST)
        ir_put_cast_operator(thread, operands[0]);
    else if (constant->kind == CONSTANT_COMPARE)
        ir_put_comparison(thread, operands[3]);
    else
        ir_put_choice(thread, words, COUNT_OF(words), constant->kind);
    ir_put(thread, " (");
    put_values(thread, constant);
    if (constant->kind == CONSTANT_CAST) {
        ir_put(thread, " to ");
        ir_put_type(thread, constant->type);
    }
    ir_put(thread, ")");
}

static void put_compound(IrThread *thread, const Constant *constant, const Type *type)
{
    switch (constant->kind) {
    case CONSTANT_WIDE_INTEGER:
        if (type->kind == TYPE_INTEGER)
            ir_put_wide_integer(&thread->draft.text, constant->operands, constant->count, type->size);
        else
            ir_damaged(thread, misfit);
        break;
    case CONSTANT_FLOAT:
        put_scalar(thread, type, constant->operands[0], constant->count > 1 ? constant->operands[1] : 0);
        break;
    case CONSTANT_AGGREGATE:
    case CONSTANT_DATA:
        put_aggregate(thread, constant, type);
        break;
    case CONSTANT_STRING:
    case CONSTANT_C_STRING:
        ir_put(thread, "c\"");
        ir_put_characters(thread, constant->operands, constant->count);
        ir_put(thread, constant->kind == CONSTANT_C_STRING ? "\\00\"" : "\"");
        break;
    case CONSTANT_INLINE_ASM:
        put_inline_assembly(thread, constant);
        break;
    case CONSTANT_BLOCK_ADDRESS:
        ir_put(thread, "blockaddress(");
        ir_put_block_of(thread, constant->operands[1], constant->operands[2]);
        ir_put(thread, ")");
        break;
    default:
        put_expression(thread, constant);
    }
}

void ir_put_constant(IrThread *thread, const Constant *constant)
{
    const Type *type = &thread->printer->types[constant->type];
    if (constant->kind == CONSTANT_UNDEF) {
        ir_put(thread, "undef");
    } else if (constant->kind == CONSTANT_NULL && type->kind != TYPE_INTEGER && !type_is_floating(type)) {
        ir_put(thread, type->kind == TYPE_POINTER ? "null" : "zeroinitializer");
    } else if (constant->kind <= CONSTANT_INTEGER) {
        put_scalar(thread, type, constant->integer, 0);
    } else if (ir_descend(thread)) {
        put_compound(thread, constant, type);
        thread->depth--;
    }
}
