/* The blocks nested in a function that describe its instructions, and so are read after them. */
#include "bitcode/body_decoder.h"
#include "bitcode/codes.h"
#include "bitcode/name_endings.h"
#include "bitcode/source_files.h"

enum { CODE_OLD_ATTACHMENT = 7, CODE_ATTACHMENT = 11 };

static void read_names(BodyDecoder *decoder, BlockPlace place)
{
    Body *body = &decoder->body;
    BitReader *reader = &decoder->reader;
    Arena *arena = decoder->instructions.scratch;
    const bool names_values = decoder->parts & BODY_INSTRUCTIONS;
    const size_t local_count = names_values ? body_value_count(body) - body->first_argument : 0;
    body->value_names = NEW_ARRAY(arena, Text, local_count);
    body->block_names = NEW_ARRAY(arena, Text, body->block_count);
    BitBlock block = bit_block_open(reader, place);
    block.leaves_text = true;
    body->has_names = place.end;
    while (place.end) {
        if (!names_values)
            name_endings_read(body, &block);
        if (!bit_block_next_record(&block))
            break;
        if (reader->code == SYMBOL_OF_VALUE && !names_values)
            continue;
        const uint64_t id = reader->operands.count ? reader->operands.items[0] : UINT64_MAX;
        if (reader->code == SYMBOL_OF_BLOCK && id < body->block_count)
            body->block_names[id] = bit_reader_text(reader, 1, arena);
        else if (reader->code == SYMBOL_OF_VALUE && id - body->first_argument < local_count)
            body->value_names[id - body->first_argument] = bit_reader_text(reader, 1, arena);
        else
            bit_block_damaged(&block, "a name belongs to nothing in its function");
    }
}

/* 2.7 numbers these on from the previous function's, so the first ID is taken from the lowest one in use. */
static void read_local_metadata(BodyDecoder *decoder, BlockPlace place)
{
    Body *body = &decoder->body;
    BitBlock block = bit_block_open(&decoder->reader, place);
    while (bit_block_next_record(&block)) {
        MetadataEntry entry = metadata_of_record(&decoder->reader);
        entry.operands = COPY_ARRAY(decoder->instructions.scratch, entry.operands, entry.count);
        if (entry.kind)
            VEC_PUSH(decoder->reader.arena, body->local_metadata) = entry;
    }
    for (size_t i = 0; i < body->operands.count; i++) {
        const Operand operand = body->operands.items[i];
        if (operand.kind == OPERAND_METADATA && operand.id >= metadata_count(decoder->metadata))
            body->first_local_metadata = MIN(body->first_local_metadata, operand.id);
    }
}

static bool is_location_kind(const Metadata *metadata, uint64_t kind)
{
    for (size_t i = 0; i < metadata->kinds.count; i++)
        if (metadata->kinds.items[i].id == kind)
            return text_is(metadata->kinds.items[i].name, "dbg");
    return false;
}

/* 2.7 keeps a location as a node: line, column, scope, and the node of the place where it was inlined. */
static Location location_of_node(BodyDecoder *decoder, uint32_t id)
{
    const Module *module = decoder->body.module;
    const MetadataEntry node = metadata_read(decoder->metadata, &decoder->reader, id);
    uint32_t fields[4] = {};
    for (size_t i = 0; node.kind == METADATA_NODE && i < MIN(node.count / 2, COUNT_OF(fields)); i++) {
        const TypeKind kind = module->types.items[type_checked(&module->types, node.operands[2 * i])].kind;
        uint64_t value = 0;
        if (kind == TYPE_METADATA)
            value = node.operands[2 * i + 1] + 1;
        else if (kind == TYPE_INTEGER)
            constant_integer(module_constant(module, node.operands[2 * i + 1]), &value);
        fields[i] = (uint32_t)value & ~SCOPE_IS_GLOBAL;
    }
    return (Location){.line = fields[0], .column = fields[1], .scope = fields[2], .inlined_at = fields[3]};
}

static void read_attachments(BodyDecoder *decoder, BlockPlace place)
{
    Body *body = &decoder->body;
    BitReader *reader = &decoder->reader;
    BitBlock block = bit_block_open(reader, place);
    while (bit_block_next_record(&block)) {
        const uint64_t *operands = reader->operands.items;
        const size_t count = reader->operands.count;
        if (reader->code != CODE_ATTACHMENT && reader->code != CODE_OLD_ATTACHMENT)
            continue;
        if (count % 2 == 0 || operands[0] >= body->instructions.count) {
            bit_block_damaged(&block, "a metadata attachment is malformed");
            break;
        }
        Attachment location = {.node = NONE};
        for (size_t i = 1; i < count; i += 2) {
            const Attachment attachment = {
                .instruction = (uint32_t)operands[0], .kind = (uint32_t)operands[i], .node = (uint32_t)operands[i + 1]};
            if (reader->code == CODE_OLD_ATTACHMENT && is_location_kind(decoder->metadata, attachment.kind))
                location = attachment;
            else if (decoder->parts & BODY_METADATA)
                VEC_PUSH(reader->arena, body->attachments) = attachment;
        }
        if (location.node != NONE && decoder->parts & BODY_LOCATIONS)
            body->locations.items[location.instruction] = location_of_node(decoder, location.node);
    }
}

/* Up to 2.6, a call of llvm.dbg.stoppoint(line, column, unit) locates the rest of its block. */
static void spread_stop_points(Body *body)
{
    Location location = {};
    for (size_t i = 0; i < body->instructions.count; i++) {
        const Instruction *instruction = &body->instructions.items[i];
        const Operand *operands = body_operands(body, instruction);
        uint64_t line, column;
        if (instruction->opcode == OP_CALL && instruction->operand_count == 4 &&
            operands[0].id == body->module->stop_point &&
            constant_integer(body_constant(body, operands[1].id), &line) &&
            constant_integer(body_constant(body, operands[2].id), &column))
            location = (Location){.line = (uint32_t)line,
                                  .column = (uint32_t)column,
                                  .scope = SCOPE_IS_GLOBAL | body_global_behind(body, operands[3].id)};
        if (location.scope)
            body->locations.items[i] = location;
        if (instruction->opcode <= OP_LAST_TERMINATOR)
            location = (Location){};
    }
}

void body_read_descriptions(BodyDecoder *decoder, const BlockPlace *nested)
{
    Body *body = &decoder->body;
    body->first_local_metadata = NONE;
    if (decoder->parts & BODY_LOCATIONS)
        body_extend_locations(decoder);
    if (decoder->parts & BODY_NAMES)
        read_names(decoder, nested[BLOCK_SYMBOLS]);
    if (decoder->parts & BODY_METADATA && nested[BLOCK_METADATA].end)
        read_local_metadata(decoder, nested[BLOCK_METADATA]);
    /* Locations are attachments only in 2.7. */
    const bool may_locate = decoder->parts & BODY_LOCATIONS && body->module->types.is_old;
    if ((decoder->parts & BODY_METADATA || may_locate) && nested[BLOCK_ATTACHMENTS].end)
        read_attachments(decoder, nested[BLOCK_ATTACHMENTS]);
    if (decoder->parts & BODY_LOCATIONS && body->module->stop_point != NONE)
        spread_stop_points(body);
}
