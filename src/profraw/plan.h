/* Choosing the indexed version to write. */
#ifndef PATHPROF_PROFRAW_PLAN_H
#define PATHPROF_PROFRAW_PLAN_H

#include "profraw/sum.h"
#include "profraw/versions.h"

/* Returns bit n for each InstrFeature n that the profile has. */
uint32_t instr_features_of(Arena *arena, const InstrProfile *profile);

/* Fails if `target`, which may be NULL, does not know everything that the sum holds. */
bool instr_check_target(const InstrSum *sum, const LlvmRelease *target, Error *error);

/* Chooses the oldest version that holds every count and keeps the hashes valid. A `target` must be able to read it, and
 * settles which compiler the hashes are for. Notes say what is in doubt or left out. */
bool instr_choose_version(const InstrSum *sum, const LlvmRelease *target, unsigned *version, Notes *notes,
                          Error *error);

#endif
