/* Raw profiles: each function's name, counters and bitmap. */
#include "profraw/raw_part.h"

#include "base/sort.h"

#include <inttypes.h>

/* Copies of an inline function may share their counters. Without a limit, a small file could describe vast work. */
enum { MOST_SHARING = 16 };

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
    return reading_offset(walk->part->reading, walk->place);
}

/* Finds where in its section a pointer leads. False if `size` bytes from there are not all inside. */
static inline bool follow(Walk *walk, RawRecordField pointer, RawHeaderWord base, Bytes section, uint64_t size,
                          size_t *found)
{
    const RawPart *part = walk->part;
    uint64_t offset = raw_pointer(part, walk->place + part->layout.offsets[pointer]) - part->header[base];
    if (part->version->relative_pointers)
        offset += (uint64_t)(walk->place - part->records.data);
    if (part->pointer_size == sizeof(uint32_t))
        offset = (uint32_t)offset;
    *found = (size_t)offset;
    walk->bytes_referred += size;
    return offset <= section.size && size <= section.size - offset;
}

static bool read_name(Walk *walk, InstrRecord *record)
{
    const RawPart *part = walk->part;
    if (part->layout.has[FIELD_NAME_POINTER]) {
        const uint32_t size = field32(walk, FIELD_NAME_SIZE);
        size_t offset;
        if (!follow(walk, FIELD_NAME_POINTER, HEADER_NAMES_BASE, part->names, size, &offset))
            return DAMAGED(part->reading, record_offset(walk), "a function's name lies outside the names");
        return reading_name(part->reading, (Text){(const char *)part->names.data + offset, size}, &record->name);
    }
    const uint64_t reference = field64(walk, FIELD_NAME_REFERENCE);
    record->name = walk->last_name = instr_names_find(part->reading->names, reference, walk->last_name + 1);
    return record->name != NONE ||
           DAMAGED(part->reading, record_offset(walk), "no name has the reference 0x%016" PRIx64, reference);
}

static bool read_counters(Walk *walk, InstrRecord *record)
{
    const RawPart *part = walk->part;
    const unsigned shift = part->flags & INSTR_BYTE_COVERAGE ? 0 : 3;
    const uint64_t size = (uint64_t)field32(walk, FIELD_COUNTER_COUNT) << shift;
    /* A temporal profile puts the time of the first call before the counters. */
    const size_t stamp_size = part->flags & INSTR_TEMPORAL ? sizeof(uint64_t) : 0;
    size_t offset;
    if (size <= stamp_size)
        return DAMAGED(part->reading, record_offset(walk), "a function has no counters");
    if (!follow(walk, FIELD_COUNTERS_POINTER, HEADER_COUNTERS_BASE, part->counters, size, &offset))
        return DAMAGED(part->reading, record_offset(walk), "a function's counters lie outside their section");
    const uint64_t stamp = stamp_size ? load64(part->counters.data + offset, part->big_endian) : 0;
    if (stamp && stamp != UINT64_MAX)
        VEC_PUSH(part->reading->arena, walk->first_calls) = (Keyed){stamp, record->name};
    offset += stamp_size;
    const Bytes own = {part->counters.data + offset, (size_t)size - stamp_size};
    /* On Windows the section starts with a marker byte, which leaves the counters out of line with it. */
    const bool in_line = offset >> shift << shift == offset;
    record->counts = in_line ? walk->counts + (offset >> shift) : reading_counts(part->reading, own, part->big_endian);
    record->counter_count = (uint32_t)(own.size >> shift);
    return true;
}

static bool read_bitmap(Walk *walk, InstrRecord *record)
{
    const RawPart *part = walk->part;
    const uint32_t size = part->layout.has[FIELD_BITMAP_SIZE] ? field32(walk, FIELD_BITMAP_SIZE) : 0;
    size_t offset;
    if (!size)
        return true;
    if (!follow(walk, FIELD_BITMAP_POINTER, HEADER_BITMAP_BASE, part->bitmaps, size, &offset))
        return DAMAGED(part->reading, record_offset(walk), "a function's MC/DC bitmap lies outside its section");
    instr_extras_for(part->reading->arena, record)->bitmap = (Bytes){part->bitmaps.data + offset, size};
    return true;
}

static const uint64_t *decode_counters(const RawPart *part)
{
    if (!(part->flags & INSTR_BYTE_COVERAGE))
        return reading_counts(part->reading, part->counters, part->big_endian);
    /* A byte starts as 0xff, and running the code clears it. */
    uint64_t *counts = NEW_RAW_ARRAY(part->reading->arena, uint64_t, part->counters.size);
    for (size_t i = 0; i < part->counters.size; i++)
        counts[i] = !part->counters.data[i];
    return counts;
}

/* Each part has a clock of its own, so each makes a trace. */
static void add_trace(Walk *walk)
{
    Reading *reading = walk->part->reading;
    InstrTrace trace = {.weight = 1};
    sort_keyed(reading->arena, walk->first_calls.items, walk->first_calls.count);
    for (size_t i = 0; i < walk->first_calls.count; i++)
        VEC_PUSH(reading->arena, trace.references) =
            reading->names->list.items[walk->first_calls.items[i].index].reference;
    VEC_PUSH(reading->arena, reading->profile->traces) = trace;
    reading->profile->traces_seen++;
}

bool raw_read_records(const RawPart *part)
{
    Reading *reading = part->reading;
    const size_t count = (size_t)part->header[HEADER_RECORDS];
    const uint64_t limit =
        ((uint64_t)part->counters.size + part->bitmaps.size + part->names.size + part->records.size) * MOST_SHARING;
    Walk walk = {part, part->records.data, decode_counters(part), .last_name = NONE};
    VEC_RESERVE(reading->arena, reading->profile->records, count);
    for (size_t i = 0; i < count; i++, walk.place += part->layout.size) {
        InstrRecord *record = reading_start_record(reading);
        record->hash = field64(&walk, FIELD_HASH);
        if (!read_name(&walk, record) || !read_counters(&walk, record) || !read_bitmap(&walk, record))
            return false;
        if (walk.bytes_referred > limit)
            return REFUSED(reading, record_offset(&walk),
                           "functions share their counters past the limit of %d times the profile's size",
                           MOST_SHARING);
        reading_finish_record(reading, record_offset(&walk), part->layout.size);
    }
    if (walk.first_calls.count)
        add_trace(&walk);
    return true;
}
