/* From a function's records to instructions. Only body.c uses this. */
#ifndef PATHPROF_BITCODE_INSTRUCTION_H
#define PATHPROF_BITCODE_INSTRUCTION_H

#include "bitcode/body.h"

typedef struct {
    Body *body;
    const TypeTable *types;
    Arena *arena;   /* where the body's lists grow */
    Arena *scratch; /* emptied for each body */
    bool relative;
    bool skims;             /* only branches and calls have operands, and a call is read only up to its callee */
    uint64_t values_needed; /* one more than the highest value referred to */
} InstructionDecoder;

/* As sets of bits: the record codes of instructions that neither branch nor call, and of terminators with no target. */
extern const uint64_t plain_instruction_codes, final_instruction_codes;

typedef enum { INSTRUCTION_READ, INSTRUCTION_MALFORMED, INSTRUCTION_UNKNOWN } InstructionOutcome;

/* Decodes the reader's record. Appends the operands, the successors and the result's type to the body, but leaves the
 * instruction itself to the caller. */
InstructionOutcome instruction_decode(InstructionDecoder *decoder, const BitReader *reader, Instruction *instruction);

#endif
