/* Choosing how to write an indexed profile. */
#ifndef PATHPROF_PROFRAW_PLAN_H
#define PATHPROF_PROFRAW_PLAN_H

#include "profraw/sum.h"
#include "profraw/versions.h"
#include "profraw/write.h"

/* Who will read the result. */
typedef struct {
    const LlvmRelease *target; /* must be able to read it, and settles which compiler the hashes are for; or null */
    bool is_for_coverage;      /* so the reader may be an llvm-cov that is older than the compiler */
} ProfrawAudience;

/* The oldest release that reads all of the profile when it is written in this indexed version. */
const LlvmRelease *profraw_first_reader(Arena *arena, const ProfrawProfile *profile, unsigned version);

/* Fails if `target`, which may be null, does not know everything that the sum holds. */
bool profraw_check_target(const ProfrawSum *sum, const LlvmRelease *target, Error *error);

/* Chooses the oldest version that holds every count and keeps the hashes valid. Notes say what is in doubt. */
bool profraw_plan(const ProfrawSum *sum, ProfrawAudience audience, ProfrawPlan *plan, Notes *notes, Error *error);

#endif
