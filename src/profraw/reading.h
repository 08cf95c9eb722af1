/* What the readers of the three formats share. */
#ifndef PATHPROF_PROFRAW_READING_H
#define PATHPROF_PROFRAW_READING_H

#include "base/bytes.h"
#include "profraw/read.h"

typedef struct {
    Arena *arena;
    InstrNames *names;
    Bytes bytes;
    InstrProfile *profile;
    InstrOutline *outline;
    Error *error;
} Reading;

bool raw_read(Reading *reading);
bool indexed_read(Reading *reading);
bool text_profile_read(Reading *reading);

typedef enum { TEXT_IS_OTHER, TEXT_IS_PROFILE, TEXT_IS_SAMPLE_PROFILE } TextProfileKind;

/* Judges a file by its first lines. */
TextProfileKind text_profile_recognise(Bytes head);

/* Sets an error that names the file and the offset. For damage it also says what to do. */
void reading_error(Reading *reading, Status status, size_t offset, const char *format, ...) PRINTF_LIKE(4);

#define DAMAGED(reading, ...) (reading_error(reading, STATUS_DAMAGED, __VA_ARGS__), false)
#define REFUSED(reading, ...) (reading_error(reading, STATUS_UNSUPPORTED, __VA_ARGS__), false)

static inline size_t reading_offset(const Reading *reading, const uint8_t *place)
{
    return (size_t)(place - reading->bytes.data);
}

/* Adds to the outline, if one is wanted. */
static inline void reading_outline(Reading *reading, InstrPiece piece)
{
    if (reading->outline && piece.size)
        VEC_PUSH(reading->arena, *reading->outline) = piece;
}

/* Returns an empty record to fill in. Building it in place is much faster than copying it there. */
static inline InstrRecord *reading_start_record(Reading *reading)
{
    VEC_RESERVE(reading->arena, reading->profile->records, 1);
    return memset(&reading->profile->records.items[reading->profile->records.count], 0, sizeof(InstrRecord));
}

/* Makes that record, which was found in the given stretch of the file, part of the profile. */
static inline void reading_finish_record(Reading *reading, size_t offset, size_t size)
{
    const uint32_t index = (uint32_t)reading->profile->records.count++;
    if (reading->outline)
        reading_outline(reading, (InstrPiece){offset, size, "function", .record = index});
}

/* These two read on from a cursor over the whole file, and outline what they pass. They leave errors to the caller,
 * who finds the cursor overrun. */
uint64_t reading_word(Reading *reading, Cursor *cursor, const char *what);
Bytes reading_section(Reading *reading, Cursor *cursor, uint64_t count, size_t size, const char *what);

/* Reads a version word. Refuses unknown versions, and flags for what a profile alone does not hold. */
bool reading_version(Reading *reading, Cursor *cursor, unsigned newest, unsigned *version, unsigned *flags);

/* Returns 64-bit words as an array, which is the file's own memory where that will do. */
const uint64_t *reading_counts(Reading *reading, Bytes words, bool big_endian);

/* These take stretches of the file. `found` is as for instr_names_add_section(). */
bool reading_names(Reading *reading, Bytes section, IndexList *found);
bool reading_build_ids(Reading *reading, Bytes section, bool big_endian);

/* Adds one name, which lies in the file. */
bool reading_name(Reading *reading, Text name, uint32_t *index);

/* Reads one function's block of value profiles, at a cursor whose offsets are the file's. */
bool reading_values(Reading *reading, Cursor *cursor, InstrRecord *record);

#endif
