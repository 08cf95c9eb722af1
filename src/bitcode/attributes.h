/* The attributes of functions, calls, results and parameters, in either encoding. */
#ifndef PATHPROF_BITCODE_ATTRIBUTES_H
#define PATHPROF_BITCODE_ATTRIBUTES_H

#include "bitcode/module.h"

/* Up to ATTRIBUTE_DEREFERENCEABLE these are the numbers that 3.3 to 3.5 store. */
typedef enum {
    ATTRIBUTE_NONE,
    ATTRIBUTE_ALIGNMENT,
    ATTRIBUTE_ALWAYS_INLINE,
    ATTRIBUTE_BY_VALUE,
    ATTRIBUTE_INLINE_HINT,
    ATTRIBUTE_IN_REGISTER,
    ATTRIBUTE_MINIMAL_SIZE,
    ATTRIBUTE_NAKED,
    ATTRIBUTE_NEST,
    ATTRIBUTE_NO_ALIAS,
    ATTRIBUTE_NO_BUILTIN,
    ATTRIBUTE_NO_CAPTURE,
    ATTRIBUTE_NO_DUPLICATE,
    ATTRIBUTE_NO_IMPLICIT_FLOAT,
    ATTRIBUTE_NO_INLINE,
    ATTRIBUTE_NO_LAZY_BINDING,
    ATTRIBUTE_NO_RED_ZONE,
    ATTRIBUTE_NO_RETURN,
    ATTRIBUTE_NO_UNWIND,
    ATTRIBUTE_SMALL_SIZE,
    ATTRIBUTE_READ_NONE,
    ATTRIBUTE_READ_ONLY,
    ATTRIBUTE_RETURNED,
    ATTRIBUTE_RETURNS_TWICE,
    ATTRIBUTE_SIGN_EXTEND,
    ATTRIBUTE_STACK_ALIGNMENT,
    ATTRIBUTE_PROTECT_STACK,
    ATTRIBUTE_PROTECT_STACK_ALWAYS,
    ATTRIBUTE_PROTECT_STACK_STRONGLY,
    ATTRIBUTE_STRUCT_RETURN,
    ATTRIBUTE_SANITIZE_ADDRESS,
    ATTRIBUTE_SANITIZE_THREAD,
    ATTRIBUTE_SANITIZE_MEMORY,
    ATTRIBUTE_UNWIND_TABLE,
    ATTRIBUTE_ZERO_EXTEND,
    ATTRIBUTE_BUILTIN, /* from 3.4 */
    ATTRIBUTE_COLD,
    ATTRIBUTE_NO_OPTIMIZING,
    ATTRIBUTE_IN_ALLOCA, /* from 3.5 */
    ATTRIBUTE_NOT_NULL,
    ATTRIBUTE_JUMP_TABLE,
    ATTRIBUTE_DEREFERENCEABLE,
    ATTRIBUTE_HOT_PATCH, /* only in 2.9 */
    ATTRIBUTE_KIND_COUNT,
} AttributeKind;

typedef struct {
    Text key, value;
} TextAttribute;

/* What a group applies to. Parameters count from 1. */
constexpr uint32_t ATTRIBUTES_OF_RESULT = 0;
constexpr uint32_t ATTRIBUTES_OF_FUNCTION = UINT32_MAX;

typedef struct {
    uint32_t subject;
    uint64_t kinds; /* a bit for each AttributeKind that is not one of these amounts */
    uint64_t alignment, stack_alignment, dereferenceable; /* in bytes, or 0 */
    VEC(TextAttribute) texts;
} AttributeGroup;

/* It never changes once made, so threads share it. */
typedef struct {
    VEC(AttributeGroup) groups;
    uint32_t list_count;
    Map by_list_and_subject;
} Attributes;

/* Reads all of a module's lists. Returns null if they are damaged. */
Attributes *attributes_read(Arena *arena, const Module *module, Error *error);

/* The place in `groups` of what a list, numbered as in a Global or an Instruction, says about a subject; or NONE. */
static inline uint32_t attributes_find(const Attributes *attributes, uint32_t list, uint32_t subject)
{
    return list ? map_get(&attributes->by_list_and_subject, (uint64_t)list << 32 | subject) : NONE;
}

#endif
