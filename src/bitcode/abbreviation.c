#include "bitcode/abbreviation.h"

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
        *field = (Field){(FieldKind)kind, (uint32_t)width};
    for (uint64_t bit = width - 1; field->kind == FIELD_VBR && bit < 64; bit += width)
        field->flags |= UINT64_C(1) << bit;
    return true;
}

static bool is_scalar(const Field *field)
{
    return field->kind != FIELD_ARRAY && field->kind != FIELD_BLOB;
}

const Abbreviation *abbreviation_read(Arena *arena, Bits *bits)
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
    abbreviation->element = has_blob || !last->width ? (Field){FIELD_FIXED, 8} : *last;
    if (scalars == count && fields->kind == FIELD_LITERAL && fields->literal < 64)
        abbreviation->plain_code = UINT64_C(1) << fields->literal;
    memcpy(abbreviation->scalars, fields, scalars * sizeof(Field));
    return abbreviation;
}
