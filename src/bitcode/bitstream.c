#include "bitcode/bitstream.h"

#include "bitcode/abbreviation.h"

#include <inttypes.h>

enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, UNABBREVIATED, FIRST_ABBREVIATION };
enum { MOST_ABBREVIATIONS = 256, SET_BLOCK_ID = 1, BITS_IN_A_LOAD = 57 };

static const char char6[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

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

ALWAYS_INLINE uint64_t read_field(Bits *bits, const Field *field)
{
    if (field->kind == FIELD_VBR)
        return field->width == 6 ? read_vbr6(bits) : read_vbr(bits, field->width);
    const uint64_t value = read_fixed(bits, field->width);
    return field->kind == FIELD_CHAR6 ? (uint64_t)char6[value] : value | field->literal;
}

ALWAYS_INLINE bool is_among(uint64_t codes, uint64_t code)
{
    return code < 64 && codes >> code & 1;
}

/* The code and the length of an unabbreviated record. Both are nearly always small, and then take one load. */
ALWAYS_INLINE bool read_short_header(Bits *bits, uint64_t *code, uint64_t *length)
{
    const uint64_t word = peek(bits), is_long = word >> 5 & 1, rest = is_long ? word >> 12 : word >> 6;
    *code = (word & 0x1f) | (word >> 1 & is_long << 5);
    *length = rest & 0x3f;
    if (UNLIKELY((word & 0xf80 & (0 - is_long)) | (rest & 0x20)))
        return false;
    bits->position += 12 + 6 * is_long;
    return true;
}

/* These two return the record's code. */
ALWAYS_INLINE uint64_t read_unabbreviated(const BitBlock *block, Bits *bits)
{
    uint64_t code, length;
    if (!read_short_header(bits, &code, &length))
        read_vbr6_pair(bits, &code, &length);
    const size_t count = checked_length(bits, length, 6);
    BitReader *reader = block->reader;
    reader->operands.count = 0;
    if (is_among(block->skipped_codes, code)) {
        skip_vbr6(bits, count);
        return code;
    }
    VEC_RESERVE(reader->arena, reader->operands, count);
    uint64_t *operands = reader->operands.items;
    for (size_t i = 0; i + 1 < count && !overran(bits); i += 2)
        read_vbr6_pair(bits, &operands[i], &operands[i + 1]);
    if (count % 2 && !overran(bits))
        operands[count - 1] = read_vbr6(bits);
    reader->operands.count = count;
    return code;
}

static uint64_t read_tail(BitReader *reader, Bits bits, const Abbreviation *abbreviation, bool is_wanted)
{
    const Field element = abbreviation->element;
    const uint64_t length = overran(&bits) ? 0 : read_vbr6(&bits);
    if (abbreviation->has_blob)
        align_to_word(&bits);
    const size_t count = checked_length(&bits, length, element.width),
                 kept = is_wanted || element.kind == FIELD_VBR ? count : 0;
    VEC_RESERVE(reader->arena, reader->operands, kept);
    uint64_t *operands = VEC_END(reader->operands);
    reader->operands.count += kept;
    if (element.kind == FIELD_VBR) {
        for (size_t i = 0; i < count && !overran(&bits); i++)
            operands[i] = read_field(&bits, &element);
        return bits.position;
    }
    for (size_t i = 0; i < kept; i++)
        operands[i] = read_fixed(&bits, element.width);
    for (size_t i = 0; element.kind == FIELD_CHAR6 && i < kept; i++)
        operands[i] = (uint64_t)char6[operands[i]];
    bits.position += (uint64_t)(count - kept) * element.width;
    if (abbreviation->has_blob)
        align_to_word(&bits);
    return bits.position;
}

/* Measures the scalars after the code without reading them, if one load holds them all. */
ALWAYS_INLINE bool skip_scalars(Bits *bits, const Abbreviation *abbreviation)
{
    const uint64_t stops = ~peek(bits);
    unsigned length = 0;
    for (const Field *field = abbreviation->scalars + 1; field < abbreviation->scalars + abbreviation->scalar_count;
         field++) {
        length += field->flags ? (unsigned)__builtin_ctzll((stops >> length & field->flags) | UINT64_C(1) << 63) + 1
                               : field->width;
        if (UNLIKELY(length > BITS_IN_A_LOAD))
            return false;
    }
    bits->position += length;
    return true;
}

ALWAYS_INLINE uint64_t read_abbreviated(const BitBlock *block, Bits *bits, const Abbreviation *abbreviation)
{
    BitReader *reader = block->reader;
    const uint64_t code =
        abbreviation->scalars->width ? read_field(bits, abbreviation->scalars) : abbreviation->scalars->literal;
    const uint32_t count = abbreviation->scalar_count - 1;
    uint64_t *operands = reader->operands.items;
    for (uint32_t i = 0; i < count && !overran(bits); i++)
        operands[i] = read_field(bits, &abbreviation->scalars[i + 1]);
    reader->operands.count = count;
    if (abbreviation->has_array || abbreviation->has_blob)
        bits->position = read_tail(reader, *bits, abbreviation, !is_among(block->skipped_codes, code));
    return code;
}

static void define_abbreviation(BitBlock *block, Bits *bits)
{
    Arena *arena = block->reader->arena;
    const Abbreviation *abbreviation = abbreviation_read(arena, bits);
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

/* Passes over hidden records for as long as they are of the usual forms. Most of a report's time is spent here. */
static __attribute__((noinline)) void pass_hidden_records(BitBlock *block)
{
    Bits bits = {block->reader->stream->bytes.data, block->position, block->end};
    const uint32_t code_width = block->code_width;
    const uint64_t hidden = block->hidden_codes, counted = block->counted_codes;
    /* An unabbreviated record with a code of two chunks and no operands. */
    const uint32_t filler_width = code_width + 18;
    const uint64_t filler_mask = (UINT64_C(1) << filler_width) - 1;
    const uint64_t filler =
        block->filler_code ? UNABBREVIATED | (uint64_t)(block->filler_code | 1 << 6) << code_width : UINT64_MAX;
    uint64_t count = 0, start, code = 0, length;
    for (;; count += counted >> code & 1) {
        const bool is_filler = (peek(&bits) & filler_mask) == filler && bits.position + filler_width <= bits.end;
        start = bits.position += (0 - (uint64_t)is_filler) & filler_width;
        const uint64_t id = read_fixed(&bits, code_width);
        if (id == UNABBREVIATED) {
            if (!read_short_header(&bits, &code, &length) || !(hidden >> code & 1))
                break;
            skip_vbr6(&bits, length);
        } else {
            if (id - FIRST_ABBREVIATION >= block->abbreviations.count)
                break;
            const Abbreviation *abbreviation = block->abbreviations.items[id - FIRST_ABBREVIATION];
            code = abbreviation->scalars->literal;
            if (!(hidden & abbreviation->plain_code) || !skip_scalars(&bits, abbreviation))
                break;
        }
        if (overran(&bits))
            break;
    }
    block->position = start;
    block->hidden_count += count;
}

EntryKind bit_block_next(BitBlock *block)
{
    BitReader *reader = block->reader;
    while (!UNLIKELY(reader->problem)) {
        if (block->hidden_codes)
            pass_hidden_records(block);
        Bits bits = {reader->stream->bytes.data, block->position, block->end};
        const uint64_t id = read_fixed(&bits, block->code_width);
        uint64_t code;
        EntryKind kind;
        if (id == UNABBREVIATED)
            code = read_unabbreviated(block, &bits);
        else if (id - FIRST_ABBREVIATION < block->abbreviations.count)
            code = read_abbreviated(block, &bits, block->abbreviations.items[id - FIRST_ABBREVIATION]);
        else if (read_other_entry(block, id, &kind))
            return kind;
        else
            continue;
        if (overran(&bits))
            break;
        block->position = bits.position;
        reader->code = (uint32_t)MIN(code, UINT32_MAX);
        if (!is_among(block->hidden_codes, code))
            return ENTRY_RECORD;
        block->hidden_count += block->counted_codes >> code & 1;
    }
    bit_block_damaged(block, "a record runs past the end of its block");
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

BitBlock bit_block_resume(BitReader *reader, const BitBlock *block)
{
    BitBlock resumed = bit_block_open(reader, (BlockPlace){.start = block->position,
                                                           .end = block->end,
                                                           .id = BLOCK_ID_LIMIT,
                                                           .code_width = block->code_width});
    resumed.abbreviations = block->abbreviations;
    return resumed;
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
