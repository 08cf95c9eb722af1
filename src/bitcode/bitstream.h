/* LLVM's bitstream container: nested blocks of records, with abbreviations. It knows nothing of what they mean.
 *
 * Damage is sticky: the first problem is kept with its place, and every block then seems to end. So callers loop to the
 * end and test once. */
#ifndef PATHPROF_BITCODE_BITSTREAM_H
#define PATHPROF_BITCODE_BITSTREAM_H

#include "base/text.h"
#include "base/vec.h"

typedef struct Abbreviation Abbreviation;
typedef VEC(const Abbreviation *) AbbreviationList;

/* Blocks with higher IDs are never entered. */
enum { BLOCK_ID_LIMIT = 32 };

/* What all readers of one file share. The bytes must be followed by INPUT_PADDING more. */
typedef struct {
    const char *name;
    Bytes bytes;
    uint64_t file_offset; /* of the bytes, for messages */
    AbbreviationList predefined[BLOCK_ID_LIMIT];
} Bitstream;

/* Where a block lies, in bits. A zeroed one stands for a block that is absent. */
typedef struct {
    uint64_t start, end;
    uint32_t id, code_width;
} BlockPlace;

/* The characters that end a record, where they were left in the file. */
typedef struct {
    uint64_t position;
    size_t count;
    const struct Field *element;
} UnreadText;

/* One thread's state. */
typedef struct {
    const Bitstream *stream;
    Arena *arena;
    uint32_t code; /* of the last record */
    uint64_t record_start;
    VEC(uint64_t) operands;
    UnreadText text;
    BlockPlace child; /* the last nested block */
    const char *problem;
    Status problem_status;
    uint64_t problem_position;
} BitReader;

typedef struct {
    BitReader *reader;
    uint64_t position, end;
    uint32_t code_width;
    AbbreviationList abbreviations;
    bool owns_abbreviations;
    bool leaves_text; /* a final array of fixed width stays out of the operands, and only bit_reader_text() shows it */
} BitBlock;

typedef enum { ENTRY_END, ENTRY_RECORD, ENTRY_BLOCK } EntryKind;

/* The level outside all blocks, after the magic number. */
BitBlock bit_block_top(BitReader *reader);

BitBlock bit_block_open(BitReader *reader, BlockPlace place);

/* A block that reads on from where another stands. */
BitBlock bit_block_resume(BitReader *reader, const BitBlock *block);

/* Reads the next record into the reader, or notes the next nested block there and passes over it. */
EntryKind bit_block_next(BitBlock *block);

/* The same, but a record gives only its code and start. */
EntryKind bit_block_skip(BitBlock *block);

/* Like bit_block_next(), but passing over nested blocks. False at the end. */
bool bit_block_next_record(BitBlock *block);

/* Takes the abbreviations from a block-info block. */
void bitstream_read_block_info(Bitstream *stream, BitReader *reader, BlockPlace place);

/* Records a problem at the block's position, unless there is one already. `problem` must be a literal. */
void bit_block_damaged(BitBlock *block, const char *problem);
void bit_block_unsupported(BitBlock *block, const char *problem);

/* Turns the reader's problem, if it has one, into an error. */
bool bit_reader_check(const BitReader *reader, Error *error);

/* The record's operands from `first` on, as characters with a NUL after them. */
Text bit_reader_text(const BitReader *reader, size_t first, Arena *arena);

/* Signed operands keep their sign in the lowest bit. */
static inline uint64_t unfold_sign(uint64_t operand)
{
    if (operand == 1) /* minus zero stands for the least number */
        return UINT64_C(1) << 63;
    return operand & 1 ? 0 - (operand >> 1) : operand >> 1;
}

#endif
