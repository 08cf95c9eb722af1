/* Skimming finds where a block's records start and what their codes are, without reading their operands. A report needs
 * few of those, and reads them afterwards. */
#ifndef PATHPROF_BITCODE_SKIM_H
#define PATHPROF_BITCODE_SKIM_H

#include "bitcode/bitstream.h"

/* A record's position in bits, above 8 bits for its code. Every code from HIGHEST_SKIMMED_CODE on shows as that. */
typedef uint64_t RecordPlace;

enum { HIGHEST_SKIMMED_CODE = 63, SHAPE_COUNT = 16, OPERANDS_AT_START = 3 };

static inline uint32_t record_code(RecordPlace place)
{
    return place & HIGHEST_SKIMMED_CODE;
}

static inline uint64_t record_position(RecordPlace place)
{
    return place >> 8;
}

/* Nearly every record is some 6-bit VBR numbers and then a tail of fixed width. */
typedef struct {
    uint32_t tail_flags;  /* bits of the tail that would make it longer, where it holds other VBR numbers */
    uint8_t number_count; /* 0 if the records have no such shape */
    uint8_t tail_width, code;
    uint8_t unabbreviated_mask; /* all ones if the first two numbers are the code and a count of further numbers */
} RecordShape;

typedef struct {
    RecordShape shapes[SHAPE_COUNT]; /* by abbreviation ID */
    uint64_t listed_codes;           /* a set of bits; other records are passed over */
    uint32_t frequent_code;          /* 0, or one from 32 to 63 whose empty records are worth a test of their own */
    size_t most_records;             /* with more than this, skimming stops as if the block had ended */
    VEC(RecordPlace) records;
} Skimmer;

/* For the blocks of one ID. It starts by listing every code, with no limit. */
Skimmer skimmer_new(const Bitstream *stream, uint32_t block_id);

/* Appends the block's records up to its end or the next nested block, and says which of those it met. */
EntryKind skim_records(Skimmer *skimmer, BitBlock *block);

/* Reads a skimmed record of the block into its reader. The block stays where it is. */
bool skim_read(const BitBlock *block, RecordPlace place);

/* The same, but operands after the first three may be left out. */
bool skim_read_start(const BitBlock *block, RecordPlace place);

#endif
