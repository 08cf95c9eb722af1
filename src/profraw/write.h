/* Writing a finished sum's profile. Notes say what a format cannot hold. */
#ifndef PATHPROF_PROFRAW_WRITE_H
#define PATHPROF_PROFRAW_WRITE_H

#include "base/notes.h"
#include "base/writer.h"
#include "profraw/model.h"

/* `version` must hold the profile's features, as one from instr_choose_version() does. */
bool instr_write_indexed(Arena *arena, const InstrProfile *profile, unsigned version, Writer *out, Notes *notes,
                         Error *error);

/* Fails, before writing anything, if the result would not read back the same. */
bool instr_write_text(Arena *arena, const InstrProfile *profile, Writer *out, Notes *notes, Error *error);

#endif
