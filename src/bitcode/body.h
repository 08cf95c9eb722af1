/* The one decoder of function bodies, for graphs and listings alike. */
#ifndef PATHPROF_BITCODE_BODY_H
#define PATHPROF_BITCODE_BODY_H

#include "bitcode/metadata.h"

/* Beside each, its operands. A terminator's targets are its block's successors. */
typedef enum : uint8_t {
    OP_RETURN,          /* the values returned: more than one only before 2.4 */
    OP_BRANCH,          /* [condition] */
    OP_SWITCH,          /* condition, then a value or case for each successor but the first */
    OP_INDIRECT_BRANCH, /* address */
    OP_INVOKE,          /* callee, arguments */
    OP_UNWIND,
    OP_RESUME, /* value */
    OP_UNREACHABLE,
    OP_LAST_TERMINATOR = OP_UNREACHABLE,
    OP_CALL,            /* callee, arguments */
    OP_BINARY,          /* left, right */
    OP_CAST,            /* value */
    OP_GEP,             /* pointer, indices */
    OP_SELECT,          /* condition, if true, if false */
    OP_COMPARE,         /* left, right */
    OP_PHI,             /* (value, block)... */
    OP_EXTRACT_ELEMENT, /* vector, index */
    OP_INSERT_ELEMENT,  /* vector, element, index */
    OP_SHUFFLE,         /* vector, vector, mask */
    OP_EXTRACT_VALUE,   /* aggregate, numbers */
    OP_INSERT_VALUE,    /* aggregate, value, numbers */
    OP_MALLOC,          /* size */
    OP_FREE,            /* pointer */
    OP_ALLOCA,          /* size */
    OP_LOAD,            /* pointer */
    OP_STORE,           /* value, pointer */
    OP_VA_ARG,          /* list */
    OP_FENCE,
    OP_COMPARE_EXCHANGE, /* pointer, expected, new */
    OP_ATOMIC_UPDATE,    /* pointer, value */
    OP_LANDING_PAD,      /* personality, then (a number, 0 to catch or 1 to filter, and a value)... */
} Opcode;

enum { BINARY_ADD = 0 };

typedef enum {
    FLAG_VOLATILE = 1,
    FLAG_INBOUNDS = 2,
    FLAG_TAIL = 4,
    FLAG_CLEANUP = 8,
    FLAG_SINGLE_THREAD = 16,
    FLAG_WEAK = 32, /* from 3.5, like the next two */
    FLAG_MUST_TAIL = 64,
    FLAG_IN_ALLOCA = 128,
} InstructionFlag;

typedef enum {
    OPERAND_VALUE,    /* below body_value_count() */
    OPERAND_BLOCK,    /* below the number of blocks */
    OPERAND_CASE,     /* a place in `cases` */
    OPERAND_METADATA, /* an entry of the module or of `local_metadata`; unchecked */
    OPERAND_NUMBER,
} OperandKind;

typedef struct {
    OperandKind kind;
    uint32_t id;
} Operand;

/* Operators, predicates and orderings keep the numbers that bitcode gives them, unchecked. */
typedef struct {
    Opcode opcode;
    uint8_t variant;   /* the operator or predicate; for OP_COMPARE_EXCHANGE, its ordering on failure, or 0 */
    uint8_t flags;     /* InstructionFlags; for OP_BINARY, the operator's own flags */
    uint8_t alignment; /* 1 + its logarithm, or 0 */
    uint32_t ordering_or_convention;
    uint32_t attributes; /* from 1, or 0 */
    ValueId result;      /* or NONE */
    uint32_t first_operand, operand_count;
} Instruction;

typedef struct {
    uint32_t line, column;
    uint32_t scope;      /* as source_files_find() takes it; 0 where there is no location */
    uint32_t inlined_at; /* a metadata ID plus 1, or 0 */
} Location;

typedef struct {
    uint32_t first_instruction, first_successor;
    uint32_t size; /* all its instructions, listed or not */
} BodyBlock;

typedef struct {
    uint32_t instruction, kind, node;
} Attachment;

/* The last characters of a value's name, as name_ending_number() takes them. */
typedef struct {
    ValueId value;
    uint64_t characters;
} NameEnding;

/* With no part, a body has its blocks and their successors, and lists at least the terminators and the calls. With any
 * part it lists every instruction with its opcode and result. But without BODY_INSTRUCTIONS it is only skimmed: until
 * body_expand(), the only operand to rely on is a callee. The types of results are not to be relied on at all. */
typedef enum {
    BODY_OUTLINE = 0,
    BODY_OPCODES = 1,
    BODY_INSTRUCTIONS = 2,
    BODY_NAMES = 4,
    BODY_LOCATIONS = 8,
    BODY_METADATA = 16, /* needs BODY_INSTRUCTIONS */
} BodyPart;

typedef struct BodyDecoder BodyDecoder;

/* Valid until its decoder decodes another. */
typedef struct {
    const Module *module;
    BodyDecoder *decoder;
    uint32_t function; /* its place in the module's definitions */
    uint32_t block_count;
    VEC(BodyBlock) blocks; /* one more than `block_count`, to mark where the last ends */
    IndexList successors;
    VEC(Instruction) instructions;
    IndexList calls; /* the calls and invokes among them */
    VEC(Operand) operands;
    ValueId first_argument, first_constant, first_result;
    VEC(TypeId) types;     /* of every value, the module's included */
    IndexList definitions; /* of each value from `first_result` on: its instruction */
    ConstantList constants;
    ConstantList cases; /* integers that 3.2 and 3.3 store in a switch itself */
    /* BODY_NAMES: empty where there is none */
    bool has_names;    /* for any value or block */
    Text *value_names; /* from `first_argument` on */
    Text *block_names;
    VEC(NameEnding) name_endings; /* in place of `value_names` in a skimmed body */
    /* BODY_LOCATIONS */
    VEC(Location) locations; /* of each instruction */
    /* BODY_METADATA */
    VEC(MetadataEntry) local_metadata;
    uint32_t first_local_metadata;
    VEC(Attachment) attachments; /* in the order stored, without 2.7's locations */
} Body;

/* One for each thread. It reuses its memory from body to body. */
BodyDecoder *body_decoder_new(Arena *arena, const Module *module);

/* `parts` is a set of BodyParts. BODY_LOCATIONS and BODY_METADATA need `metadata`. */
const Body *body_decode(BodyDecoder *decoder, uint32_t function, unsigned parts, const Metadata *metadata,
                        Error *error);

/* Reads the rest of an instruction that was only skimmed, which may move all operands. It must not be a terminator, and
 * the body needs a part. Returns null if the instruction is damaged. */
const Instruction *body_expand(const Body *body, uint32_t instruction);

/* Fails if body_expand() has met damage. */
bool body_check(const Body *body, Error *error);

static inline ValueId body_value_count(const Body *body)
{
    return (ValueId)body->types.count;
}

static inline const Operand *body_operands(const Body *body, const Instruction *instruction)
{
    return body->operands.items + instruction->first_operand;
}

/* The module's or the function's constant of this ID, or null. */
static inline const Constant *body_constant(const Body *body, uint64_t value)
{
    const uint64_t local = value - body->first_constant;
    if (value < body->first_argument)
        return module_constant(body->module, value);
    return local < body->constants.count ? &body->constants.items[local] : nullptr;
}

/* The global that a value is, or is a constant cast of; otherwise NONE. */
static inline ValueId body_global_behind(const Body *body, ValueId value)
{
    if (value < body->module->globals.count)
        return value;
    const Constant *cast = body_constant(body, value);
    const bool found = cast && cast->kind == CONSTANT_CAST && module_global(body->module, cast->operands[2]);
    return found ? (ValueId)cast->operands[2] : NONE;
}

#endif
