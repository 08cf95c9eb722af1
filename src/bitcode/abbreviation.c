#include "bitcode/abbreviation.h"

static bool read_field_definition(Bits *bits, Field *field)
{
    *field = (Field){.kind = FIELD_LITERAL};
    if (overran(bits))
        return false;
    if (read_fixed(bits, 1)) {
        field->literal = read_vbr(bits, 8);
        return true;
    }
    const uint64_t kind = read_fixed(bits, 3);
    uint64_t width = kind == FIELD_CHAR6 ? 6 : 8;
    if (kind == FIELD_FIXED || kind == FIELD_VBR)
        width = read_vbr(bits, 5);
    if (kind < FIELD_FIXED || kind > FIELD_BLOB || width > WIDEST_FIELD || (kind == FIELD_VBR && width == 1))
        return false;
    /* A field of no width is a literal 0. */
    if (width)
        *field = (Field){.kind = (FieldKind)kind, .width = (uint32_t)width};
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
        return nullptr;
    for (size_t i = 0; i < count; i++)
        if (!read_field_definition(bits, &fields[i]))
            return nullptr;
    uint32_t scalars = 0;
    while (scalars < count && is_scalar(&fields[scalars]))
        scalars++;
    const Field *last = &fields[count - 1];
    const bool has_blob = scalars + 1 == count && last->kind == FIELD_BLOB;
    const bool has_array = scalars + 2 == count && fields[scalars].kind == FIELD_ARRAY && is_scalar(last);
    if (!scalars || (scalars < count && !has_blob && !has_array) || overran(bits))
        return nullptr;
    Abbreviation *abbreviation = arena_alloc(arena, 1, sizeof *abbreviation + scalars * sizeof(Field));
    abbreviation->scalar_count = scalars;
    abbreviation->has_array = has_array;
    abbreviation->has_blob = has_blob;
    /* A module with no types defines arrays of elements with no width, and never uses them. A width bounds their
     * length. */
    abbreviation->element = has_blob || !last->width ? (Field){.kind = FIELD_FIXED, .width = 8} : *last;
    memcpy(abbreviation->scalars, fields, scalars * sizeof(Field));
    return abbreviation;
}
