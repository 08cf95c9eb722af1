#include "bitcode/body.h"

#include "bitcode/codes.h"
#include "bitcode/instruction.h"
#include "bitcode/source_files.h"

enum { CODE_BLOCK_COUNT = 1, CODE_OLD_LOCATION = 32, CODE_SAME_LOCATION, CODE_LOCATION = 35 };
enum { CODE_OLD_ATTACHMENT = 7, CODE_ATTACHMENT = 11, MOST_BLOCKS = 1 << 24, MOST_INSTRUCTIONS = 1 << 26 };

struct BodyDecoder {
    Body body;
    InstructionDecoder instructions;
    BitReader reader;
    BitBlock block;
    unsigned parts;
    const Metadata *metadata;
    uint32_t block_size, function_size; /* instructions so far */
    Location last_location;
};

BodyDecoder *body_decoder_new(Arena *arena, const Module *module)
{
    BodyDecoder *decoder = NEW(arena, BodyDecoder);
    Body *body = &decoder->body;
    body->module = module;
    body->first_argument = module_shared_value_count(module);
    decoder->instructions =
        (InstructionDecoder){body, &module->types, arena, arena_new(arena), module->relative_operands};
    decoder->reader = (BitReader){.stream = &module->stream, .arena = arena};
    VEC_RESERVE(arena, body->types, body->first_argument);
    for (size_t i = 0; i < module->globals.count; i++)
        body->types.items[body->types.count++] = module->globals.items[i].type;
    for (size_t i = 0; body->types.count < body->first_argument; i++)
        body->types.items[body->types.count++] = module->constants.items[i].type;
    return decoder;
}

static void start_block(BodyDecoder *decoder)
{
    Body *body = &decoder->body;
    VEC_PUSH(decoder->reader.arena, body->blocks) =
        (BodyBlock){(uint32_t)body->instructions.count, (uint32_t)body->successors.count, 0};
    decoder->block_size = 0;
    decoder->block.hidden_count = 0;
}

/* Where operands are absolute, branches and callees can be read without numbering the values, so the rest is skimmed.
 */
static void choose_records(BodyDecoder *decoder)
{
    const uint64_t locations =
        UINT64_C(1) << CODE_OLD_LOCATION | UINT64_C(1) << CODE_SAME_LOCATION | UINT64_C(1) << CODE_LOCATION;
    const Module *module = decoder->body.module;
    const bool skims =
        !(decoder->parts & BODY_INSTRUCTIONS) && !module->relative_operands && module->stop_point == NONE;
    BitBlock *block = &decoder->block;
    decoder->instructions.skims = skims;
    block->counted_codes = skims && !decoder->parts ? plain_instruction_codes : 0;
    block->hidden_codes = block->counted_codes | (decoder->parts & BODY_LOCATIONS ? 0 : locations);
    block->filler_code = block->hidden_codes ? CODE_SAME_LOCATION : 0;
    block->skipped_codes = block->hidden_codes | (skims ? plain_instruction_codes | final_instruction_codes : 0);
}

static void start_body(BodyDecoder *decoder, uint32_t function)
{
    Body *body = &decoder->body;
    const Module *module = body->module;
    const Definition *definition = &module->definitions.items[function];
    arena_reset(decoder->instructions.scratch);
    body->function = function;
    body->block_count = 0;
    body->blocks.count = body->successors.count = body->instructions.count = body->operands.count = 0;
    body->constants.count = body->cases.count = body->locations.count = 0;
    body->local_metadata.count = body->attachments.count = 0;
    body->value_names = body->block_names = NULL;
    body->types.count = body->first_argument;
    const Type *types = module->types.items;
    const Type *signature = &types[types[module->globals.items[definition->global].type].element];
    for (uint32_t i = 0; i < signature->member_count; i++)
        VEC_PUSH(decoder->reader.arena, body->types) = signature->members[i];
    body->first_constant = body->first_result = body_value_count(body);
    decoder->instructions.values_needed = 0;
    decoder->function_size = 0;
    decoder->last_location = (Location){0};
    decoder->reader.problem = NULL;
    decoder->block = bit_block_open(&decoder->reader, definition->body);
    choose_records(decoder);
    start_block(decoder);
}

static void read_instruction(BodyDecoder *decoder)
{
    Body *body = &decoder->body;
    VEC_RESERVE(decoder->reader.arena, body->instructions, 1);
    Instruction *instruction = &body->instructions.items[body->instructions.count];
    const InstructionOutcome outcome = instruction_decode(&decoder->instructions, &decoder->reader, instruction);
    if (outcome != INSTRUCTION_READ || ++decoder->function_size > MOST_INSTRUCTIONS) {
        if (outcome == INSTRUCTION_MALFORMED)
            bit_block_damaged(&decoder->block, "an instruction is malformed");
        bit_block_unsupported(&decoder->block,
                              outcome ? TOO_NEW : "a function is past the limit of 67,108,864 instructions");
        return;
    }
    decoder->block_size++;
    const bool kept = instruction->opcode <= OP_CALL || decoder->parts;
    body->instructions.count += kept;
    body->operands.count = kept ? body->operands.count : instruction->first_operand;
    if (decoder->parts & BODY_LOCATIONS)
        VEC_PUSH(decoder->reader.arena, body->locations) = (Location){0};
    if (instruction->opcode <= OP_LAST_TERMINATOR) {
        VEC_LAST(body->blocks).size = decoder->block_size + (uint32_t)decoder->block.hidden_count;
        start_block(decoder);
    }
}

/* A location belongs to the instruction before it. */
static void read_location(BodyDecoder *decoder)
{
    const BitReader *reader = &decoder->reader;
    const uint64_t *operands = reader->operands.items;
    const bool is_new = reader->code != CODE_SAME_LOCATION;
    if (!decoder->body.locations.count || (is_new && (reader->operands.count < 4 || operands[2] >= SCOPE_IS_GLOBAL))) {
        bit_block_damaged(&decoder->block, "a debug location is malformed");
        return;
    }
    if (is_new)
        decoder->last_location =
            (Location){(uint32_t)operands[0], (uint32_t)operands[1], (uint32_t)operands[2], (uint32_t)operands[3]};
    VEC_LAST(decoder->body.locations) = decoder->last_location;
}

static void read_record(BodyDecoder *decoder)
{
    const BitReader *reader = &decoder->reader;
    if (reader->code == CODE_SAME_LOCATION || reader->code == CODE_LOCATION || reader->code == CODE_OLD_LOCATION) {
        if (decoder->parts & BODY_LOCATIONS)
            read_location(decoder);
    } else if (reader->code != CODE_BLOCK_COUNT) {
        read_instruction(decoder);
    } else if (decoder->body.block_count || !reader->operands.count) {
        bit_block_damaged(&decoder->block, "a function's block count is malformed");
    } else if (reader->operands.items[0] > MOST_BLOCKS) {
        bit_block_unsupported(&decoder->block, "a function is past the limit of 16,777,216 blocks");
    } else {
        decoder->body.block_count = (uint32_t)reader->operands.items[0];
    }
}

static void read_constants(BodyDecoder *decoder, BlockPlace place)
{
    Body *body = &decoder->body;
    if (body_value_count(body) > body->first_constant) {
        bit_block_damaged(&decoder->block, "a function's constants are out of place");
        return;
    }
    constants_read(&body->constants, &body->module->types, &decoder->reader, place, decoder->instructions.scratch);
    for (size_t i = 0; i < body->constants.count; i++)
        VEC_PUSH(decoder->reader.arena, body->types) = body->constants.items[i].type;
    body->first_result = body_value_count(body);
}

/* Such a callee may be a constant cast of a function. */
static bool calls_local_value(const Body *body)
{
    for (const Instruction *call = body->instructions.items; call < VEC_END(body->instructions); call++)
        if ((call->opcode == OP_CALL || call->opcode == OP_INVOKE) &&
            body_operands(body, call)->id >= body->first_constant)
            return true;
    return false;
}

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
    block.skipped_codes = block.hidden_codes = names_values ? 0 : 1 << SYMBOL_OF_VALUE;
    while (place.end && bit_block_next_record(&block)) {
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
    uint32_t fields[4] = {0};
    for (size_t i = 0; node.kind == METADATA_NODE && i < MIN(node.count / 2, COUNT_OF(fields)); i++) {
        const TypeKind kind = module->types.items[type_checked(&module->types, node.operands[2 * i])].kind;
        uint64_t value = 0;
        if (kind == TYPE_METADATA)
            value = node.operands[2 * i + 1] + 1;
        else if (kind == TYPE_INTEGER)
            constant_integer(module_constant(module, node.operands[2 * i + 1]), &value);
        fields[i] = (uint32_t)value & ~SCOPE_IS_GLOBAL;
    }
    return (Location){fields[0], fields[1], fields[2], fields[3]};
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
            const Attachment attachment = {(uint32_t)operands[0], (uint32_t)operands[i], (uint32_t)operands[i + 1]};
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
    Location location = {0};
    for (size_t i = 0; i < body->instructions.count; i++) {
        const Instruction *instruction = &body->instructions.items[i];
        const Operand *operands = body_operands(body, instruction);
        uint64_t line, column;
        if (instruction->opcode == OP_CALL && instruction->operand_count == 4 &&
            operands[0].id == body->module->stop_point &&
            constant_integer(body_constant(body, operands[1].id), &line) &&
            constant_integer(body_constant(body, operands[2].id), &column))
            location = (Location){(uint32_t)line, (uint32_t)column,
                                  SCOPE_IS_GLOBAL | body_global_behind(body, operands[3].id)};
        if (location.scope)
            body->locations.items[i] = location;
        if (instruction->opcode <= OP_LAST_TERMINATOR)
            location = (Location){0};
    }
}

/* The other nested blocks describe the instructions, so they wait until those are read. */
static void read_descriptions(BodyDecoder *decoder, const BlockPlace *nested)
{
    Body *body = &decoder->body;
    body->first_local_metadata = NONE;
    if (decoder->parts & BODY_NAMES)
        read_names(decoder, nested[BLOCK_SYMBOLS]);
    if (decoder->parts & BODY_METADATA && nested[BLOCK_METADATA].end)
        read_local_metadata(decoder, nested[BLOCK_METADATA]);
    if (decoder->parts & (BODY_METADATA | BODY_LOCATIONS) && nested[BLOCK_ATTACHMENTS].end)
        read_attachments(decoder, nested[BLOCK_ATTACHMENTS]);
    if (decoder->parts & BODY_LOCATIONS && body->module->stop_point != NONE)
        spread_stop_points(body);
}

const Body *body_decode(BodyDecoder *decoder, uint32_t function, unsigned parts, const Metadata *metadata, Error *error)
{
    Body *body = &decoder->body;
    const BlockPlace *child = &decoder->reader.child;
    BlockPlace nested[BLOCK_ATTACHMENTS + 1] = {0};
    decoder->parts = parts;
    decoder->metadata = metadata;
    start_body(decoder, function);
    for (EntryKind kind; (kind = bit_block_next(&decoder->block));) {
        if (kind == ENTRY_RECORD)
            read_record(decoder);
        else if (child->id == BLOCK_CONSTANTS && !decoder->instructions.skims)
            read_constants(decoder, *child);
        else if (child->id <= BLOCK_ATTACHMENTS)
            nested[child->id] = *child;
    }
    if (nested[BLOCK_CONSTANTS].end && !decoder->reader.problem && calls_local_value(body))
        read_constants(decoder, nested[BLOCK_CONSTANTS]);
    if (!body->block_count || body->blocks.count != body->block_count + 1 || decoder->block_size ||
        decoder->block.hidden_count)
        bit_block_damaged(&decoder->block, "a function does not have the blocks it declares");
    if (!decoder->instructions.skims && decoder->instructions.values_needed > body_value_count(body))
        bit_block_damaged(&decoder->block, "an instruction uses a value that does not exist");
    if (!decoder->reader.problem)
        read_descriptions(decoder, nested);
    return bit_reader_check(&decoder->reader, error) ? body : NULL;
}
