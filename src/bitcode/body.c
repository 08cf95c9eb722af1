#include "bitcode/body_decoder.h"
#include "bitcode/codes.h"
#include "bitcode/source_files.h"

enum { MOST_BLOCKS = 1 << 24 };

BodyDecoder *body_decoder_new(Arena *arena, const Module *module)
{
    BodyDecoder *decoder = NEW(arena, BodyDecoder);
    Body *body = &decoder->body;
    *body = (Body){.module = module, .decoder = decoder, .first_argument = module_shared_value_count(module)};
    decoder->instructions = (InstructionDecoder){.body = body,
                                                 .types = &module->types,
                                                 .arena = arena,
                                                 .scratch = arena_new(arena),
                                                 .relative = module->relative_operands};
    decoder->reader = (BitReader){.stream = &module->stream, .arena = arena};
    decoder->skimmer = skimmer_new(&module->stream, BLOCK_FUNCTION);
    decoder->skimmer.frequent_code = CODE_SAME_LOCATION;
    body->types.items = NEW_RAW_ARRAY(arena, TypeId, body->first_argument);
    body->types.capacity = body->first_argument;
    for (size_t i = 0; i < module->globals.count; i++)
        body->types.items[body->types.count++] = module->globals.items[i].type;
    for (size_t i = 0; body->types.count < body->first_argument; i++)
        body->types.items[body->types.count++] = module->constants.items[i].type;
    return decoder;
}

/* Where operands are absolute, callees can be read without numbering the values. */
static ReadDepth depth_for(const Module *module, unsigned parts)
{
    if (parts & BODY_INSTRUCTIONS || (parts & BODY_LOCATIONS && module->stop_point != NONE))
        return READ_WHOLE;
    return parts || module->relative_operands ? READ_OPCODES : READ_OUTLINE;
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
    body->calls.count = body->definitions.count = body->constants.count = body->cases.count = 0;
    body->name_endings.count = body->locations.count = body->local_metadata.count = body->attachments.count = 0;
    body->value_names = body->block_names = nullptr;
    body->has_names = false;
    body->types.count = body->first_argument;
    const Type *types = module->types.items;
    const Type *signature = &types[types[module->globals.items[definition->global].type].element];
    for (uint32_t i = 0; i < signature->member_count; i++)
        VEC_PUSH(decoder->reader.arena, body->types) = signature->members[i];
    body->first_constant = body->first_result = body_value_count(body);
    decoder->depth = depth_for(module, decoder->parts);
    decoder->instructions.values_needed = 0;
    decoder->unlisted = decoder->skimmer.records.count = decoder->origins.count = 0;
    decoder->last_location = (Location){};
    decoder->reader.problem = nullptr;
    decoder->block = bit_block_open(&decoder->reader, definition->body);
    body_start_block(decoder);
}

bool body_accept(BodyDecoder *decoder, InstructionOutcome outcome)
{
    if (outcome == INSTRUCTION_UNKNOWN)
        bit_block_unsupported(&decoder->block, TOO_NEW);
    else if (outcome != INSTRUCTION_READ)
        bit_block_damaged(&decoder->block, "an instruction is malformed");
    return outcome == INSTRUCTION_READ;
}

static void read_instruction(BodyDecoder *decoder)
{
    Body *body = &decoder->body;
    if (body->instructions.count == MOST_INSTRUCTIONS) {
        bit_block_unsupported(&decoder->block, TOO_MANY_INSTRUCTIONS);
        return;
    }
    VEC_RESERVE(decoder->reader.arena, body->instructions, 1);
    Instruction *instruction = &body->instructions.items[body->instructions.count];
    TypeId type;
    decoder->instructions.value_count = body_value_count(body);
    if (body_accept(decoder, instruction_decode(&decoder->instructions, &decoder->reader, instruction, &type)))
        body_add_instruction(decoder, type);
}

void body_extend_locations(BodyDecoder *decoder)
{
    Body *body = &decoder->body;
    while (body->locations.count < body->instructions.count)
        VEC_PUSH(decoder->reader.arena, body->locations) = (Location){};
}

/* A location belongs to the instruction before it. */
static void read_location(BodyDecoder *decoder)
{
    const BitReader *reader = &decoder->reader;
    const uint64_t *operands = reader->operands.items;
    const bool is_new = reader->code != CODE_SAME_LOCATION;
    if (!decoder->body.instructions.count ||
        (is_new && (reader->operands.count < 4 || operands[2] >= SCOPE_IS_GLOBAL))) {
        bit_block_damaged(&decoder->block, "a debug location is malformed");
        return;
    }
    if (is_new)
        decoder->last_location = (Location){.line = (uint32_t)operands[0],
                                            .column = (uint32_t)operands[1],
                                            .scope = (uint32_t)operands[2],
                                            .inlined_at = (uint32_t)operands[3]};
    body_extend_locations(decoder);
    VEC_LAST(decoder->body.locations) = decoder->last_location;
}

void body_read_record(BodyDecoder *decoder)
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
    for (size_t i = 0; i < body->calls.count; i++)
        if (body_operands(body, &body->instructions.items[body->calls.items[i]])->id >= body->first_constant)
            return true;
    return false;
}

static EntryKind read_records(BodyDecoder *decoder)
{
    if (decoder->depth != READ_WHOLE)
        return body_skim_records(decoder);
    EntryKind kind;
    while ((kind = bit_block_next(&decoder->block)) == ENTRY_RECORD)
        body_read_record(decoder);
    return kind;
}

const Body *body_decode(BodyDecoder *decoder, uint32_t function, unsigned parts, const Metadata *metadata, Error *error)
{
    assert(parts & BODY_INSTRUCTIONS || !(parts & BODY_METADATA));
    Body *body = &decoder->body;
    BlockPlace nested[BLOCK_ATTACHMENTS + 1] = {};
    decoder->parts = parts;
    decoder->metadata = metadata;
    start_body(decoder, function);
    const bool is_numbered = decoder->depth != READ_OUTLINE;
    while (read_records(decoder) == ENTRY_BLOCK) {
        const BlockPlace child = decoder->reader.child;
        if (child.id == BLOCK_CONSTANTS && is_numbered)
            read_constants(decoder, child);
        else if (child.id <= BLOCK_ATTACHMENTS)
            nested[child.id] = child;
    }
    if (nested[BLOCK_CONSTANTS].end && !decoder->reader.problem && calls_local_value(body))
        read_constants(decoder, nested[BLOCK_CONSTANTS]);
    if (!body->block_count || body->blocks.count != body->block_count + 1 ||
        decoder->block_start != body->instructions.count + decoder->unlisted)
        bit_block_damaged(&decoder->block, "a function does not have the blocks it declares");
    if (is_numbered && decoder->instructions.values_needed > body_value_count(body))
        bit_block_damaged(&decoder->block, MISSING_VALUE);
    if (!decoder->reader.problem)
        body_read_descriptions(decoder, nested);
    return body_check(body, error) ? body : nullptr;
}

bool body_check(const Body *body, Error *error)
{
    return bit_reader_check(&body->decoder->reader, error);
}
