/* From a function's records to instructions. Only the decoder of bodies uses this. */
#ifndef PATHPROF_BITCODE_INSTRUCTION_H
#define PATHPROF_BITCODE_INSTRUCTION_H

#include "bitcode/body.h"

/* In a body's `types`: the result of an instruction that was only skimmed. */
constexpr uint32_t TYPE_UNREAD = NONE - 1;

typedef struct {
    Body *body;
    const TypeTable *types;
    Arena *arena;   /* where the body's lists grow */
    Arena *scratch; /* emptied for each body */
    bool relative;
    ValueId value_count;    /* before the instruction */
    ValueId awaited;        /* with INSTRUCTION_AWAITS_TYPE: the value whose type is TYPE_UNREAD */
    uint64_t values_needed; /* one more than the highest value referred to */
} InstructionDecoder;

typedef enum {
    INSTRUCTION_READ,
    INSTRUCTION_AWAITS_TYPE, /* its operands were read, but the type of its result is not known */
    INSTRUCTION_MALFORMED,
    INSTRUCTION_UNKNOWN,
} InstructionOutcome;

/* The type of what a function gives, or NONE. */
static inline TypeId result_of_call(const Type *types, const Type *signature)
{
    return types[signature->element].kind == TYPE_VOID ? NONE : signature->element;
}

/* Decodes the reader's record, and appends the operands and the successors to the body. `type` gets that of the result,
 * or NONE; numbering the result is left to the caller. */
InstructionOutcome instruction_decode(InstructionDecoder *decoder, const BitReader *reader, Instruction *instruction,
                                      TypeId *type);

#endif
