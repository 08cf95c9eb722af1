/* Sums recorded files into one. */
#ifndef PATHPROF_RECORDED_MERGE_H
#define PATHPROF_RECORDED_MERGE_H

#include "base/notes.h"
#include "model/profile.h"

/* Writes one sum for each build that has selected runs, with their command lines, to a writer in memory. The build of
 * the last run stays last. */
bool recorded_merge(Arena *arena, const InputList *inputs, const ProfileOptions *options, Writer *out, Notes *notes,
                    Error *error);

#endif
