/* What the parts of the decoder of bodies share. */
#ifndef PATHPROF_BITCODE_BODY_DECODER_H
#define PATHPROF_BITCODE_BODY_DECODER_H

#include "bitcode/instruction.h"

#include <assert.h>

/* The records of a function that are not instructions. */
enum { CODE_BLOCK_COUNT = 1, CODE_OLD_LOCATION = 32, CODE_SAME_LOCATION, CODE_LOCATION = 35 };

enum { MOST_INSTRUCTIONS = 1 << 26 };

#define TOO_MANY_INSTRUCTIONS "a function is past the limit of 67,108,864 instructions"
#define MISSING_VALUE "an instruction uses a value that does not exist"

typedef enum {
    READ_OUTLINE, /* branches and calls, without numbering the values */
    READ_OPCODES, /* and the other instructions' opcodes and results */
    READ_WHOLE,
} ReadDepth;

/* What it takes to read a skimmed instruction later. */
typedef struct {
    uint32_t record;     /* a place in the skimmer's list */
    ValueId value_count; /* before it */
} Origin;

struct BodyDecoder {
    Body body;
    InstructionDecoder instructions;
    BitReader reader;
    BitBlock block;
    unsigned parts;
    ReadDepth depth;
    const Metadata *metadata;
    size_t unlisted;    /* instructions so far that the body does not list */
    size_t block_start; /* instructions before the current block, listed or not */
    Location last_location;
    Skimmer skimmer;
    VEC(Origin) origins; /* of each instruction of a skimmed body */
    IndexList awaited;   /* values whose types are being worked out, innermost last */
};

static inline void body_start_block(BodyDecoder *decoder)
{
    Body *body = &decoder->body;
    VEC_PUSH(decoder->reader.arena, body->blocks) = (BodyBlock){.first_instruction = (uint32_t)body->instructions.count,
                                                                .first_successor = (uint32_t)body->successors.count};
    decoder->block_start = body->instructions.count + decoder->unlisted;
}

/* Lists the instruction that lies past the end of the body's list. `type` is that of its result, or NONE. */
static inline void body_add_instruction(BodyDecoder *decoder, TypeId type)
{
    Body *body = &decoder->body;
    Arena *arena = decoder->reader.arena;
    assert(body->instructions.count < body->instructions.capacity);
    const uint32_t index = (uint32_t)body->instructions.count++;
    Instruction *instruction = &body->instructions.items[index];
    instruction->result = NONE;
    if (type != NONE) {
        instruction->result = body_value_count(body);
        VEC_PUSH(arena, body->types) = type;
        VEC_PUSH(arena, body->definitions) = index;
    }
    if (instruction->opcode == OP_CALL || instruction->opcode == OP_INVOKE)
        VEC_PUSH(arena, body->calls) = index;
    if (instruction->opcode <= OP_LAST_TERMINATOR) {
        VEC_LAST(body->blocks).size = (uint32_t)(body->instructions.count + decoder->unlisted - decoder->block_start);
        body_start_block(decoder);
    }
}

/* body.c */

/* Takes the reader's record. */
void body_read_record(BodyDecoder *decoder);
/* Turns any outcome but INSTRUCTION_READ into the reader's problem. */
bool body_accept(BodyDecoder *decoder, InstructionOutcome outcome);
/* Gives the instructions that still lack one an empty location. */
void body_extend_locations(BodyDecoder *decoder);

/* body_skim.c */

/* Takes the records up to the end of the body or the next nested block, and says which of those it met. */
EntryKind body_skim_records(BodyDecoder *decoder);

/* body_descriptions.c */

/* Reads the names, metadata and locations that `parts` asks for. `nested` has the body's blocks by ID. */
void body_read_descriptions(BodyDecoder *decoder, const BlockPlace *nested);

#endif
