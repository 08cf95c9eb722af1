/* Writing a finished sum's profile. Notes say what a format cannot hold. */
#ifndef PATHPROF_PROFRAW_WRITE_H
#define PATHPROF_PROFRAW_WRITE_H

#include "base/notes.h"
#include "base/writer.h"
#include "profraw/model.h"

typedef struct {
    unsigned version; /* must hold the profile's features */
    /* Given a version before 13, clang 22 looks a function up by its whole digest, though it recorded a cut one. So
     * such a record is also filed under each of the 15 other digests that it may have been cut from. These copies are
     * found only by lookup: whatever walks the file, to show or merge it, meets each record once. */
    bool widens_digests;
} ProfrawPlan;

bool profraw_write_indexed(Arena *arena, const ProfrawProfile *profile, ProfrawPlan plan, Writer *out, Notes *notes,
                           Error *error);

/* Writes one function of any profile as text. Fails if that cannot hold one of its names. */
bool profraw_write_text_record(const ProfrawProfile *profile, const ProfrawRecord *record, Writer *out, Error *error);

/* Fails, before writing anything, if the result would not read back the same. */
bool profraw_write_text(Arena *arena, const ProfrawProfile *profile, Writer *out, Notes *notes, Error *error);

#endif
