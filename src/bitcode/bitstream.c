#include "bitcode/bitstream.h"

#include "bitcode/abbreviation.h"

#include <inttypes.h>

enum { MOST_ABBREVIATIONS = 256, SET_BLOCK_ID = 1, TOP_CODE_WIDTH = 2 };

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
    if (field->kind == FIELD_VBR && field->width == 6)
        return read_vbr6(bits);
    if (field->kind == FIELD_VBR)
        return field->width == 8 ? read_vbr8(bits) : read_vbr(bits, field->width);
    const uint64_t value = read_fixed(bits, field->width);
    return field->kind == FIELD_CHAR6 ? (uint64_t)char6[value] : value | field->literal;
}

/* These two return the record's code. */
ALWAYS_INLINE uint64_t read_unabbreviated(BitReader *reader, Bits *bits, bool skips)
{
    const uint64_t word = peek(bits);
    uint64_t code = word & 0x1f, length = word >> 6 & 0x1f;
    if (word & two_vbr6_flags)
        read_vbr6_pair(bits, &code, &length);
    else
        bits->position += 12;
    const size_t count = checked_length(bits, length, 6);
    reader->operands.count = 0;
    if (skips) {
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

/* Returns the position after the elements. */
static uint64_t read_elements(BitReader *reader, Bits bits, Field element, size_t count)
{
    VEC_RESERVE(reader->arena, reader->operands, count);
    uint64_t *operands = reader->operands.items + reader->operands.count;
    reader->operands.count += count;
    if (element.kind == FIELD_VBR) {
        for (size_t i = 0; i < count && !overran(&bits); i++)
            operands[i] = read_field(&bits, &element);
        return bits.position;
    }
    for (size_t i = 0; i < count; i++)
        operands[i] = read_fixed(&bits, element.width);
    for (size_t i = 0; element.kind == FIELD_CHAR6 && i < count; i++)
        operands[i] = (uint64_t)char6[operands[i]];
    return bits.position;
}

ALWAYS_INLINE void read_array_or_blob(BitReader *reader, Bits *bits, const Abbreviation *abbreviation, bool leaves_text)
{
    const Field *element = &abbreviation->element;
    const uint64_t length = overran(bits) ? 0 : read_vbr6(bits);
    if (abbreviation->has_blob)
        align_to_word(bits);
    const size_t count = checked_length(bits, length, element->width);
    if (leaves_text && element->kind != FIELD_VBR) {
        reader->text = (UnreadText){.position = bits->position, .count = count, .element = element};
        bits->position += (uint64_t)count * element->width;
    } else {
        bits->position = read_elements(reader, *bits, *element, count);
    }
    if (abbreviation->has_blob)
        align_to_word(bits);
}

ALWAYS_INLINE uint64_t read_abbreviated(BitReader *reader, Bits *bits, const Abbreviation *abbreviation,
                                        bool leaves_text)
{
    const uint64_t code =
        abbreviation->scalars->width ? read_field(bits, abbreviation->scalars) : abbreviation->scalars->literal;
    const uint32_t count = abbreviation->scalar_count - 1;
    uint64_t *operands = reader->operands.items;
    for (uint32_t i = 0; i < count && !overran(bits); i++)
        operands[i] = read_field(bits, &abbreviation->scalars[i + 1]);
    reader->operands.count = count;
    if (abbreviation->has_array || abbreviation->has_blob)
        read_array_or_blob(reader, bits, abbreviation, leaves_text);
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
        *list = (AbbreviationList){
            .items = COPY_ARRAY(arena, list->items, list->count), .count = list->count, .capacity = list->count};
    block->owns_abbreviations = true;
    VEC_PUSH(arena, *list) = abbreviation;
}

static void pass_nested_block(BitBlock *block, Bits *bits)
{
    const uint64_t id = read_vbr(bits, 8), code_width = read_vbr(bits, 4);
    align_to_word(bits);
    const uint64_t length = overran(bits) ? 0 : read_fixed(bits, 32) * 32;
    block->reader->child = (BlockPlace){.start = bits->position,
                                        .end = bits->position + length,
                                        .id = (uint32_t)MIN(id, BLOCK_ID_LIMIT),
                                        .code_width = (uint32_t)code_width};
    bits->position += length;
    if (overran(bits))
        bit_block_damaged(block, bits->end == block->reader->stream->bytes.size * UINT64_C(8) &&
                                         block->code_width == TOP_CODE_WIDTH
                                     ? "the file is truncated"
                                     : "a block is longer than the one around it");
    else if (code_width < 2 || code_width > WIDEST_FIELD)
        bit_block_damaged(block, "a block's header is malformed");
}

/* Everything but a record. Returns true if the entry is one for the caller. */
static __attribute__((noinline)) bool read_other_entry(BitBlock *block, uint64_t id, EntryKind *kind)
{
    Bits bits = {
        .data = block->reader->stream->bytes.data, .position = block->position + block->code_width, .end = block->end};
    if (id == ID_ENTER_BLOCK) {
        pass_nested_block(block, &bits);
    } else if (id == ID_DEFINE_ABBREVIATION) {
        define_abbreviation(block, &bits);
    } else if (id == ID_END_BLOCK) {
        align_to_word(&bits);
        if (bits.position != bits.end)
            bit_block_damaged(block, "a block does not end where its header says");
    } else {
        bit_block_damaged(block, "a record uses an abbreviation that was never defined");
    }
    *kind = id == ID_ENTER_BLOCK && !block->reader->problem ? ENTRY_BLOCK : ENTRY_END;
    if (!block->reader->problem)
        block->position = bits.position;
    return id != ID_DEFINE_ABBREVIATION;
}

ALWAYS_INLINE EntryKind read_entry(BitBlock *block, bool skips)
{
    BitReader *reader = block->reader;
    while (!UNLIKELY(reader->problem)) {
        Bits bits = {.data = reader->stream->bytes.data, .position = block->position, .end = block->end};
        const uint64_t id = read_fixed(&bits, block->code_width), abbreviation = id - ID_FIRST_ABBREVIATION;
        uint64_t code;
        EntryKind kind;
        reader->text.count = 0;
        if (id == ID_UNABBREVIATED)
            code = read_unabbreviated(reader, &bits, skips);
        else if (abbreviation < block->abbreviations.count)
            code =
                read_abbreviated(reader, &bits, block->abbreviations.items[abbreviation], skips || block->leaves_text);
        else if (read_other_entry(block, id, &kind))
            return kind;
        else
            continue;
        if (overran(&bits))
            break;
        reader->record_start = block->position;
        reader->code = (uint32_t)MIN(code, UINT32_MAX);
        block->position = bits.position;
        return ENTRY_RECORD;
    }
    bit_block_damaged(block, "a record runs past the end of its block");
    return ENTRY_END;
}

EntryKind bit_block_next(BitBlock *block)
{
    return read_entry(block, false);
}

EntryKind bit_block_skip(BitBlock *block)
{
    return read_entry(block, true);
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
    return bit_block_open(reader, (BlockPlace){.start = 32,
                                               .end = reader->stream->bytes.size * UINT64_C(8),
                                               .id = BLOCK_ID_LIMIT,
                                               .code_width = TOP_CODE_WIDTH});
}

/* Abbreviations defined here belong to the block that the last record named. */
void bitstream_read_block_info(Bitstream *stream, BitReader *reader, BlockPlace place)
{
    BitBlock block = bit_block_open(reader, place);
    uint64_t target = BLOCK_ID_LIMIT;
    for (bool more = true; more;) {
        block.abbreviations = (AbbreviationList){};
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

/* Names are nearly always in 6-bit characters, nine of which fit a load. */
static void read_characters(Bits bits, const Field *element, char *characters, size_t count)
{
    size_t done = 0;
    for (; element->kind == FIELD_CHAR6 && done < count; done += VBR6_CHUNKS) {
        const uint64_t word = read_fixed(&bits, VBR6_SPAN);
#pragma GCC unroll 9
        for (unsigned i = 0; i < VBR6_CHUNKS; i++)
            characters[done + i] = char6[word >> 6 * i & 0x3f];
    }
    for (; done < count; done++)
        characters[done] = (char)read_fixed(&bits, element->width);
}

Text bit_reader_text(const BitReader *reader, size_t first, Arena *arena)
{
    const size_t skipped = MIN(first, reader->operands.count), read = reader->operands.count - skipped;
    UnreadText rest = reader->text;
    for (size_t i = skipped; i < first && rest.count; i++, rest.count--)
        rest.position += rest.element->width;
    char *data = NEW_RAW_ARRAY(arena, char, read + rest.count + VBR6_CHUNKS);
    for (size_t i = 0; i < read; i++)
        data[i] = (char)reader->operands.items[first + i];
    if (rest.count)
        read_characters((Bits){.data = reader->stream->bytes.data, .position = rest.position}, rest.element,
                        data + read, rest.count);
    data[read + rest.count] = '\0';
    return (Text){.data = data, .length = read + rest.count};
}
