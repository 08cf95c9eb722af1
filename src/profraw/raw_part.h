/* One profile in a raw file: an image of the program's memory, with its pointers. */
#ifndef PATHPROF_PROFRAW_RAW_PART_H
#define PATHPROF_PROFRAW_RAW_PART_H

#include "profraw/decoder.h"
#include "profraw/versions.h"

typedef struct {
    Decoder *decoder;
    Cursor *cursor;
    const RawVersion *version;
    unsigned flags;
    bool big_endian, has_relative_pointers;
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

/* The cause and the cure, where objects and runtime do not agree on the format. */
#define RAW_MIXTURE \
    "the program was linked from objects of different LLVM releases, such as two clangs, or Rust and older C; " \
    "compile and link all instrumented code with one release"

/* Whether the bytes at this offset in the records are a function of this program in another version's layout. */
bool raw_is_foreign_record(const RawPart *part, size_t offset);

/* Appends the part's functions to the profile. The names must have been added. */
bool raw_read_records(RawPart *part);

/* Reads the value profiles at the cursor into those functions, and turns addresses into references of names. */
bool raw_read_values(const RawPart *part);

#endif
