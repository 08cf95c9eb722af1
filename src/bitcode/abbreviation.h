/* An abbreviation: the layout of records that state only their values. Only the bitstream reader uses this. */
#ifndef PATHPROF_BITCODE_ABBREVIATION_H
#define PATHPROF_BITCODE_ABBREVIATION_H

#include "bitcode/bits.h"

enum { MOST_FIELDS = 32, WIDEST_FIELD = 32 };

typedef enum { FIELD_LITERAL, FIELD_FIXED, FIELD_VBR, FIELD_ARRAY, FIELD_CHAR6, FIELD_BLOB } FieldKind;

typedef struct {
    FieldKind kind;
    uint32_t width;
    uint64_t literal;
    uint64_t flags; /* for a VBR: the continuation bit of each chunk in a word */
} Field;

/* The first scalar is the record's code. An array or a blob may follow the scalars. */
typedef struct Abbreviation {
    uint32_t scalar_count;
    bool has_array, has_blob;
    uint64_t plain_code; /* the bit of its code, if that is a small literal and only scalars follow; otherwise 0 */
    Field element;
    Field scalars[];
} Abbreviation;

/* Reads a definition. NULL if it is malformed. */
const Abbreviation *abbreviation_read(Arena *arena, Bits *bits);

#endif
