/* An abbreviation: the layout of records that state only their values. Only the bitstream reader and the skimmer use
 * this. */
#ifndef PATHPROF_BITCODE_ABBREVIATION_H
#define PATHPROF_BITCODE_ABBREVIATION_H

#include "bitcode/bits.h"

/* What starts each entry of a block. */
enum { ID_END_BLOCK, ID_ENTER_BLOCK, ID_DEFINE_ABBREVIATION, ID_UNABBREVIATED, ID_FIRST_ABBREVIATION };

enum { MOST_FIELDS = 32, WIDEST_FIELD = 32 };

typedef enum { FIELD_LITERAL, FIELD_FIXED, FIELD_VBR, FIELD_ARRAY, FIELD_CHAR6, FIELD_BLOB } FieldKind;

typedef struct Field {
    FieldKind kind;
    uint32_t width;
    uint64_t literal;
} Field;

/* The first scalar is the record's code. An array or a blob may follow the scalars. */
typedef struct Abbreviation {
    uint32_t scalar_count;
    bool has_array, has_blob;
    Field element;
    Field scalars[];
} Abbreviation;

/* Reads a definition. Null if it is malformed. */
const Abbreviation *abbreviation_read(Arena *arena, Bits *bits);

#endif
