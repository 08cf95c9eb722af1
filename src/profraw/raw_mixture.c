/* Raw profiles: telling a program that was linked from objects of two LLVM releases from a damaged file.
 *
 * Each object brings its functions' records in its own compiler's layout. The runtime copies them out unread, under a
 * header that claims one layout for all. */
#include "profraw/raw_part.h"

static bool has_known_name(const RawPart *part, size_t offset)
{
    const uint64_t reference = load64(part->records.data + offset, part->big_endian);
    return profraw_names_find(part->decoder->names, reference, NONE) != NONE;
}

/* An address in the program lies near its names. A distance between its sections is small, whatever its sign. */
static bool is_other_kind_of_pointer(const RawPart *part, uint64_t pointer)
{
    const uint64_t reach = UINT64_C(1) << 31;
    const bool is_address = pointer - part->header[HEADER_NAMES_BASE] + reach < 2 * reach;
    const bool is_distance = pointer + reach < 2 * reach;
    return part->has_relative_pointers ? is_address && !is_distance : is_distance && !is_address;
}

static bool fits_version(const RawPart *part, size_t offset, const RawVersion *version, size_t value_kinds)
{
    const RawRecordLayout layout = raw_record_layout(version, part->pointer_size, value_kinds);
    const size_t left = part->records.size - offset;
    if (!layout.has[FIELD_NAME_REFERENCE] || layout.size > left)
        return false;
    const uint8_t *record = part->records.data + offset;
    const uint32_t count = load32(record + layout.offsets[FIELD_COUNTER_COUNT], part->big_endian);
    if (!count || count > part->header[HEADER_COUNTERS] || !has_known_name(part, offset))
        return false;
    if (layout.size == part->layout.size)
        return is_other_kind_of_pointer(part, raw_pointer(part, record + layout.offsets[FIELD_COUNTERS_POINTER]));
    /* The runtime rounds the section up to a whole number of its own records. */
    return left - layout.size < part->layout.size || has_known_name(part, offset + layout.size);
}

bool raw_is_foreign_record(const RawPart *part, size_t offset)
{
    for (unsigned version = 1; version <= NEWEST_RAW_VERSION; version++)
        for (size_t value_kinds = VALUE_KINDS - 1; value_kinds <= VALUE_KINDS; value_kinds++)
            if (fits_version(part, offset, raw_version(version), value_kinds))
                return true;
    return false;
}
