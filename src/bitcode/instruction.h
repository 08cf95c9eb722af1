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
    uint64_t values_needed; /* one more than the highest value referred to */
} InstructionDecoder;

typedef enum { INSTRUCTION_READ, INSTRUCTION_MALFORMED, INSTRUCTION_UNKNOWN } InstructionOutcome;

/* Decodes the reader's record. Appends the operands, the successors and the result's type to the body, but leaves the
 * instruction itself to the caller. */
InstructionOutcome instruction_decode(InstructionDecoder *decoder, const BitReader *reader, Instruction *instruction);

#endif
