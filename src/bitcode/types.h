/* A module's type table, in either generation. */
#ifndef PATHPROF_BITCODE_TYPES_H
#define PATHPROF_BITCODE_TYPES_H

#include "base/map.h"
#include "bitcode/bitstream.h"

typedef uint32_t TypeId;

typedef enum : uint8_t {
    TYPE_INVALID,
    TYPE_VOID,
    TYPE_HALF,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_X86_FP80,
    TYPE_FP128,
    TYPE_PPC_FP128,
    TYPE_LABEL,
    TYPE_METADATA,
    TYPE_X86_MMX,
    TYPE_OPAQUE,
    TYPE_INTEGER,
    TYPE_POINTER,
    TYPE_FUNCTION,
    TYPE_STRUCT,
    TYPE_UNION, /* only in 2.7 */
    TYPE_ARRAY,
    TYPE_VECTOR,
} TypeKind;

typedef struct {
    TypeKind kind;
    bool is_packed, is_variadic;
    bool is_identified; /* from 3.0: a struct or opaque type that is known by its name or number, not by its members */
    TypeId element;     /* what it points to, holds or returns; otherwise the invalid type */
    TypeId pointer;     /* to it, in address space 0; or the invalid type */
    uint32_t member_count;
    const TypeId *members; /* fields or parameters */
    uint64_t size;         /* bits, elements, or a pointer's address space */
} Type;

typedef struct {
    TypeId type;
    Text name;
} TypeName;

/* Every ID in the table is valid, but a damaged module's types may contain themselves. */
typedef struct {
    Type *items; /* one more than `count`: the ID `count` is the invalid type */
    uint32_t count;
    bool is_old;         /* as written up to 2.9, where a type may have several names */
    VEC(TypeName) names; /* in the order stored */
    TypeId boolean;
    Map by_shape;
} TypeTable;

void types_read(TypeTable *types, BitReader *reader, BlockPlace place);
void types_read_names(TypeTable *types, BitReader *reader, BlockPlace place);

/* An ID from the file, made safe to use. */
static inline TypeId type_checked(const TypeTable *types, uint64_t id)
{
    return (TypeId)MIN(id, types->count);
}

/* The pointer or vector type of this shape, or the invalid type. With TYPE_STRUCT and a size of 0 it is the pair of
 * `element` and a boolean, which cmpxchg gives from 3.5. */
TypeId types_find(const TypeTable *types, TypeKind kind, TypeId element, uint64_t size);

static inline bool type_is_floating(const Type *type)
{
    return type->kind >= TYPE_HALF && type->kind <= TYPE_PPC_FP128;
}

#endif
