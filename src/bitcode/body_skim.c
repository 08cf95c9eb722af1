/* A graph needs only a body's branches and calls, so the other instructions are counted or listed without being read.
 *
 * Numbering the values takes one thing more: whether each call gives one. For a call through a pointer that depends on
 * the pointer's type, so just the instructions that it comes from are read after all. */
#include "bitcode/body_decoder.h"
#include "bitcode/instruction_codes.h"

static bool is_among(uint64_t codes, RecordPlace record)
{
    return codes >> record_code(record) & 1;
}

/* These two take the plain instructions from `next` on, and return the place of the first other record. */
static size_t count_plain(BodyDecoder *decoder, size_t next)
{
    const RecordPlace *records = decoder->skimmer.records.items;
    const size_t first = next, end = decoder->skimmer.records.count;
    while (next < end && is_among(PLAIN_CODES, records[next]))
        next++;
    decoder->unlisted += next - first;
    return next;
}

static size_t list_plain(BodyDecoder *decoder, size_t next)
{
    Body *body = &decoder->body;
    const RecordPlace *records = decoder->skimmer.records.items;
    const size_t end = decoder->skimmer.records.count;
    Instruction *instructions = body->instructions.items;
    Origin *origins = decoder->origins.items;
    TypeId *types = body->types.items;
    uint32_t *definition = body->definitions.items + body->definitions.count;
    uint32_t index = (uint32_t)body->instructions.count;
    ValueId value = body_value_count(body);
    for (; next < end && is_among(PLAIN_CODES, records[next]); next++, index++) {
        /* To spare a branch, a result is always written, and then kept or not. */
        const uint32_t has_result = is_among(~VOID_CODES, records[next]);
        instructions[index] = instruction_of_code[record_code(records[next])];
        instructions[index].result = value | (has_result - 1);
        origins[index] = (Origin){.record = (uint32_t)next, .value_count = value};
        types[value] = TYPE_UNREAD;
        *definition = index;
        definition += has_result;
        value += has_result;
    }
    body->instructions.count = decoder->origins.count = index;
    body->types.count = value;
    body->definitions.count = value - body->first_result;
    return next;
}

/* Reads the instruction into its place in the list, which may be the one past the end. */
static InstructionOutcome read_whole(BodyDecoder *decoder, size_t index, TypeId *type)
{
    const Origin origin = decoder->origins.items[index];
    if (!skim_read(&decoder->block, decoder->skimmer.records.items[origin.record]))
        return INSTRUCTION_MALFORMED;
    decoder->instructions.value_count = origin.value_count;
    return instruction_decode(&decoder->instructions, &decoder->reader, &decoder->body.instructions.items[index], type);
}

static InstructionOutcome read_listed(BodyDecoder *decoder, uint32_t index)
{
    Body *body = &decoder->body;
    const ValueId result = body->instructions.items[index].result;
    TypeId type;
    const InstructionOutcome outcome = read_whole(decoder, index, &type);
    body->instructions.items[index].result = result;
    if (outcome == INSTRUCTION_READ && result != NONE)
        body->types.items[result] = type;
    return outcome;
}

/* An instruction awaits only earlier values, so this ends; and two at most, so it is linear. */
static bool find_type(BodyDecoder *decoder, ValueId value)
{
    const Body *body = &decoder->body;
    decoder->awaited.count = 0;
    VEC_PUSH(decoder->reader.arena, decoder->awaited) = value;
    while (decoder->awaited.count) {
        const InstructionOutcome outcome =
            read_listed(decoder, body->definitions.items[VEC_LAST(decoder->awaited) - body->first_result]);
        if (outcome == INSTRUCTION_AWAITS_TYPE)
            VEC_PUSH(decoder->reader.arena, decoder->awaited) = decoder->instructions.awaited;
        else if (body_accept(decoder, outcome))
            decoder->awaited.count--;
        else
            return false;
    }
    return true;
}

/* Two operands are copied, so as not to branch on whether the second one is a block. */
static inline bool take_successors(BodyDecoder *decoder, const uint64_t *blocks, bool has_two)
{
    IndexList *successors = &decoder->body.successors;
    VEC_RESERVE(decoder->reader.arena, *successors, 2);
    successors->items[successors->count] = (uint32_t)blocks[0];
    successors->items[successors->count + 1] = (uint32_t)blocks[1];
    successors->count += 1 + (size_t)has_two;
    return (blocks[0] < decoder->body.block_count) & (blocks[has_two] < decoder->body.block_count);
}

/* The type of the callee, which is the record's operand at `place`; or the invalid type. */
static inline TypeId type_of_callee(BodyDecoder *decoder, RecordPlace record, size_t place, ValueId callee)
{
    const Body *body = &decoder->body;
    const TypeTable *types = &body->module->types;
    if (callee < body_value_count(body)) {
        const bool is_known = body->types.items[callee] != TYPE_UNREAD || find_type(decoder, callee);
        return is_known ? body->types.items[callee] : types->count;
    }
    /* The record states the type of a value that comes later. */
    decoder->instructions.values_needed = MAX(decoder->instructions.values_needed, (uint64_t)callee + 1);
    const bool has_type = skim_read(&decoder->block, record) && place + 1 < decoder->reader.operands.count;
    return has_type ? type_checked(types, decoder->reader.operands.items[place + 1]) : types->count;
}

static inline bool take_callee(BodyDecoder *decoder, RecordPlace record, size_t place, TypeId *result)
{
    Body *body = &decoder->body;
    const uint32_t operand = (uint32_t)decoder->reader.operands.items[place];
    const ValueId callee = decoder->instructions.relative ? body_value_count(body) - operand : operand;
    Instruction *call = &body->instructions.items[body->instructions.count];
    call->first_operand = (uint32_t)body->operands.count;
    call->operand_count = 1;
    VEC_PUSH(decoder->reader.arena, body->operands) = (Operand){.kind = OPERAND_VALUE, .id = callee};
    if (decoder->depth == READ_OUTLINE)
        return true;
    const Type *types = body->module->types.items;
    const Type *signature = &types[types[type_of_callee(decoder, record, place, callee)].element];
    *result = result_of_call(types, signature);
    return signature->kind == TYPE_FUNCTION;
}

/* Branches and calls are so many that it pays to read only where they lead. */
static InstructionOutcome read_targets(BodyDecoder *decoder, RecordPlace record, TypeId *type)
{
    enum { CALL_CALLEE = 2, INVOKE_TARGETS = 2, INVOKE_CALLEE = 4 };
    const size_t *count = &decoder->reader.operands.count;
    bool is_sound;
    switch (record_code(record)) {
    case CODE_BRANCH: /* one block, or two and a condition */
        is_sound = skim_read_start(&decoder->block, record) && *count % 2 &&
                   take_successors(decoder, decoder->reader.operands.items, *count > 1);
        break;
    case CODE_CALL:
    case CODE_OLD_CALL:
        is_sound = skim_read_start(&decoder->block, record) && *count > CALL_CALLEE &&
                   take_callee(decoder, record, CALL_CALLEE, type);
        break;
    case CODE_INVOKE:
        is_sound = skim_read(&decoder->block, record) && *count > INVOKE_CALLEE &&
                   take_successors(decoder, decoder->reader.operands.items + INVOKE_TARGETS, true) &&
                   take_callee(decoder, record, INVOKE_CALLEE, type);
        break;
    default:
        if (is_among(FINAL_CODES, record))
            return INSTRUCTION_READ;
        return read_whole(decoder, decoder->body.instructions.count, type);
    }
    return is_sound ? INSTRUCTION_READ : INSTRUCTION_MALFORMED;
}

static void take_other_instruction(BodyDecoder *decoder, size_t place)
{
    Body *body = &decoder->body;
    const RecordPlace record = decoder->skimmer.records.items[place];
    assert(decoder->origins.count == body->instructions.count);
    decoder->origins.items[decoder->origins.count++] =
        (Origin){.record = (uint32_t)place, .value_count = body_value_count(body)};
    body->instructions.items[body->instructions.count] = instruction_of_code[record_code(record)];
    TypeId type = NONE;
    const InstructionOutcome outcome = read_targets(decoder, record, &type);
    if (outcome == INSTRUCTION_READ)
        body_add_instruction(decoder, type);
    else
        body_accept(decoder, outcome);
}

static void make_room(BodyDecoder *decoder, size_t count)
{
    Body *body = &decoder->body;
    Arena *arena = decoder->reader.arena;
    VEC_RESERVE(arena, body->instructions, count);
    VEC_RESERVE(arena, decoder->origins, count);
    VEC_RESERVE(arena, body->types, count);
    VEC_RESERVE(arena, body->definitions, count);
}

EntryKind body_skim_records(BodyDecoder *decoder)
{
    const uint64_t locations = CODE_BIT(CODE_OLD_LOCATION) | CODE_BIT(CODE_SAME_LOCATION) | CODE_BIT(CODE_LOCATION);
    Skimmer *skimmer = &decoder->skimmer;
    BitReader *reader = &decoder->reader;
    size_t next = skimmer->records.count;
    skimmer->listed_codes = decoder->parts & BODY_LOCATIONS ? UINT64_MAX : ~locations;
    /* An instruction has at most one location, and one more record counts the blocks. */
    skimmer->most_records = (decoder->parts & BODY_LOCATIONS ? 2 : 1) * (size_t)MOST_INSTRUCTIONS + 1;
    const EntryKind kind = skim_records(skimmer, &decoder->block);
    if (skimmer->records.count > skimmer->most_records)
        bit_block_unsupported(&decoder->block, TOO_MANY_INSTRUCTIONS);
    if (reader->problem || next == skimmer->records.count)
        return reader->problem ? ENTRY_END : kind;
    make_room(decoder, skimmer->records.count - next);
    const bool lists = decoder->depth != READ_OUTLINE;
    for (; !reader->problem; next++) {
        next = lists ? list_plain(decoder, next) : count_plain(decoder, next);
        if (next == skimmer->records.count)
            return kind;
        const RecordPlace record = skimmer->records.items[next];
        if (!is_among(locations | CODE_BIT(CODE_BLOCK_COUNT), record))
            take_other_instruction(decoder, next);
        else if (skim_read(&decoder->block, record))
            body_read_record(decoder);
    }
    return ENTRY_END;
}

const Instruction *body_expand(const Body *body, uint32_t instruction)
{
    BodyDecoder *decoder = body->decoder;
    assert(decoder->depth != READ_OUTLINE);
    assert(body->instructions.items[instruction].opcode > OP_LAST_TERMINATOR);
    if (decoder->depth != READ_WHOLE) {
        const InstructionOutcome outcome = read_listed(decoder, instruction);
        if (outcome != INSTRUCTION_AWAITS_TYPE)
            body_accept(decoder, outcome);
        if (decoder->instructions.values_needed > body_value_count(body))
            bit_block_damaged(&decoder->block, MISSING_VALUE);
    }
    return decoder->reader.problem ? nullptr : &body->instructions.items[instruction];
}
