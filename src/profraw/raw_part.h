/* One profile in a raw file: an image of the program's memory, with its pointers. */
#ifndef PATHPROF_PROFRAW_RAW_PART_H
#define PATHPROF_PROFRAW_RAW_PART_H

#include "profraw/reading.h"
#include "profraw/versions.h"

typedef struct {
    Reading *reading;
    Cursor *cursor;
    const RawVersion *version;
    unsigned flags;
    bool big_endian;
    size_t pointer_size, value_kinds;
    uint64_t header[HEADER_WORDS];
    RawRecordLayout layout;
    Bytes records, counters, bitmaps, names, vtables;
    size_t first_record; /* in the profile */
} RawPart;

/* A name's reference, a pointer and a 32-bit size, padded to 8 bytes. */
static inline size_t raw_vtable_size(const RawPart *part)
{
    return sizeof(uint64_t) + 2 * part->pointer_size;
}

static inline uint64_t raw_pointer(const RawPart *part, const uint8_t *place)
{
    return part->pointer_size == sizeof(uint64_t) ? load64(place, part->big_endian) : load32(place, part->big_endian);
}

/* Appends the part's functions to the profile. The names must have been added. */
bool raw_read_records(const RawPart *part);

/* Reads the value profiles at the cursor into those functions, and turns addresses into references of names. */
bool raw_read_values(const RawPart *part);

#endif
