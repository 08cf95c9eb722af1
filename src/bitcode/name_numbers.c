#include "bitcode/name_numbers.h"

#include "bitcode/abbreviation.h"
#include "bitcode/codes.h"

enum { ID_WIDTH = 8, MOST_DIGITS = 8, FIRST_DIGIT = 52 /* among the 6-bit characters */ };

static bool is_value_in_char6(const Abbreviation *abbreviation)
{
    const Field *fields = abbreviation->scalars;
    return abbreviation->scalar_count == 2 && fields[0].kind == FIELD_LITERAL && fields[0].literal == SYMBOL_OF_VALUE &&
           fields[1].kind == FIELD_VBR && fields[1].width == ID_WIDTH && abbreviation->has_array &&
           abbreviation->element.kind == FIELD_CHAR6;
}

/* Of the name that ends where `bits` stands; 0 if there is none. */
static uint32_t final_number(Bits bits, size_t length)
{
    const unsigned count = (unsigned)MIN(length, MOST_DIGITS);
    bits.position -= UINT64_C(6) * count;
    const uint64_t characters = peek(&bits);
    uint32_t number = 0;
    for (uint32_t i = count, scale = 1; i--; scale *= 10) {
        const uint32_t digit = (uint32_t)(characters >> 6 * i & 0x3f) - FIRST_DIGIT;
        if (digit > 9)
            break;
        number += scale * digit;
    }
    return number;
}

void name_numbers_read(Body *body, BitBlock *symbols)
{
    Bits bits = {.data = symbols->reader->stream->bytes.data, .position = symbols->position, .end = symbols->end};
    const uint64_t id = peek(&bits) & ((UINT64_C(1) << symbols->code_width) - 1);
    if (id - ID_FIRST_ABBREVIATION >= symbols->abbreviations.count ||
        !is_value_in_char6(symbols->abbreviations.items[id - ID_FIRST_ABBREVIATION]))
        return;
    while (read_fixed(&bits, symbols->code_width) == id) {
        const uint64_t value = read_vbr(&bits, ID_WIDTH), length = read_vbr6(&bits);
        bits.position += UINT64_C(6) * checked_length(&bits, length, 6);
        if (overran(&bits) || value >= body_value_count(body))
            return;
        symbols->position = bits.position;
        const uint32_t number = final_number(bits, (size_t)length);
        if (number)
            VEC_PUSH(symbols->reader->arena, body->name_numbers) =
                (NameNumber){.value = (ValueId)value, .number = number};
    }
}
