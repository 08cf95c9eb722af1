/* What the readers of the three formats share. */
#ifndef PATHPROF_PROFRAW_DECODER_H
#define PATHPROF_PROFRAW_DECODER_H

#include "base/bytes.h"
#include "profraw/read.h"

/* One file on its way into a profile. */
typedef struct {
    Arena *arena;
    ProfrawNames *names;
    Bytes bytes;
    ProfrawProfile *profile;
    ProfrawOutline *outline;
    Error *error;
} Decoder;

bool raw_read(Decoder *decoder);
bool indexed_read(Decoder *decoder);
bool text_profile_read(Decoder *decoder);

typedef enum { TEXT_IS_OTHER, TEXT_IS_PROFILE, TEXT_IS_SAMPLE_PROFILE } TextProfileKind;

/* Judges a file by its first lines. */
TextProfileKind text_profile_recognise(Bytes head);

/* Sets an error that names the file and the offset. For damage it also says what to do. */
void decoder_error(Decoder *decoder, Status status, size_t offset, const char *format, ...) PRINTF_LIKE(4);

#define DAMAGED(decoder, ...) (decoder_error(decoder, STATUS_DAMAGED, __VA_ARGS__), false)
#define REFUSED(decoder, ...) (decoder_error(decoder, STATUS_UNSUPPORTED, __VA_ARGS__), false)

static inline size_t decoder_offset(const Decoder *decoder, const uint8_t *place)
{
    return (size_t)(place - decoder->bytes.data);
}

/* Adds to the outline, if one is wanted. */
static inline void decoder_outline(Decoder *decoder, ProfrawPiece piece)
{
    if (decoder->outline && piece.size)
        VEC_PUSH(decoder->arena, *decoder->outline) = piece;
}

/* Returns an empty record to fill in. Building it in place is much faster than copying it there. */
static inline ProfrawRecord *decoder_start_record(Decoder *decoder)
{
    VEC_RESERVE(decoder->arena, decoder->profile->records, 1);
    return memset(&decoder->profile->records.items[decoder->profile->records.count], 0, sizeof(ProfrawRecord));
}

/* Makes that record, which was found in the given stretch of the file, part of the profile. */
static inline void decoder_finish_record(Decoder *decoder, size_t offset, size_t size)
{
    const uint32_t index = (uint32_t)decoder->profile->records.count++;
    if (decoder->outline)
        decoder_outline(decoder, (ProfrawPiece){.offset = offset, .size = size, .what = "function", .record = index});
}

/* These two read on from a cursor over the whole file, and outline what they pass. They leave errors to the caller,
 * who finds the cursor overrun. */
uint64_t decoder_word(Decoder *decoder, Cursor *cursor, const char *what);
Bytes decoder_section(Decoder *decoder, Cursor *cursor, uint64_t count, size_t size, const char *what);

/* Reads a version word. Refuses unknown versions, and flags for what a profile alone does not hold. */
bool decoder_version(Decoder *decoder, Cursor *cursor, unsigned newest, unsigned *version, unsigned *flags);

/* Returns 64-bit words as an array, which is the file's own memory where that will do. */
const uint64_t *decoder_counts(Decoder *decoder, Bytes words, bool big_endian);

/* These take stretches of the file. `found` is as for profraw_names_add_section(). */
bool decoder_names(Decoder *decoder, Bytes section, IndexList *found);
bool decoder_build_ids(Decoder *decoder, Bytes section, bool big_endian);

/* Adds one name, which lies in the file. */
bool decoder_name(Decoder *decoder, Text name, uint32_t *index);

/* Reads one function's block of value profiles, at a cursor whose offsets are the file's. */
bool decoder_values(Decoder *decoder, Cursor *cursor, ProfrawRecord *record);

#endif
