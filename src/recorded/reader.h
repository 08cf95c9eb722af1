/* Fills the model from the files that pathprof's own runtime writes. */
#ifndef PATHPROF_RECORDED_READER_H
#define PATHPROF_RECORDED_READER_H

#include "base/notes.h"
#include "model/profile.h"

/* Reads the inputs to their ends and closes them. The runs that are used are those of the last selected run's program,
 * which the profile then describes. */
Profile *recorded_profile_read(Arena *arena, Pool *pool, const InputList *inputs, const ProfileOptions *options,
                               Notes *notes, Error *error);

#endif
