/* The record codes of instructions, and what a code says without its operands. That is all that skimming needs of most.
 */
#ifndef PATHPROF_BITCODE_INSTRUCTION_CODES_H
#define PATHPROF_BITCODE_INSTRUCTION_CODES_H

#include "bitcode/body.h"

enum {
    CODE_BINARY = 2,
    CODE_CAST,
    CODE_GEP,
    CODE_OLD_SELECT,
    CODE_EXTRACT_ELEMENT,
    CODE_INSERT_ELEMENT,
    CODE_SHUFFLE,
    CODE_OLD_COMPARE,
    CODE_RETURN,
    CODE_BRANCH,
    CODE_SWITCH,
    CODE_INVOKE,
    CODE_UNWIND,
    CODE_UNREACHABLE,
    CODE_PHI,
    CODE_MALLOC,
    CODE_FREE,
    CODE_ALLOCA,
    CODE_LOAD,
    CODE_OLD_STORE,
    CODE_OLD_CALL,
    CODE_VA_ARG,
    CODE_STORE,
    CODE_GET_RESULT,
    CODE_EXTRACT_VALUE,
    CODE_INSERT_VALUE,
    CODE_COMPARE,
    CODE_SELECT,
    CODE_INBOUNDS_GEP,
    CODE_INDIRECT_BRANCH,
    CODE_CALL = 34,
    CODE_FENCE = 36,
    CODE_COMPARE_EXCHANGE,
    CODE_ATOMIC_UPDATE,
    CODE_RESUME,
    CODE_LANDING_PAD,
    CODE_ATOMIC_LOAD,
    CODE_ATOMIC_STORE,
};

/* Sets of codes are bits. */
#define CODE_BIT(code) (UINT64_C(1) << (code))
#define CODES_FROM_TO(first, last) (2 * CODE_BIT(last) - CODE_BIT(first))

constexpr uint64_t INSTRUCTION_CODES = CODES_FROM_TO(CODE_BINARY, CODE_INDIRECT_BRANCH) | CODE_BIT(CODE_CALL) |
                                       CODES_FROM_TO(CODE_FENCE, CODE_ATOMIC_STORE);

/* Terminators with no target. */
constexpr uint64_t FINAL_CODES =
    CODE_BIT(CODE_RETURN) | CODE_BIT(CODE_UNWIND) | CODE_BIT(CODE_UNREACHABLE) | CODE_BIT(CODE_RESUME);

/* Branches and calls. */
constexpr uint64_t TARGETED_CODES = CODE_BIT(CODE_BRANCH) | CODE_BIT(CODE_SWITCH) | CODE_BIT(CODE_INDIRECT_BRANCH) |
                                    CODE_BIT(CODE_INVOKE) | CODE_BIT(CODE_OLD_CALL) | CODE_BIT(CODE_CALL);

/* All the others, and those of them that give no value. */
constexpr uint64_t PLAIN_CODES = INSTRUCTION_CODES & ~(FINAL_CODES | TARGETED_CODES);
constexpr uint64_t VOID_CODES = CODE_BIT(CODE_FREE) | CODE_BIT(CODE_OLD_STORE) | CODE_BIT(CODE_STORE) |
                                CODE_BIT(CODE_FENCE) | CODE_BIT(CODE_ATOMIC_STORE);

extern const Instruction instruction_of_code[64];

#endif
