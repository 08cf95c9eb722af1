#include "bitcode/skim.h"

#include "bitcode/abbreviation.h"

/* Of a record's numbers, in the usual form: the code, the count, and fewer than 32 operands. */
enum { MOST_NUMBERS = 33 };

/* What join_vbr6() takes. */
enum { JOINED_WIDTH = 24 };

/* The code and the count of operands that start an unabbreviated record. They hold if the code is below 64, which it is
 * if `misfit` is 0, and the count below 32. */
typedef struct {
    uint64_t code, length, width, misfit;
} ShortHeader;

ALWAYS_INLINE ShortHeader short_header_of(uint64_t word)
{
    /* Masks, because compilers turn a choice into a branch. */
    const uint64_t is_long = 0 - (word >> 5 & 1);
    return (ShortHeader){.code = (word & 0x1f) | (word >> 1 & is_long & 0x20),
                         .length = word >> 6 >> (is_long & 6) & 0x3f,
                         .width = 12 + (is_long & 6),
                         .misfit = word >> 7 & 0x1f & is_long};
}

static bool is_vbr6(const Field *field)
{
    return field->kind == FIELD_VBR && field->width == 6;
}

static RecordShape shape_of(const Abbreviation *abbreviation)
{
    const Field *field = abbreviation->scalars, *end = field + abbreviation->scalar_count;
    if (abbreviation->has_array || abbreviation->has_blob || field->kind != FIELD_LITERAL)
        return (RecordShape){};
    RecordShape shape = {.code = (uint8_t)MIN(field->literal, HIGHEST_SKIMMED_CODE)};
    for (field++; field < end && is_vbr6(field); field++)
        shape.number_count++;
    for (; field < end; field++) {
        if (shape.tail_width + field->width > 32)
            return (RecordShape){};
        shape.tail_width = (uint8_t)(shape.tail_width + field->width);
        if (field->kind == FIELD_VBR)
            shape.tail_flags |= UINT32_C(1) << (shape.tail_width - 1);
    }
    return shape;
}

Skimmer skimmer_new(const Bitstream *stream, uint32_t block_id)
{
    Skimmer skimmer = {.listed_codes = UINT64_MAX, .most_records = SIZE_MAX};
    skimmer.shapes[ID_UNABBREVIATED] = (RecordShape){.number_count = 2, .unabbreviated_mask = UINT8_MAX};
    const AbbreviationList *predefined = &stream->predefined[block_id];
    for (size_t i = 0; i < MIN(predefined->count, SHAPE_COUNT - ID_FIRST_ABBREVIATION); i++)
        skimmer.shapes[ID_FIRST_ABBREVIATION + i] = shape_of(predefined->items[i]);
    return skimmer;
}

/* Moves over `count` 6-bit VBR numbers. Up to 18 chunks take no branch, because the next record's kind and length
 * cannot be predicted, and a wrong guess costs more than the arithmetic. */
ALWAYS_INLINE void pass_numbers(Bits *bits, uint64_t count)
{
    const uint64_t first = count_vbr6_ends(peek(bits)), second = count_vbr6_ends(peek_ahead(bits, VBR6_SPAN));
    const uint64_t in_first = all_vbr6_ends(first);
    if (UNLIKELY(count > in_first + all_vbr6_ends(second))) {
        skip_vbr6(bits, count);
        return;
    }
    /* The first word is passed whole if the count is not reached in it. */
    const uint64_t reached_in_first = mark_vbr6_end(first, count) | UINT64_C(1) << (VBR6_SPAN - 1);
    const uint64_t reached_in_second = mark_vbr6_end(second + in_first * vbr6_ones, count) | UINT64_C(1) << 63;
    const uint64_t goes_on = 0 - (uint64_t)(count > in_first);
    bits->position += bits_up_to_lowest(reached_in_first) + (bits_up_to_lowest(reached_in_second) & goes_on);
}

/* Skims for as long as records have their usual shapes and the list has room. Most of a report's time is spent here. */
static void skim_usual_records(Skimmer *skimmer, BitBlock *block)
{
    const uint32_t id_width = block->code_width;
    if (UINT64_C(1) << id_width > SHAPE_COUNT)
        return;
    const uint64_t id_mask = (UINT64_C(1) << id_width) - 1, listed = skimmer->listed_codes;
    /* The ID, a code of two chunks, and a count of 0. */
    const uint32_t frequent = skimmer->frequent_code, frequent_width = id_width + 18;
    const uint64_t frequent_mask = (UINT64_C(1) << frequent_width) - 1;
    const uint64_t frequent_bits = frequent ? ID_UNABBREVIATED | (uint64_t)(frequent | 1 << 6) << id_width : UINT64_MAX;
    Bits bits = {.data = block->reader->stream->bytes.data, .position = block->position, .end = block->end};
    RecordPlace *next = skimmer->records.items + skimmer->records.count;
    const RecordPlace *const limit = skimmer->records.items + skimmer->records.capacity;
    uint64_t start = bits.position;
    for (; next < limit; start = bits.position) {
        const uint64_t word = peek(&bits);
        uint64_t code = frequent;
        if ((word & frequent_mask) == frequent_bits) {
            bits.position += frequent_width;
        } else {
            const RecordShape *shape = &skimmer->shapes[word & id_mask];
            bits.position += id_width;
            const ShortHeader header = short_header_of(peek(&bits));
            const uint64_t count = shape->number_count + (header.length & shape->unabbreviated_mask);
            if (UNLIKELY(!count || count > MOST_NUMBERS || header.misfit & shape->unabbreviated_mask))
                break;
            code = shape->code | (header.code & shape->unabbreviated_mask);
            pass_numbers(&bits, count);
            if (overran(&bits) || UNLIKELY(peek(&bits) & shape->tail_flags))
                break;
            bits.position += shape->tail_width;
        }
        if (overran(&bits))
            break;
        *next = start << 8 | code;
        next += listed >> code & 1;
    }
    block->position = start;
    skimmer->records.count = (size_t)(next - skimmer->records.items);
}

EntryKind skim_records(Skimmer *skimmer, BitBlock *block)
{
    BitReader *reader = block->reader;
    while (!reader->problem && skimmer->records.count <= skimmer->most_records) {
        VEC_RESERVE(reader->arena, skimmer->records, 1);
        skim_usual_records(skimmer, block);
        const EntryKind kind = bit_block_skip(block);
        if (kind != ENTRY_RECORD)
            return kind;
        const uint32_t code = MIN(reader->code, HIGHEST_SKIMMED_CODE);
        if (skimmer->listed_codes >> code & 1)
            VEC_PUSH(reader->arena, skimmer->records) = reader->record_start << 8 | code;
    }
    return ENTRY_END;
}

bool skim_read(const BitBlock *block, RecordPlace place)
{
    BitBlock again = *block;
    again.position = record_position(place);
    return bit_block_next(&again) == ENTRY_RECORD;
}

/* Takes the lowest number out of `word`, whose chunks' ends are marked in `ends`. Returns its width. */
ALWAYS_INLINE uint64_t take_number(uint64_t *word, uint64_t *ends, uint64_t *number)
{
    const uint64_t width = bits_up_to_lowest(*ends | UINT64_C(1) << 62);
    *number = join_vbr6(*word & (*ends ^ (*ends - 1)));
    *word >>= width;
    *ends >>= width;
    return width;
}

/* All three come from one load and without a branch, whether the record has them or not. */
bool skim_read_start(const BitBlock *block, RecordPlace place)
{
    BitReader *reader = block->reader;
    Bits bits = {.data = reader->stream->bytes.data, .position = record_position(place), .end = block->end};
    const uint64_t id = read_fixed(&bits, block->code_width);
    const ShortHeader header = short_header_of(peek(&bits));
    uint64_t word = peek_ahead(&bits, (uint32_t)header.width), ends = ~word & vbr6_flags;
    uint64_t *operands = reader->operands.items;
    const uint64_t first = take_number(&word, &ends, &operands[0]);
    const uint64_t second = take_number(&word, &ends, &operands[1]), third = take_number(&word, &ends, &operands[2]);
    const bool is_too_wide =
        (first > JOINED_WIDTH) | ((header.length > 1) & ((second > JOINED_WIDTH) | (third > JOINED_WIDTH)));
    if (UNLIKELY(id != ID_UNABBREVIATED || header.misfit || header.length >= 32 || is_too_wide))
        return skim_read(block, place);
    reader->code = (uint32_t)header.code;
    reader->operands.count = (size_t)MIN(header.length, OPERANDS_AT_START);
    return true;
}
