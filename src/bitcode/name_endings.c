#include "bitcode/name_endings.h"

#include "bitcode/abbreviation.h"
#include "bitcode/codes.h"

enum { ID_WIDTH = 8, ENDING_LENGTH = 8, FIRST_DIGIT = 52 /* among the 6-bit characters */ };

static bool is_value_in_char6(const Abbreviation *abbreviation)
{
    const Field *fields = abbreviation->scalars;
    return abbreviation->scalar_count == 2 && fields[0].kind == FIELD_LITERAL && fields[0].literal == SYMBOL_OF_VALUE &&
           fields[1].kind == FIELD_VBR && fields[1].width == ID_WIDTH && abbreviation->has_array &&
           abbreviation->element.kind == FIELD_CHAR6;
}

uint32_t name_ending_number(NameEnding ending)
{
    uint32_t number = 0;
    for (uint32_t i = ENDING_LENGTH, scale = 1; i--; scale *= 10) {
        const uint32_t digit = (uint32_t)(ending.characters >> 6 * i & 0x3f) - FIRST_DIGIT;
        if (digit > 9)
            break;
        number += scale * digit;
    }
    return number;
}

void name_endings_read(Body *body, BitBlock *symbols)
{
    Bits bits = {.data = symbols->reader->stream->bytes.data, .position = symbols->position, .end = symbols->end};
    const uint64_t id = peek(&bits) & ((UINT64_C(1) << symbols->code_width) - 1);
    if (id - ID_FIRST_ABBREVIATION >= symbols->abbreviations.count ||
        !is_value_in_char6(symbols->abbreviations.items[id - ID_FIRST_ABBREVIATION]))
        return;
    while (read_fixed(&bits, symbols->code_width) == id) {
        const uint64_t value = read_vbr8(&bits), length = read_vbr6(&bits);
        bits.position += UINT64_C(6) * checked_length(&bits, length, 6);
        if (overran(&bits) || value >= body_value_count(body))
            return;
        symbols->position = bits.position;
        /* A short name is padded in front with zeros, which stand for a letter. */
        const uint32_t kept = (uint32_t)MIN(length, ENDING_LENGTH);
        const Bits ending = {.data = bits.data, .position = bits.position - UINT64_C(6) * kept};
        VEC_PUSH(symbols->reader->arena, body->name_endings) =
            (NameEnding){.value = (ValueId)value, .characters = peek(&ending) << 6 * (ENDING_LENGTH - kept)};
    }
}
