#include "bitcode/bitstream.h"

#include "base/bytes.h"

#include <inttypes.h>

enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, UNABBREVIATED, FIRST_ABBREVIATION };
enum { MOST_FIELDS = 32, MOST_ABBREVIATIONS = 256, WIDEST_FIELD = 32, SET_BLOCK_ID = 1 };

typedef enum { FIELD_LITERAL, FIELD_FIXED, FIELD_VBR, FIELD_ARRAY, FIELD_CHAR6, FIELD_BLOB } FieldKind;

typedef struct {
    FieldKind kind;
    uint32_t width;
    uint64_t literal;
} Field;

/* The first scalar is the record's code. An array or a blob may follow the scalars. */
struct Abbreviation {
    uint32_t scalar_count;
    bool has_array, has_blob;
    Field element;
    Field scalars[];
};

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* A copy of the position that stays in registers. Each read may start at most one field past `end`, which the
 * input's padding allows for. */
typedef struct {
    const uint8_t *data;
    uint64_t position, end;
} Bits;

/* The continuation bits of the nine 6-bit chunks that one load always holds. */
static const uint64_t vbr6_flags = 0x20820820820820;
enum { VBR6_CHUNKS = 9, VBR6_SPAN = 6 * VBR6_CHUNKS };

ALWAYS_INLINE uint64_t peek(const Bits *bits)
{
    return load64(bits->data + (bits->position >> 3), false) >> (bits->position & 7);
}

ALWAYS_INLINE bool overran(const Bits *bits)
{
    return UNLIKELY(bits->position > bits->end);
}

ALWAYS_INLINE uint64_t read_fixed(Bits *bits, uint32_t width)
{
    const uint64_t value = peek(bits) & ((UINT64_C(1) << width) - 1);
    bits->position += width;
    return value;
}

ALWAYS_INLINE uint64_t read_vbr(Bits *bits, uint32_t width)
{
    const uint64_t flag = UINT64_C(1) << (width - 1);
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 64 && !overran(bits); shift += width - 1) {
        const uint64_t chunk = read_fixed(bits, width);
        value |= (chunk & (flag - 1)) << shift;
        if (!(chunk & flag))
            return value;
    }
    bits->position = bits->end + 1;
    return 0;
}

/* Nearly every operand has this form, so up to four chunks are joined without a branch on their number. */
ALWAYS_INLINE uint64_t read_vbr6(Bits *bits)
{
    const uint64_t word = peek(bits), ends = ~word & 0x820820;
    if (UNLIKELY(!ends))
        return read_vbr(bits, 6);
    const uint64_t chunks = word & (ends ^ (ends - 1));
    bits->position += (unsigned)__builtin_ctzll(ends) + 1;
    return (chunks & 0x1f) | (chunks >> 1 & 0x3e0) | (chunks >> 2 & 0x7c00) | (chunks >> 3 & 0xf8000);
}

ALWAYS_INLINE void skip_vbr6(Bits *bits, uint64_t count)
{
    while (count && !overran(bits)) {
        /* Multiplying leaves in each chunk the number of operands that end in it or below. */
        const uint64_t ones = vbr6_flags >> 5, ended = ((~peek(bits) & vbr6_flags) >> 5) * ones;
        const uint64_t all = ended >> (VBR6_SPAN - 6) & 0x3f;
        if (all >= count) {
            bits->position += (unsigned)__builtin_ctzll((ended + (32 - count) * ones) & vbr6_flags) + 1;
            return;
        }
        count -= all;
        bits->position += VBR6_SPAN;
    }
}

ALWAYS_INLINE uint64_t read_field(Bits *bits, const Field *field)
{
    static const char char6[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
    if (field->kind == FIELD_VBR)
        return field->width == 6 ? read_vbr6(bits) : read_vbr(bits, field->width);
    const uint64_t value = read_fixed(bits, field->width);
    return field->kind == FIELD_CHAR6 ? (uint64_t)char6[value] : value | field->literal;
}

static void align_to_word(Bits *bits)
{
    bits->position = (bits->position + 31) & ~UINT64_C(31);
}

static void set_problem(BitBlock *block, Status status, const char *problem)
{
    BitReader *reader = block->reader;
    if (!reader->problem) {
        reader->problem = problem;
        reader->problem_status = status;
        reader->problem_position = block->position;
    }
}

void bit_block_damaged(BitBlock *block, const char *problem)
{
    set_problem(block, STATUS_DAMAGED, problem);
}

void bit_block_unsupported(BitBlock *block, const char *problem)
{
    set_problem(block, STATUS_UNSUPPORTED, problem);
}

/* Reads a length and checks that so many items of at least `width` bits can follow. */
ALWAYS_INLINE size_t read_length(Bits *bits, uint32_t width)
{
    const uint64_t count = overran(bits) ? 0 : read_vbr6(bits);
    if (overran(bits) || UNLIKELY(count > UINT32_MAX || count * width > bits->end - bits->position)) {
        bits->position = bits->end + 1;
        return 0;
    }
    return (size_t)count;
}

ALWAYS_INLINE bool set_code(const BitBlock *block, uint64_t code)
{
    block->reader->code = (uint32_t)MIN(code, UINT32_MAX);
    block->reader->operands.count = 0;
    return !(code < 64 && block->skipped_codes >> code & 1);
}

ALWAYS_INLINE void read_unabbreviated(const BitBlock *block, Bits *bits)
{
    BitReader *reader = block->reader;
    const bool wanted = set_code(block, read_vbr6(bits));
    const size_t count = read_length(bits, 6);
    if (!wanted) {
        skip_vbr6(bits, count);
        return;
    }
    VEC_RESERVE(reader->arena, reader->operands, count);
    uint64_t *operands = reader->operands.items;
    for (size_t i = 0; i < count && !overran(bits); i++)
        operands[i] = read_vbr6(bits);
    reader->operands.count = count;
}

static void read_tail(BitReader *reader, Bits *shared, const Abbreviation *abbreviation, bool wanted)
{
    Bits bits = *shared;
    const Field element = abbreviation->element;
    const size_t count = read_length(&bits, element.width);
    if (abbreviation->has_blob)
        align_to_word(&bits);
    if (!wanted && element.kind != FIELD_VBR) {
        bits.position += (uint64_t)count * element.width;
    } else {
        VEC_RESERVE(reader->arena, reader->operands, count);
        uint64_t *operands = reader->operands.items + reader->operands.count;
        for (size_t i = 0; i < count && !overran(&bits); i++)
            operands[i] = read_field(&bits, &element);
        reader->operands.count += count;
    }
    if (abbreviation->has_blob)
        align_to_word(&bits);
    *shared = bits;
}

ALWAYS_INLINE void read_abbreviated(const BitBlock *block, Bits *bits, const Abbreviation *abbreviation)
{
    BitReader *reader = block->reader;
    const bool wanted = set_code(block, read_field(bits, &abbreviation->scalars[0]));
    const uint32_t count = abbreviation->scalar_count - 1;
    uint64_t *operands = reader->operands.items;
    for (uint32_t i = 0; i < count && !overran(bits); i++)
        operands[i] = read_field(bits, &abbreviation->scalars[i + 1]);
    reader->operands.count = count;
    if (abbreviation->has_array || abbreviation->has_blob) {
        Bits tail = *bits;
        read_tail(reader, &tail, abbreviation, wanted);
        bits->position = tail.position;
    }
}

static bool read_field_definition(Bits *bits, Field *field)
{
    *field = (Field){FIELD_LITERAL};
    if (overran(bits))
        return false;
    if (read_fixed(bits, 1)) {
        field->literal = read_vbr(bits, 8);
        return true;
    }
    const uint64_t kind = read_fixed(bits, 3);
    const uint64_t width = kind == FIELD_FIXED || kind == FIELD_VBR ? read_vbr(bits, 5) : kind == FIELD_CHAR6 ? 6 : 8;
    if (kind < FIELD_FIXED || kind > FIELD_BLOB || width > WIDEST_FIELD || (kind == FIELD_VBR && width == 1))
        return false;
    /* A field of no width is a literal 0. */
    if (width)
        *field = (Field){(FieldKind)kind, (uint32_t)width, 0};
    return true;
}

static bool is_scalar(const Field *field)
{
    return field->kind != FIELD_ARRAY && field->kind != FIELD_BLOB;
}

static const Abbreviation *read_abbreviation(Arena *arena, Bits *bits)
{
    Field fields[MOST_FIELDS];
    const uint64_t count = read_vbr(bits, 5);
    if (!count || count > MOST_FIELDS)
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!read_field_definition(bits, &fields[i]))
            return NULL;
    uint32_t scalars = 0;
    while (scalars < count && is_scalar(&fields[scalars]))
        scalars++;
    const Field *last = &fields[count - 1];
    const bool has_blob = scalars + 1 == count && last->kind == FIELD_BLOB;
    const bool has_array = scalars + 2 == count && fields[scalars].kind == FIELD_ARRAY && is_scalar(last);
    if (!scalars || (scalars < count && !has_blob && !has_array) || overran(bits))
        return NULL;
    Abbreviation *abbreviation = arena_alloc(arena, 1, sizeof *abbreviation + scalars * sizeof(Field));
    abbreviation->scalar_count = scalars;
    abbreviation->has_array = has_array;
    abbreviation->has_blob = has_blob;
    /* A module with no types defines arrays of elements with no width, and never uses them. A width bounds their
     * length. */
    abbreviation->element = has_blob || !last->width ? (Field){FIELD_FIXED, 8, 0} : *last;
    memcpy(abbreviation->scalars, fields, scalars * sizeof(Field));
    return abbreviation;
}

static void define_abbreviation(BitBlock *block, Bits *bits)
{
    Arena *arena = block->reader->arena;
    const Abbreviation *abbreviation = read_abbreviation(arena, bits);
    AbbreviationList *list = &block->abbreviations;
    if (!abbreviation || list->count >= MOST_ABBREVIATIONS) {
        bit_block_damaged(block, "an abbreviation is malformed");
        return;
    }
    if (!block->owns_abbreviations)
        *list = (AbbreviationList){COPY_ARRAY(arena, list->items, list->count), list->count, list->count};
    block->owns_abbreviations = true;
    VEC_PUSH(arena, *list) = abbreviation;
}

static void pass_nested_block(BitBlock *block, Bits *bits)
{
    const uint64_t id = read_vbr(bits, 8), code_width = read_vbr(bits, 4);
    align_to_word(bits);
    const uint64_t length = overran(bits) ? 0 : read_fixed(bits, 32) * 32;
    block->reader->child =
        (BlockPlace){bits->position, bits->position + length, (uint32_t)MIN(id, BLOCK_ID_LIMIT), (uint32_t)code_width};
    bits->position += length;
    if (overran(bits))
        bit_block_damaged(block, bits->end == block->reader->stream->bytes.size * UINT64_C(8) && block->code_width == 2
                                     ? "the file is truncated"
                                     : "a block is longer than the one around it");
    else if (code_width < 2 || code_width > WIDEST_FIELD)
        bit_block_damaged(block, "a block's header is malformed");
}

/* Everything but a record. Returns true if the entry is one for the caller. */
static __attribute__((noinline)) bool read_other_entry(BitBlock *block, uint64_t code, EntryKind *kind)
{
    Bits bits = {block->reader->stream->bytes.data, block->position + block->code_width, block->end};
    if (code == ENTER_BLOCK) {
        pass_nested_block(block, &bits);
    } else if (code == DEFINE_ABBREVIATION) {
        define_abbreviation(block, &bits);
    } else if (code == END_BLOCK) {
        align_to_word(&bits);
        if (bits.position != bits.end)
            bit_block_damaged(block, "a block does not end where its header says");
    } else {
        bit_block_damaged(block, "a record uses an abbreviation that was never defined");
    }
    *kind = code == ENTER_BLOCK && !block->reader->problem ? ENTRY_BLOCK : ENTRY_END;
    if (!block->reader->problem)
        block->position = bits.position;
    return code != DEFINE_ABBREVIATION;
}

EntryKind bit_block_next(BitBlock *block)
{
    while (!UNLIKELY(block->reader->problem)) {
        Bits bits = {block->reader->stream->bytes.data, block->position, block->end};
        const uint64_t code = read_fixed(&bits, block->code_width);
        EntryKind kind;
        if (code == UNABBREVIATED)
            read_unabbreviated(block, &bits);
        else if (code - FIRST_ABBREVIATION < block->abbreviations.count)
            read_abbreviated(block, &bits, block->abbreviations.items[code - FIRST_ABBREVIATION]);
        else if (read_other_entry(block, code, &kind))
            return kind;
        else
            continue;
        if (!overran(&bits)) {
            block->position = bits.position;
            return ENTRY_RECORD;
        }
        bit_block_damaged(block, "a record runs past the end of its block");
    }
    return ENTRY_END;
}

bool bit_block_next_record(BitBlock *block)
{
    EntryKind kind;
    do
        kind = bit_block_next(block);
    while (kind == ENTRY_BLOCK);
    return kind == ENTRY_RECORD;
}

BitBlock bit_block_open(BitReader *reader, BlockPlace place)
{
    reader->operands.count = 0;
    VEC_RESERVE(reader->arena, reader->operands, MOST_FIELDS);
    BitBlock block = {.reader = reader, .position = place.start, .end = place.end, .code_width = place.code_width};
    if (place.id < BLOCK_ID_LIMIT)
        block.abbreviations = reader->stream->predefined[place.id];
    return block;
}

BitBlock bit_block_top(BitReader *reader)
{
    return bit_block_open(reader, (BlockPlace){32, reader->stream->bytes.size * UINT64_C(8), BLOCK_ID_LIMIT, 2});
}

/* Abbreviations defined here belong to the block that the last record named. */
void bitstream_read_block_info(Bitstream *stream, BitReader *reader, BlockPlace place)
{
    BitBlock block = bit_block_open(reader, place);
    uint64_t target = BLOCK_ID_LIMIT;
    for (bool more = true; more;) {
        block.abbreviations = (AbbreviationList){0};
        more = bit_block_next_record(&block);
        for (size_t i = 0; target < BLOCK_ID_LIMIT && i < block.abbreviations.count; i++) {
            if (stream->predefined[target].count < MOST_ABBREVIATIONS)
                VEC_PUSH(reader->arena, stream->predefined[target]) = block.abbreviations.items[i];
        }
        if (more && reader->code == SET_BLOCK_ID && reader->operands.count)
            target = reader->operands.items[0];
    }
}

bool bit_reader_check(const BitReader *reader, Error *error)
{
    if (!reader->problem)
        return true;
    const bool damaged = reader->problem_status == STATUS_DAMAGED;
    return FAIL(error, reader->problem_status, "%s: offset %" PRIu64 ": %s%s%s", reader->stream->name,
                reader->stream->file_offset + reader->problem_position / 8, damaged ? "damaged bitcode: " : "",
                reader->problem, damaged ? "; copy or build the module again" : "");
}

Text bit_reader_text(const BitReader *reader, size_t first, Arena *arena)
{
    const size_t length = reader->operands.count > first ? reader->operands.count - first : 0;
    const uint64_t *operands = reader->operands.items;
    char *data = NEW_RAW_ARRAY(arena, char, length + 1);
    for (size_t i = 0; i < length; i++)
        data[i] = (char)operands[first + i];
    data[length] = '\0';
    return (Text){data, length};
}
