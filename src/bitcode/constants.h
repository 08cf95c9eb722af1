/* Constants, of a module or of one function. */
#ifndef PATHPROF_BITCODE_CONSTANTS_H
#define PATHPROF_BITCODE_CONSTANTS_H

#include "bitcode/types.h"

/* Values are numbered in one series: globals, the module's constants, then a function's arguments, constants and
 * results. */
typedef uint32_t ValueId;

/* The kinds are the record codes. Beside each, its operands. */
typedef enum {
    CONSTANT_NULL = 2,
    CONSTANT_UNDEF,
    CONSTANT_INTEGER,          /* none: see `integer` */
    CONSTANT_WIDE_INTEGER,     /* 64-bit words, lowest first, with their signs unfolded */
    CONSTANT_FLOAT,            /* its bits, in one or two words */
    CONSTANT_AGGREGATE,        /* values */
    CONSTANT_STRING,           /* characters */
    CONSTANT_C_STRING,         /* characters, less the final NUL */
    CONSTANT_BINARY,           /* operator, value, value, [flags] */
    CONSTANT_CAST,             /* operator, type, value */
    CONSTANT_GEP,              /* (type, value)... */
    CONSTANT_SELECT,           /* value, value, value */
    CONSTANT_EXTRACT_ELEMENT,  /* type, value, value */
    CONSTANT_INSERT_ELEMENT,   /* value, value, value */
    CONSTANT_SHUFFLE,          /* value, value, value */
    CONSTANT_COMPARE,          /* type, value, value, predicate */
    CONSTANT_INLINE_ASM,       /* flags, length, characters, length, characters */
    CONSTANT_RESIZING_SHUFFLE, /* type, value, value, value */
    CONSTANT_INBOUNDS_GEP,     /* (type, value)... */
    CONSTANT_BLOCK_ADDRESS,    /* type, function, block */
    CONSTANT_DATA,             /* the bits of each element */
} ConstantKind;

/* There are at least as many operands as the kind's fixed ones. The IDs in them are as the file has them: unchecked,
 * and in a damaged module even circular. */
typedef struct {
    ConstantKind kind;
    TypeId type;
    size_t count;
    union {
        uint64_t integer; /* sign-extended; 0 for a null */
        const uint64_t *operands;
    };
} Constant;

typedef VEC(Constant) ConstantList;

/* Appends a block's constants to the list, which grows in the reader's arena. Their operands go into `arena`. */
void constants_read(ConstantList *list, const TypeTable *types, BitReader *reader, BlockPlace place, Arena *arena);

/* False for null and for anything but an integer of up to 64 bits. */
static inline bool constant_integer(const Constant *constant, uint64_t *integer)
{
    if (!constant || (constant->kind != CONSTANT_INTEGER && constant->kind != CONSTANT_NULL))
        return false;
    *integer = constant->integer;
    return true;
}

static inline bool constant_is_gep(const Constant *constant)
{
    return constant && (constant->kind == CONSTANT_GEP || constant->kind == CONSTANT_INBOUNDS_GEP);
}

#endif
