#include "bitcode/attributes.h"

#include "bitcode/codes.h"

enum { CODE_LIST_OF_MASKS = 1, CODE_LIST_OF_GROUPS, CODE_GROUP };
enum { FORM_FLAG, FORM_NUMBER, FORM_KEY = 3, FORM_KEY_AND_VALUE };
enum { MASK_ALIGNMENT_SHIFT = 16, MASK_STACK_ALIGNMENT_SHIFT = 37 };

#define BIT(kind) (UINT64_C(1) << (kind))

/* What each bit of a mask stands for, up to 3.2. */
static const uint8_t mask_bits[] = {
    ATTRIBUTE_ZERO_EXTEND,
    ATTRIBUTE_SIGN_EXTEND,
    ATTRIBUTE_NO_RETURN,
    ATTRIBUTE_IN_REGISTER,
    ATTRIBUTE_STRUCT_RETURN,
    ATTRIBUTE_NO_UNWIND,
    ATTRIBUTE_NO_ALIAS,
    ATTRIBUTE_BY_VALUE,
    ATTRIBUTE_NEST,
    ATTRIBUTE_READ_NONE,
    ATTRIBUTE_READ_ONLY,
    ATTRIBUTE_NO_INLINE,
    ATTRIBUTE_ALWAYS_INLINE,
    ATTRIBUTE_SMALL_SIZE,
    ATTRIBUTE_PROTECT_STACK,
    ATTRIBUTE_PROTECT_STACK_ALWAYS,
    [32] = ATTRIBUTE_NO_CAPTURE,
    ATTRIBUTE_NO_RED_ZONE,
    ATTRIBUTE_NO_IMPLICIT_FLOAT,
    ATTRIBUTE_NAKED,
    ATTRIBUTE_INLINE_HINT,
    [40] = ATTRIBUTE_RETURNS_TWICE,
    ATTRIBUTE_UNWIND_TABLE,
    ATTRIBUTE_NO_LAZY_BINDING,
    ATTRIBUTE_SANITIZE_ADDRESS,
    ATTRIBUTE_MINIMAL_SIZE,
    ATTRIBUTE_NO_DUPLICATE,
    ATTRIBUTE_PROTECT_STACK_STRONGLY,
    ATTRIBUTE_SANITIZE_THREAD,
    ATTRIBUTE_SANITIZE_MEMORY,
    ATTRIBUTE_NO_BUILTIN,
    ATTRIBUTE_RETURNED,
};

typedef struct {
    Attributes *attributes;
    bool is_old;
    BitReader reader;
    BitBlock block;
    Map groups_by_id;
} Parser;

static AttributeGroup group_of_mask(uint32_t subject, uint64_t mask, bool is_old)
{
    const unsigned stack = mask >> MASK_STACK_ALIGNMENT_SHIFT & 7;
    AttributeGroup group = {.subject = subject,
                            .alignment = mask >> MASK_ALIGNMENT_SHIFT & 0xffff,
                            .stack_alignment = stack ? BIT(stack - 1) : 0};
    for (size_t bit = 0; bit < COUNT_OF(mask_bits); bit++)
        if (mask & BIT(bit) && mask_bits[bit])
            group.kinds |=
                BIT(is_old && mask_bits[bit] == ATTRIBUTE_RETURNS_TWICE ? ATTRIBUTE_HOT_PATCH : mask_bits[bit]);
    return group;
}

static uint32_t add_group(Parser *parser, AttributeGroup group)
{
    VEC_PUSH(parser->reader.arena, parser->attributes->groups) = group;
    return (uint32_t)parser->attributes->groups.count - 1;
}

static void add_to_last_list(Parser *parser, uint32_t index)
{
    Attributes *attributes = parser->attributes;
    const AttributeGroup *group = &attributes->groups.items[index];
    if (group->kinds || group->alignment || group->stack_alignment || group->dereferenceable || group->texts.count)
        map_get_or_put(parser->reader.arena, &attributes->by_list_and_subject,
                       (uint64_t)attributes->list_count << 32 | group->subject, index);
}

/* Before 2.4 a function's own attributes were stored with those of its result. */
static void read_list_of_masks(Parser *parser)
{
    const uint64_t never_of_result =
        BIT(ATTRIBUTE_NO_UNWIND) | BIT(ATTRIBUTE_NO_RETURN) | BIT(ATTRIBUTE_READ_ONLY) | BIT(ATTRIBUTE_READ_NONE);
    const uint64_t *operands = parser->reader.operands.items;
    AttributeGroup moved = {.subject = ATTRIBUTES_OF_FUNCTION};
    for (size_t i = 0; i + 1 < parser->reader.operands.count; i += 2) {
        AttributeGroup group = group_of_mask((uint32_t)operands[i], operands[i + 1], parser->is_old);
        if (group.subject == ATTRIBUTES_OF_RESULT) {
            moved.kinds = group.kinds & never_of_result;
            group.kinds &= ~never_of_result;
        }
        add_to_last_list(parser, add_group(parser, group));
    }
    if (moved.kinds)
        add_to_last_list(parser, add_group(parser, moved));
}

static void read_list_of_groups(Parser *parser)
{
    for (size_t i = 0; i < parser->reader.operands.count; i++) {
        const uint32_t index = map_get(&parser->groups_by_id, parser->reader.operands.items[i]);
        if (index == NONE)
            bit_block_damaged(&parser->block, "an attribute list names a group that does not exist");
        else
            add_to_last_list(parser, index);
    }
}

static uint64_t take(Parser *parser, size_t *next)
{
    if (*next < parser->reader.operands.count)
        return parser->reader.operands.items[(*next)++];
    bit_block_damaged(&parser->block, "an attribute group is malformed");
    return 0;
}

static Text take_text(Parser *parser, size_t *next)
{
    const size_t first = *next;
    size_t length = 0;
    while (take(parser, next))
        length++;
    char *data = NEW_RAW_ARRAY(parser->reader.arena, char, length);
    for (size_t i = 0; i < length; i++)
        data[i] = (char)parser->reader.operands.items[first + i];
    return (Text){.data = data, .length = length};
}

/* Null for a kind that is only a flag. */
static uint64_t *amount_of(AttributeGroup *group, uint64_t kind)
{
    switch (kind) {
    case ATTRIBUTE_ALIGNMENT:
        return &group->alignment;
    case ATTRIBUTE_STACK_ALIGNMENT:
        return &group->stack_alignment;
    case ATTRIBUTE_DEREFERENCEABLE:
        return &group->dereferenceable;
    default:
        return nullptr;
    }
}

static void take_attribute(Parser *parser, size_t *next, AttributeGroup *group)
{
    const uint64_t form = take(parser, next);
    if (form == FORM_KEY || form == FORM_KEY_AND_VALUE) {
        const Text key = take_text(parser, next), value = form == FORM_KEY ? (Text){} : take_text(parser, next);
        VEC_PUSH(parser->reader.arena, group->texts) = (TextAttribute){.key = key, .value = value};
        return;
    }
    const uint64_t kind = take(parser, next);
    uint64_t *amount = amount_of(group, kind);
    if (form == FORM_NUMBER && amount)
        *amount = take(parser, next);
    else if (form == FORM_FLAG && !amount && kind && kind <= ATTRIBUTE_DEREFERENCEABLE)
        group->kinds |= BIT(kind);
    else
        bit_block_unsupported(&parser->block, TOO_NEW);
}

static void read_group(Parser *parser)
{
    size_t next = 0;
    const uint64_t id = take(parser, &next);
    AttributeGroup group = {.subject = (uint32_t)take(parser, &next)};
    while (next < parser->reader.operands.count)
        take_attribute(parser, &next, &group);
    map_get_or_put(parser->reader.arena, &parser->groups_by_id, id, add_group(parser, group));
}

static void read_block(Parser *parser, BlockPlace place)
{
    parser->block = bit_block_open(&parser->reader, place);
    while (place.end && bit_block_next_record(&parser->block)) {
        const uint32_t code = parser->reader.code;
        parser->attributes->list_count += code == CODE_LIST_OF_MASKS || code == CODE_LIST_OF_GROUPS;
        if (code == CODE_GROUP)
            read_group(parser);
        else if (code == CODE_LIST_OF_GROUPS)
            read_list_of_groups(parser);
        else if (code == CODE_LIST_OF_MASKS)
            read_list_of_masks(parser);
    }
}

Attributes *attributes_read(Arena *arena, const Module *module, Error *error)
{
    Parser parser = {.attributes = NEW(arena, Attributes),
                     .is_old = module->types.is_old,
                     .reader = {.stream = &module->stream, .arena = arena}};
    read_block(&parser, module->attribute_groups);
    read_block(&parser, module->attributes);
    return bit_reader_check(&parser.reader, error) ? parser.attributes : nullptr;
}
