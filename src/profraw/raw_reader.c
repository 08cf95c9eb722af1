/* Raw profiles: headers and sections. */
#include "profraw/raw_part.h"

#include <inttypes.h>

static bool read_magic(RawPart *part)
{
    Cursor *cursor = part->cursor;
    const size_t offset = cursor->offset;
    cursor->big_endian = part->big_endian = cursor->bytes.data[offset] == RAW_MAGIC_64 >> 56;
    const uint64_t magic = decoder_word(part->decoder, cursor, "magic");
    part->pointer_size = magic == RAW_MAGIC_64 ? sizeof(uint64_t) : sizeof(uint32_t);
    return magic == RAW_MAGIC_64 || magic == RAW_MAGIC_32 ||
           DAMAGED(part->decoder, offset, "what follows the profile is not another one");
}

static bool read_header(RawPart *part, unsigned *version)
{
    Decoder *decoder = part->decoder;
    const size_t offset = part->cursor->offset;
    if (!read_magic(part) || !decoder_version(decoder, part->cursor, NEWEST_RAW_VERSION, version, &part->flags))
        return false;
    part->version = raw_version(*version);
    for (const RawHeaderWord *word = part->version->header; *word; word++)
        part->header[*word] = decoder_word(decoder, part->cursor, raw_header_word_names[*word]);
    if (part->cursor->overrun)
        return DAMAGED(decoder, part->cursor->offset, "the file is truncated in a header");
    /* With IR instrumentation the version comes from the objects, and the rest of the header from the runtime. */
    const uint64_t last_kind = part->header[HEADER_LAST_VALUE_KIND];
    if (last_kind >= VALUE_KINDS || (part->version->pointers == POINTERS_RELATIVE && last_kind < VALUE_MEMORY_SIZE))
        return REFUSED(decoder, offset,
                       "the header does not fit raw version %u; unless the file is damaged, " RAW_MIXTURE, *version);
    if (part->header[HEADER_UNIFORM_COUNTERS])
        return REFUSED(decoder, offset,
                       "this GPU profile has uniformity counters; use the llvm-profdata of its compiler");
    if (!part->header[HEADER_RECORDS] && part->header[HEADER_COUNTERS])
        return REFUSED(decoder, offset,
                       "this profile has counters but no functions, as with binary or debug-info correlation; convert "
                       "it with llvm-profdata merge --binary-file=PROGRAM");
    part->value_kinds = (size_t)last_kind + 1;
    part->has_relative_pointers = part->version->pointers == POINTERS_RELATIVE;
    part->layout = raw_record_layout(part->version, part->pointer_size, part->value_kinds);
    return true;
}

static Bytes take(RawPart *part, RawHeaderWord count, size_t size, const char *what)
{
    return decoder_section(part->decoder, part->cursor, part->header[count], size, what);
}

static Bytes take_padded(RawPart *part, RawHeaderWord size, const char *what)
{
    const Bytes section = take(part, size, 1, what);
    /* Version 1 has nothing after the names, and was not always padded. */
    if (part->layout.has[FIELD_SITE_COUNTS])
        decoder_section(part->decoder, part->cursor, profraw_padding(section.size), 1, "padding");
    return section;
}

static bool read_sections(RawPart *part)
{
    Decoder *decoder = part->decoder;
    const Bytes build_ids = take(part, HEADER_BUILD_IDS_SIZE, 1, "build IDs");
    part->records = take(part, HEADER_RECORDS, part->layout.size, "functions");
    take(part, HEADER_PADDING_BEFORE_COUNTERS, 1, "padding");
    part->counters =
        take(part, HEADER_COUNTERS, part->flags & PROFRAW_BYTE_COVERAGE ? 1 : sizeof(uint64_t), "counters");
    take(part, HEADER_PADDING_AFTER_COUNTERS, 1, "padding");
    part->bitmaps = take(part, HEADER_BITMAP_SIZE, 1, "bitmaps");
    take(part, HEADER_PADDING_AFTER_BITMAP, 1, "padding");
    take(part, HEADER_PADDING_AFTER_UNIFORM, 1, "padding");
    part->names = take_padded(part, HEADER_NAMES_SIZE, "names");
    part->vtables = take(part, HEADER_VTABLES, raw_vtable_size(part), "virtual tables");
    const Bytes vtable_names = take_padded(part, HEADER_VTABLE_NAMES_SIZE, "virtual table names");
    if (part->cursor->overrun)
        return DAMAGED(decoder, part->cursor->offset,
                       "the file is truncated: the section that starts here runs past its %zu bytes",
                       decoder->bytes.size);
    return decoder_build_ids(decoder, build_ids, part->big_endian) &&
           (part->layout.has[FIELD_NAME_POINTER] || decoder_names(decoder, part->names, nullptr)) &&
           decoder_names(decoder, vtable_names, &decoder->profile->vtable_names);
}

/* Each shared library appends a profile of its own, maybe from another compiler. */
static bool join_profile(const RawPart *part, size_t offset, unsigned version)
{
    Decoder *decoder = part->decoder;
    ProfrawProfile *profile = decoder->profile;
    if (!profile->part_count++) {
        profile->version = version;
        profile->is_32_bit = part->pointer_size == sizeof(uint32_t);
        profile->big_endian = part->big_endian;
    }
    profile->versions |= UINT32_C(1) << version;
    if (!profile->records.count)
        profile->flags = part->flags;
    if (!part->header[HEADER_RECORDS])
        return true;
    if (!profraw_flags_agree(profile->flags, part->flags))
        return REFUSED(decoder, offset,
                       "this profile (%s) follows one of another kind (%s); instrument all libraries alike",
                       profraw_describe_flags(decoder->arena, part->flags).data,
                       profraw_describe_flags(decoder->arena, profile->flags).data);
    profile->flags |= part->flags;
    if (!part->header[HEADER_BITMAP_SIZE])
        return true;
    if (profile->bitmap_version && profile->bitmap_version != part->version->bitmap_version)
        return REFUSED(decoder, offset, "MC/DC bitmaps of LLVM 18 and of a later release meet here; build with one");
    profile->bitmap_version = part->version->bitmap_version;
    return true;
}

bool raw_read(Decoder *decoder)
{
    for (Cursor cursor = {.bytes = decoder->bytes}; cursor.offset < decoder->bytes.size;) {
        const size_t offset = cursor.offset;
        RawPart part = {.decoder = decoder, .cursor = &cursor, .first_record = decoder->profile->records.count};
        unsigned version;
        if (!read_header(&part, &version) || !join_profile(&part, offset, version) || !read_sections(&part) ||
            !raw_read_records(&part) || !raw_read_values(&part))
            return false;
        /* The runtime pads between profiles, and no magic starts with a zero. */
        size_t zeros = 0;
        while (cursor.offset + zeros < decoder->bytes.size && !decoder->bytes.data[cursor.offset + zeros])
            zeros++;
        decoder_section(decoder, &cursor, zeros, 1, "padding");
    }
    return true;
}
