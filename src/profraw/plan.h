/* Choosing the indexed version to write. */
#ifndef PATHPROF_PROFRAW_PLAN_H
#define PATHPROF_PROFRAW_PLAN_H

#include "profraw/sum.h"
#include "profraw/versions.h"

/* The oldest release that reads all of the profile when it is written in this indexed version. */
const LlvmRelease *instr_first_reader(Arena *arena, const InstrProfile *profile, unsigned version);

/* Fails if `target`, which may be NULL, does not know everything that the sum holds. */
bool instr_check_target(const InstrSum *sum, const LlvmRelease *target, Error *error);

/* Chooses the oldest version that holds every count and keeps the hashes valid. A `target` must be able to read it, and
 * settles which compiler the hashes are for. Notes say what is in doubt or left out. */
bool instr_choose_version(const InstrSum *sum, const LlvmRelease *target, unsigned *version, Notes *notes,
                          Error *error);

#endif
