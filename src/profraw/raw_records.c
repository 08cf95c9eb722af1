/* Raw profiles: each function's name, counters and bitmap. */
#include "profraw/raw_part.h"

#include "base/arithmetic.h"
#include "base/sort.h"

#include <inttypes.h>

/* Copies of an inline function may share their counters. Without a limit, a small file could describe vast work. */
enum { MOST_SHARING = 16 };

/* No program counts this far in one run; a counter that did was overwritten. LLVM draws the same line. */
constexpr uint64_t LARGEST_RAW_COUNT = UINT64_C(1) << 56;

typedef struct {
    const RawPart *part;
    const uint8_t *place; /* of the current record */
    const uint64_t *counts;
    uint64_t bytes_referred;
    uint32_t last_name;
    VEC(Keyed) first_calls; /* times, with indices of names */
} Walk;

static uint32_t field32(const Walk *walk, RawRecordField field)
{
    return load32(walk->place + walk->part->layout.offsets[field], walk->part->big_endian);
}

static uint64_t field64(const Walk *walk, RawRecordField field)
{
    return load64(walk->place + walk->part->layout.offsets[field], walk->part->big_endian);
}

static size_t record_offset(const Walk *walk)
{
    return decoder_offset(walk->part->decoder, walk->place);
}

/* The offset in its section that a pointer of the record at `place` leads to. */
static inline uint64_t target_of(const RawPart *part, const uint8_t *place, RawRecordField pointer, RawHeaderWord base,
                                 bool is_relative)
{
    uint64_t offset = raw_pointer(part, place + part->layout.offsets[pointer]) - part->header[base];
    if (is_relative)
        offset += (uint64_t)(place - part->records.data);
    return part->pointer_size == sizeof(uint32_t) ? (uint32_t)offset : offset;
}

/* Where the last function's counters end in their section, if the pointers are read that way. */
static uint64_t end_of_counters(const RawPart *part, bool is_relative)
{
    uint64_t last_end = 0;
    for (size_t offset = 0; offset < part->records.size; offset += part->layout.size) {
        const uint8_t *place = part->records.data + offset;
        const uint64_t count = load32(place + part->layout.offsets[FIELD_COUNTER_COUNT], part->big_endian);
        const uint64_t end =
            saturating_add(target_of(part, place, FIELD_COUNTERS_POINTER, HEADER_COUNTERS_BASE, is_relative),
                           count * sizeof(uint64_t));
        last_end = MAX(last_end, end);
    }
    return last_end;
}

/* Read the wrong way, pointers may still all lie in the section, but they do not reach exactly to its end. */
static bool pointers_seem_relative(const RawPart *part)
{
    const uint64_t size = part->counters.size, if_absolute = end_of_counters(part, false),
                   if_relative = end_of_counters(part, true);
    return if_absolute != size && (if_relative == size || (if_relative < size && if_absolute > size));
}

/* Finds where in its section a pointer leads. False if `size` bytes from there are not all inside. */
static inline bool follow(Walk *walk, RawRecordField pointer, RawHeaderWord base, Bytes section, uint64_t size,
                          size_t *found)
{
    const uint64_t offset = target_of(walk->part, walk->place, pointer, base, walk->part->has_relative_pointers);
    *found = (size_t)offset;
    walk->bytes_referred += size;
    return offset <= section.size && size <= section.size - offset;
}

static bool read_name(Walk *walk, ProfrawRecord *record)
{
    const RawPart *part = walk->part;
    if (part->layout.has[FIELD_NAME_POINTER]) {
        const uint32_t size = field32(walk, FIELD_NAME_SIZE);
        size_t offset;
        if (!follow(walk, FIELD_NAME_POINTER, HEADER_NAMES_BASE, part->names, size, &offset))
            return DAMAGED(part->decoder, record_offset(walk), "a function's name lies outside the names");
        return decoder_name(part->decoder, (Text){(const char *)part->names.data + offset, size}, &record->name);
    }
    const uint64_t reference = field64(walk, FIELD_NAME_REFERENCE);
    record->name = walk->last_name = profraw_names_find(part->decoder->names, reference, walk->last_name + 1);
    return record->name != NONE ||
           DAMAGED(part->decoder, record_offset(walk), "no name has the reference 0x%016" PRIx64, reference);
}

static bool read_counters(Walk *walk, ProfrawRecord *record)
{
    const RawPart *part = walk->part;
    const unsigned shift = part->flags & PROFRAW_BYTE_COVERAGE ? 0 : 3;
    const uint64_t size = (uint64_t)field32(walk, FIELD_COUNTER_COUNT) << shift;
    /* A temporal profile puts the time of the first call before the counters. */
    const size_t stamp_size = part->flags & PROFRAW_TEMPORAL ? sizeof(uint64_t) : 0;
    size_t offset;
    if (size <= stamp_size)
        return DAMAGED(part->decoder, record_offset(walk), "a function has no counters");
    if (!follow(walk, FIELD_COUNTERS_POINTER, HEADER_COUNTERS_BASE, part->counters, size, &offset))
        return DAMAGED(part->decoder, record_offset(walk), "a function's counters lie outside their section");
    const uint64_t stamp = stamp_size ? load64(part->counters.data + offset, part->big_endian) : 0;
    if (stamp && stamp != UINT64_MAX)
        VEC_PUSH(part->decoder->arena, walk->first_calls) = (Keyed){.key = stamp, .index = record->name};
    offset += stamp_size;
    const Bytes own = {part->counters.data + offset, (size_t)size - stamp_size};
    /* On Windows the section starts with a marker byte, which leaves the counters out of line with it. */
    const bool in_line = offset >> shift << shift == offset;
    record->counts = in_line ? walk->counts + (offset >> shift) : decoder_counts(part->decoder, own, part->big_endian);
    record->counter_count = (uint32_t)(own.size >> shift);
    for (size_t i = 0; i < record->counter_count; i++)
        if (record->counts[i] > LARGEST_RAW_COUNT)
            return DAMAGED(part->decoder, decoder_offset(part->decoder, own.data) + (i << shift),
                           "a counter of %.*s is %" PRIu64 ", above 2^56, which no run can reach",
                           TEXT_ARGS(profraw_name_of(part->decoder->profile, record)->text), record->counts[i]);
    return true;
}

static bool read_bitmap(Walk *walk, ProfrawRecord *record)
{
    const RawPart *part = walk->part;
    const uint32_t size = part->layout.has[FIELD_BITMAP_SIZE] ? field32(walk, FIELD_BITMAP_SIZE) : 0;
    size_t offset;
    if (!size)
        return true;
    if (!follow(walk, FIELD_BITMAP_POINTER, HEADER_BITMAP_BASE, part->bitmaps, size, &offset))
        return DAMAGED(part->decoder, record_offset(walk), "a function's MC/DC bitmap lies outside its section");
    profraw_extras_for(part->decoder->arena, record)->bitmap = (Bytes){part->bitmaps.data + offset, size};
    return true;
}

static const uint64_t *decode_counters(const RawPart *part)
{
    if (!(part->flags & PROFRAW_BYTE_COVERAGE))
        return decoder_counts(part->decoder, part->counters, part->big_endian);
    /* A byte starts as 0xff, and running the code clears it. */
    uint64_t *counts = NEW_RAW_ARRAY(part->decoder->arena, uint64_t, part->counters.size);
    for (size_t i = 0; i < part->counters.size; i++)
        counts[i] = !part->counters.data[i];
    return counts;
}

/* Each part has a clock of its own, so each makes a trace. */
static void add_trace(Walk *walk)
{
    Decoder *decoder = walk->part->decoder;
    ProfrawTrace trace = {.weight = 1};
    sort_keyed(decoder->arena, walk->first_calls.items, walk->first_calls.count);
    for (size_t i = 0; i < walk->first_calls.count; i++)
        VEC_PUSH(decoder->arena, trace.references) =
            decoder->names->list.items[walk->first_calls.items[i].index].reference;
    VEC_PUSH(decoder->arena, decoder->profile->traces) = trace;
    decoder->profile->traces_seen++;
}

/* Replaces the error if the record is sound in another layout. The one before may be the first such, and have passed by
 * chance. */
static bool explain_failure(const Walk *walk)
{
    const RawPart *part = walk->part;
    const size_t offset = (size_t)(walk->place - part->records.data);
    if (raw_is_foreign_record(part, offset) || (offset && raw_is_foreign_record(part, offset - part->layout.size)))
        return REFUSED(part->decoder, record_offset(walk),
                       "a function is described in another raw version: " RAW_MIXTURE);
    return false;
}

bool raw_read_records(RawPart *part)
{
    if (part->version->pointers == POINTERS_EITHER)
        part->has_relative_pointers = pointers_seem_relative(part);
    Decoder *decoder = part->decoder;
    const size_t count = (size_t)part->header[HEADER_RECORDS];
    const uint64_t limit =
        ((uint64_t)part->counters.size + part->bitmaps.size + part->names.size + part->records.size) * MOST_SHARING;
    Walk walk = {.part = part, .place = part->records.data, .counts = decode_counters(part), .last_name = NONE};
    VEC_RESERVE(decoder->arena, decoder->profile->records, count);
    for (size_t i = 0; i < count; i++, walk.place += part->layout.size) {
        ProfrawRecord *record = decoder_start_record(decoder);
        record->hash = field64(&walk, FIELD_HASH);
        if (!read_name(&walk, record) || !read_counters(&walk, record) || !read_bitmap(&walk, record))
            return explain_failure(&walk);
        if (walk.bytes_referred > limit)
            return REFUSED(decoder, record_offset(&walk),
                           "functions share their counters past the limit of %d times the profile's size",
                           MOST_SHARING);
        decoder_finish_record(decoder, record_offset(&walk), part->layout.size);
    }
    if (walk.first_calls.count)
        add_trace(&walk);
    return true;
}
