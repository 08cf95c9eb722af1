/* Raw profiles: headers and sections. */
#include "profraw/raw_part.h"

#include <inttypes.h>

static bool read_magic(RawPart *part)
{
    Cursor *cursor = part->cursor;
    const size_t offset = cursor->offset;
    cursor->big_endian = part->big_endian = cursor->bytes.data[offset] == RAW_MAGIC_64 >> 56;
    const uint64_t magic = reading_word(part->reading, cursor, "magic");
    part->pointer_size = magic == RAW_MAGIC_64 ? sizeof(uint64_t) : sizeof(uint32_t);
    return magic == RAW_MAGIC_64 || magic == RAW_MAGIC_32 ||
           DAMAGED(part->reading, offset, "what follows the profile is not another one");
}

static bool read_header(RawPart *part, unsigned *version)
{
    Reading *reading = part->reading;
    const size_t offset = part->cursor->offset;
    if (!read_magic(part) || !reading_version(reading, part->cursor, NEWEST_RAW_VERSION, version, &part->flags))
        return false;
    part->version = raw_version(*version);
    for (const RawHeaderWord *word = part->version->header; *word; word++)
        part->header[*word] = reading_word(reading, part->cursor, raw_header_word_names[*word]);
    if (part->cursor->overrun)
        return DAMAGED(reading, part->cursor->offset, "the file is truncated in a header");
    if (part->header[HEADER_LAST_VALUE_KIND] >= VALUE_KINDS)
        return DAMAGED(reading, offset,
                       "the header does not fit raw version %u, as when objects and runtime come from different "
                       "releases; build with one compiler",
                       *version);
    if (part->header[HEADER_UNIFORM_COUNTERS])
        return REFUSED(reading, offset,
                       "this GPU profile has uniformity counters; use the llvm-profdata of its compiler");
    if (!part->header[HEADER_RECORDS] && part->header[HEADER_COUNTERS])
        return REFUSED(reading, offset,
                       "this profile has counters but no functions, as with binary or debug-info correlation; convert "
                       "it with llvm-profdata merge --binary-file=PROGRAM");
    part->value_kinds = (size_t)part->header[HEADER_LAST_VALUE_KIND] + 1;
    part->layout = raw_record_layout(part->version, part->pointer_size, part->value_kinds);
    return true;
}

static Bytes take(RawPart *part, RawHeaderWord count, size_t size, const char *what)
{
    return reading_section(part->reading, part->cursor, part->header[count], size, what);
}

static Bytes take_padded(RawPart *part, RawHeaderWord size, const char *what)
{
    const Bytes section = take(part, size, 1, what);
    /* Version 1 has nothing after the names, and was not always padded. */
    if (part->layout.has[FIELD_SITE_COUNTS])
        reading_section(part->reading, part->cursor, instr_padding(section.size), 1, "padding");
    return section;
}

static bool read_sections(RawPart *part)
{
    Reading *reading = part->reading;
    const Bytes build_ids = take(part, HEADER_BUILD_IDS_SIZE, 1, "build IDs");
    part->records = take(part, HEADER_RECORDS, part->layout.size, "functions");
    take(part, HEADER_PADDING_BEFORE_COUNTERS, 1, "padding");
    part->counters = take(part, HEADER_COUNTERS, part->flags & INSTR_BYTE_COVERAGE ? 1 : sizeof(uint64_t), "counters");
    take(part, HEADER_PADDING_AFTER_COUNTERS, 1, "padding");
    part->bitmaps = take(part, HEADER_BITMAP_SIZE, 1, "bitmaps");
    take(part, HEADER_PADDING_AFTER_BITMAP, 1, "padding");
    take(part, HEADER_PADDING_AFTER_UNIFORM, 1, "padding");
    part->names = take_padded(part, HEADER_NAMES_SIZE, "names");
    part->vtables = take(part, HEADER_VTABLES, raw_vtable_size(part), "virtual tables");
    const Bytes vtable_names = take_padded(part, HEADER_VTABLE_NAMES_SIZE, "virtual table names");
    if (part->cursor->overrun)
        return DAMAGED(reading, part->cursor->offset,
                       "the file is truncated: the section that starts here runs past its %zu bytes",
                       reading->bytes.size);
    return reading_build_ids(reading, build_ids, part->big_endian) &&
           (part->layout.has[FIELD_NAME_POINTER] || reading_names(reading, part->names, NULL)) &&
           reading_names(reading, vtable_names, &reading->profile->vtable_names);
}

/* Each shared library appends a profile of its own, maybe from another compiler. */
static bool join_profile(const RawPart *part, size_t offset, unsigned version)
{
    Reading *reading = part->reading;
    InstrProfile *profile = reading->profile;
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
    if (!instr_flags_agree(profile->flags, part->flags))
        return REFUSED(reading, offset,
                       "this profile (%s) follows one of another kind (%s); instrument all libraries alike",
                       instr_describe_flags(reading->arena, part->flags).data,
                       instr_describe_flags(reading->arena, profile->flags).data);
    profile->flags |= part->flags;
    if (!part->header[HEADER_BITMAP_SIZE])
        return true;
    if (profile->bitmap_version && profile->bitmap_version != part->version->bitmap_version)
        return REFUSED(reading, offset, "MC/DC bitmaps of LLVM 18 and of a later release meet here; build with one");
    profile->bitmap_version = part->version->bitmap_version;
    return true;
}

bool raw_read(Reading *reading)
{
    for (Cursor cursor = {reading->bytes}; cursor.offset < reading->bytes.size;) {
        const size_t offset = cursor.offset;
        RawPart part = {reading, &cursor, .first_record = reading->profile->records.count};
        unsigned version;
        if (!read_header(&part, &version) || !join_profile(&part, offset, version) || !read_sections(&part) ||
            !raw_read_records(&part) || !raw_read_values(&part))
            return false;
        size_t zeros = 0;
        while (cursor.offset + zeros < reading->bytes.size && !reading->bytes.data[cursor.offset + zeros])
            zeros++;
        reading_section(reading, &cursor, zeros, 1, "padding");
    }
    return true;
}
